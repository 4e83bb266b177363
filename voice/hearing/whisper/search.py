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

from voice.hearing.whisper.lexicon import Lexicon, Prefix
from voice.hearing.whisper.network import Floats
from voice.hearing.whisper.tree import Extension, TokenTree
from voice.hearing.words import Words

WIDTH = 7  # paths followed at once
BEHIND = 1e-4  # a path is dropped at this share of the best one...
BEATEN = 3e-3  # ...or at this share of a finished phrase...
HOPELESS = 1e-5  # ...or at this probability


class Findings(NamedTuple):
    phrases: dict[Words, float]  # the probability of each legal phrase, or opening of one
    transcript: Words  # what Whisper writes when left alone
    transcript_probability: float


class _State(NamedTuple):
    """Where paths merge."""

    said: Words
    prefix: Prefix | None = None  # of a word under way
    punctuated: bool = False


@dataclass
class _Path:
    probability: float
    extension: Extension  # the likeliest way here, which stands for them all


def search(tree: TokenTree, lexicon: Lexicon, steps: int, credit: Callable[[Words], float]) -> Findings:
    """Every word costs probability, so `credit` multiplies it wherever short and long paths are compared."""
    grammar = lexicon.grammar
    finished: defaultdict[Words, float] = defaultdict(float)
    beam = [(_State((), punctuated=True), 1.0, tree.start)]
    transcript = _FreeTranscript(lexicon.end)
    transcript.follow(*tree.start)

    for _ in range(steps):
        moves = []
        for here, reached, (node, log_probs) in beam:
            if not here.prefix and (grammar.is_opening(here.said) or grammar.meaning(here.said, by_ear=True)):
                finished[here.said] += reached * _ending(log_probs, lexicon.end)
            moves += [
                (reached * math.exp(log_probs[token]), there, (node, token))
                for token, there in _moves(here, lexicon)
            ]
        paths: dict[_State, _Path] = {}
        for probability, there, extension in sorted(moves, key=lambda move: -move[0])[: 8 * WIDTH]:
            paths.setdefault(there, _Path(0.0, extension)).probability += probability

        scores = {state: path.probability * credit(state.said) for state, path in paths.items()}
        best = max(
            (finished[said] * credit(said) for said in finished if not grammar.is_opening(said)), default=0
        )
        least = max(HOPELESS, BEATEN * best, BEHIND * max(scores.values(), default=0))
        ranked = sorted(scores, key=scores.__getitem__, reverse=True)[:WIDTH]
        kept = {state: paths[state] for state in ranked if scores[state] > least}
        if not kept:
            break
        extensions = list(
            dict.fromkeys([*(path.extension for path in kept.values()), *transcript.extensions])
        )
        extended = dict(zip(extensions, tree.extend(extensions), strict=True))
        beam = [(state, path.probability, extended[path.extension]) for state, path in kept.items()]
        for extension in transcript.extensions:
            transcript.follow(*extended[extension])
    return Findings(dict(finished), lexicon.words(transcript.tokens), transcript.probability)


def likeliest(tree: TokenTree, end: int, steps: int) -> list[int]:
    """The tokens that Whisper writes when left alone."""
    transcript = _FreeTranscript(end)
    transcript.follow(*tree.start)
    while transcript.extensions and len(transcript.tokens) < steps:
        transcript.follow(*tree.extend(transcript.extensions)[0])
    return transcript.tokens


def _moves(here: _State, lexicon: Lexicon) -> Iterator[tuple[int, _State]]:
    for token, prefix in (here.prefix or lexicon.after(here.said)).onward.items():
        if prefix.spells:
            yield token, _State(here.said + prefix.spells)
        if prefix.onward:
            yield token, _State(here.said, prefix)
    if not (here.prefix or here.punctuated):
        for token in lexicon.punctuation:
            yield token, _State(here.said, punctuated=True)


def _ending(log_probs: Floats, end: int) -> float:
    """The tokens from `end` on are not text."""
    return float(np.exp(log_probs[end:]).sum())


class _FreeTranscript:
    """The likeliest token at every step, legal or not."""

    def __init__(self, end: int) -> None:
        self._end = end
        self.tokens: list[int] = []
        self.probability = 1.0
        self.extensions: list[Extension] = []  # one, until it ends

    def follow(self, node: int, log_probs: Floats) -> None:
        token = int(log_probs[: self._end + 1].argmax())
        self.probability *= math.exp(log_probs[token])
        self.tokens.append(token)
        self.extensions = [] if token == self._end else [(node, token)]
