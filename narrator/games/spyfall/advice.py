"""How a bot plays. It cannot follow the talk, so it knows only its card."""

import random

from narrator.games.spyfall.series import Series
from narrator.questions import Answer, Question

GUESSES = 0.5
"""How often a spy who could accuse names a location instead."""
CARRIES = 0.4
"""How often a table of bots agrees with an accusation, whatever its size."""
ROUNDS_WANTED = 3
"""After these, bots leave it to people whether to play on."""


def advise(question: Question, series: Series, rng: random.Random) -> Answer | None:
    current, seat = series.round, question.seat
    is_spy = seat == current.spy
    match question.name:
        case "round":
            suspects = question.picks[0].choices
            if is_spy and (not suspects or rng.random() < GUESSES):
                return Answer(location=(rng.choice(current.listed),))
            return Answer(accuse=(rng.choice(suspects),))
        case "indict":
            is_accuser = current.accusation is not None and seat == current.accusation.accuser
            persuaded = rng.random() < CARRIES ** (1 / len(series.present))
            return Answer(votes=(is_spy or is_accuser or persuaded,))
        case "again":
            return Answer(votes=(True,) if current.number < ROUNDS_WANTED else ())
    return None
