"""Finds how likely a language model thinks each legal phrase, without trying them all.

The search follows only tokens that keep the text legal, and only likely ones. Paths that differ in
nothing but case, punctuation or digits for words are merged, so that "Ben, 3" and "Ben three" add up.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from voice.hearing.grammar import Grammar
from voice.hearing.words import Words

Tokens = tuple[int, ...]

BEAM = 0.04  # a path is dropped below this share of the best one
HOPELESS = 1e-4


class Forecast(NamedTuple):
    """What the model expects after some tokens."""

    end: float
    tokens: Iterable[tuple[int, float]]


class _Point(NamedTuple):
    """Where paths merge. Sorted, a point comes after every point that leads to it."""

    letters: int
    punctuated: bool
    said: Words


@dataclass
class _Paths:
    probability: float = 0.0
    best: tuple[float, Tokens] = (0.0, ())


def likelihoods(
    grammar: Grammar, forecast: Callable[[Tokens], Forecast], decode: Callable[[Tokens], str]
) -> dict[Words, float]:
    """The model's own probability for each phrase or opening that is worth a mention."""
    finished: defaultdict[Words, float] = defaultdict(float)
    ahead = defaultdict(_Paths, {_Point(0, False, ()): _Paths(1.0)})
    while ahead:
        leader = max([*finished.values(), *(paths.probability for paths in ahead.values())])
        here = min(ahead)
        paths = ahead.pop(here)
        if paths.probability < max(HOPELESS, BEAM * leader):
            continue
        _, tokens = paths.best
        end, following = forecast(tokens)
        if grammar.is_opening(here.said) or grammar.meaning(here.said, by_ear=True):
            finished[here.said] += paths.probability * end
        for token, probability in following:
            text = decode((*tokens, token))
            said = grammar.spell_out(text)
            there = _Point(len("".join(said)), not text[-1:].isalnum(), said)
            if there > here and grammar.could_begin(said):
                share = paths.probability * probability
                ahead[there].probability += share
                ahead[there].best = max(ahead[there].best, (share, (*tokens, token)))
    return dict(finished)
