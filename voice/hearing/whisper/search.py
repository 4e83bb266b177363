"""Finds how likely Whisper thinks each legal phrase, by a beam search that never leaves the grammar.

A name is tried however poorly Whisper rates its first token: it would write "Chavon", but once made to
begin "Siobhan" it knows the rest. Paths that differ only in case, punctuation or digits for words add up.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from voice.hearing.whisper.lexicon import Lexicon, Stem
from voice.hearing.whisper.network import Floats
from voice.hearing.whisper.tree import Tree
from voice.hearing.words import Words

WIDTH = 7  # paths followed at once
BEHIND = 1e-4  # a path is dropped at this share of the best one...
BEATEN = 3e-3  # ...or at this share of a finished phrase...
HOPELESS = 1e-7  # ...or at this probability


class Findings(NamedTuple):
    phrases: dict[Words, float]  # the probability of each legal phrase, or opening of one
    favourite: Words  # what Whisper writes when left alone
    favourite_probability: float


class _Point(NamedTuple):
    """Where paths merge."""

    said: Words
    stem: Stem | None = None  # of a word under way
    punctuated: bool = False


@dataclass
class _Path:
    probability: float
    shoot: tuple[int, int]  # the node and token of the likeliest way here, which stands for them all


def search(tree: Tree, lexicon: Lexicon, steps: int, credit: Callable[[Words], float]) -> Findings:
    """Every word costs probability, so `credit` multiplies it wherever short and long paths are compared."""
    grammar = lexicon.grammar
    finished: defaultdict[Words, float] = defaultdict(float)
    beam = [(_Point((), punctuated=True), 1.0, tree.start)]
    favourite = _Favourite(lexicon.end)
    favourite.follow(*tree.start)

    for _ in range(steps):
        moves = []
        for here, reached, (node, forecast) in beam:
            if not here.stem and (grammar.is_opening(here.said) or grammar.meaning(here.said, by_ear=True)):
                finished[here.said] += reached * _ending(forecast, lexicon.end)
            moves += [
                (reached * math.exp(forecast[token]), there, (node, token))
                for token, there in _moves(here, lexicon)
            ]
        paths: dict[_Point, _Path] = {}
        for probability, there, shoot in sorted(moves, key=lambda move: -move[0])[: 8 * WIDTH]:
            paths.setdefault(there, _Path(0.0, shoot)).probability += probability

        promise = {point: path.probability * credit(point.said) for point, path in paths.items()}
        best = max((probability * credit(said) for said, probability in finished.items()), default=0)
        least = max(HOPELESS, BEATEN * best, BEHIND * max(promise.values(), default=0))
        ranked = sorted(promise, key=promise.__getitem__, reverse=True)[:WIDTH]
        kept = {point: paths[point] for point in ranked if promise[point] > least}
        if not kept:
            break
        shoots = list(dict.fromkeys([*(path.shoot for path in kept.values()), *favourite.shoots]))
        grown = dict(zip(shoots, tree.grow(shoots), strict=True))
        beam = [(point, path.probability, grown[path.shoot]) for point, path in kept.items()]
        for shoot in favourite.shoots:
            favourite.follow(*grown[shoot])
    return Findings(dict(finished), lexicon.words(favourite.tokens), favourite.probability)


def _moves(here: _Point, lexicon: Lexicon) -> Iterator[tuple[int, _Point]]:
    for token, stem in (here.stem or lexicon.after(here.said)).onward.items():
        if stem.spells:
            yield token, _Point(here.said + stem.spells)
        if stem.onward:
            yield token, _Point(here.said, stem)
    if not (here.stem or here.punctuated):
        for token in lexicon.punctuation:
            yield token, _Point(here.said, punctuated=True)


def _ending(forecast: Floats, end: int) -> float:
    """The tokens from `end` on are not text."""
    return float(np.exp(forecast[end:]).sum())


class _Favourite:
    """The likeliest token at every step, legal or not."""

    def __init__(self, end: int) -> None:
        self._end = end
        self.tokens: list[int] = []
        self.probability = 1.0
        self.shoots: list[tuple[int, int]] = []  # one, until it ends

    def follow(self, node: int, forecast: Floats) -> None:
        token = int(forecast[: self._end + 1].argmax())
        self.probability *= math.exp(forecast[token])
        self.tokens.append(token)
        self.shoots = [] if token == self._end else [(node, token)]
