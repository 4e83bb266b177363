"""Finds how likely a speech model thinks each legal phrase, without trying them all.

The search follows only tokens that keep the text legal. Paths that differ in nothing but case,
punctuation or digits for words are merged, so that "Ben, 3" and "Ben three" add up. Each run of the
model forecasts several tokens along its own favourite path; those cost nothing more to follow, and
the few further runs go to the likeliest paths that it passed over.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from voice.hearing.grammar import Grammar
from voice.hearing.words import Words

Tokens = tuple[int, ...]

WORTH_A_RUN = 0.2  # a path's probability, as a share of the best finished phrase's
HOPELESS = 5e-4
UNSEEN_END = 0.5  # the chance given to a whole phrase's ending where the model was not asked


class Forecast(NamedTuple):
    """What the model expects after some tokens."""

    end: float
    tokens: Iterable[tuple[int, float]]


class _Point(NamedTuple):
    """Where paths merge. Sorted, a point comes after every point that leads to it."""

    letters: int
    punctuated: bool
    said: Words


def likelihoods(
    grammar: Grammar,
    run: Callable[[Tokens], Mapping[Tokens, Forecast]],
    decode: Callable[[Tokens], str],
    runs: int,
    credit: Callable[[Words], float],
) -> dict[Words, float]:
    """The model's own probability for each phrase or opening that is worth a mention.

    Every word costs probability, so `credit` multiplies it wherever short and long paths are compared.
    """
    start = _Point(0, False, ())
    forecasts: dict[Tokens, Forecast] = {}
    waiting = defaultdict(float, {start: 1.0})
    routes: dict[_Point, Tokens] = {start: ()}  # one way to reach each point stands for them all
    finished: defaultdict[Words, float] = defaultdict(float)

    def follow(here: _Point) -> None:
        reached, route = waiting.pop(here), routes[here]
        end, following = forecasts[route]
        if grammar.is_opening(here.said) or grammar.meaning(here.said, by_ear=True):
            finished[here.said] += reached * end
        for token, probability in following:
            if (share := reached * probability) < HOPELESS / 30 / credit(here.said):
                continue
            text = decode(onward := (*route, token))
            said = grammar.spell_out(text)
            there = _Point(len("".join(said)), not text[-1:].isalnum(), said)
            if there > here and grammar.could_begin(said):
                if routes.get(there) not in forecasts and (onward in forecasts or share > waiting[there]):
                    routes[there] = onward
                waiting[there] += share

    while waiting:
        if forecast := [point for point in waiting if routes[point] in forecasts]:
            follow(min(forecast))
            continue
        promise, likeliest = max((reached * credit(point.said), point) for point, reached in waiting.items())
        best = max((probability * credit(said) for said, probability in finished.items()), default=0)
        if not runs or promise < max(HOPELESS, WORTH_A_RUN * best):
            break
        forecasts.update(run(routes[likeliest]))
        runs -= 1

    # A rival that was never followed to its end must still cast its doubt.
    on_the_way = {said[:length] for said in finished for length in range(len(said))}
    for point, reached in waiting.items():
        if point.said not in on_the_way and grammar.meaning(point.said, by_ear=True):
            finished[point.said] += reached * UNSEEN_END
    return dict(finished)
