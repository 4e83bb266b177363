"""The house rule for how the day puts a player out."""

import random

from narrator import ballot
from narrator.game import Option
from narrator.polls import Plurality
from narrator.questions import Answer, Question
from narrator.words import Line, Seat

VERDICT = Option("verdict", ("plurality", "mercy", "majority", "trial"))
LENIENCY = 0.4
"""How often a bot spares a player of whom it knows nothing."""


class Mercy(Plurality):
    """A vote may be for nobody, who wins a tie."""

    offers_nobody = True

    def objection(self, totals: ballot.Counts, votes: int) -> Line | None:
        is_merciful = totals.get(ballot.NOBODY, 0) == max(totals.values(), default=0) > 0
        return Line("verdict.mercy") if is_merciful else None


class Majority(Plurality):
    """It takes more than half of the votes that could be cast, and no tie is broken."""

    def proviso(self, votes: int) -> Line:
        return Line("verdict.it_takes", count=ballot.majority(votes), votes=votes)

    def objection(self, totals: ballot.Counts, votes: int) -> Line | None:
        if 0 < max(totals.values(), default=0) < ballot.majority(votes):
            return Line("verdict.no_majority", count=ballot.majority(votes))
        # Two can pass half only with votes that stood from the start.
        return Line("verdict.level") if ballot.leaders(ballot.by_seat(totals))[1:] else None


RULES = {"plurality": Plurality(), "mercy": Mercy(), "majority": Majority(), "trial": Majority()}


def as_a_bot(question: Question, suspect: Seat | None, distrust: int, rng: random.Random) -> Answer:
    """Choose the `suspect`, or in a trial say guilty, unless the verdict lets a bot in doubt hold back."""
    pick = question.picks[0]
    if suspect is not None and ballot.NOBODY not in pick.choices:
        return Answer({pick.name: (suspect,)})
    spares = distrust < 0 or (distrust == 0 and rng.random() < LENIENCY)
    if suspect is None:
        return Answer({pick.name: (True in pick.choices and not spares,)})
    return Answer({pick.name: (ballot.NOBODY if spares else suspect,)})
