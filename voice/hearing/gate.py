"""Decides which question each sound may answer, so that the narrator never answers its own.

While it speaks only requests are heard, and during a line with the wake word in it, nothing at all.
"""

from collections import deque

import numpy as np

from voice.heard import Expectation, Heard
from voice.hearing.echo import SECOND, Frame
from voice.hearing.phrases import Phrases
from voice.hearing.pipeline import Pipeline
from voice.hearing.recogniser import Recogniser
from voice.hearing.words import words
from voice.samples import loudness
from voice.speaking.engines import speakable

LULL = SECOND // 6
LONGEST_WAIT = 2 * SECOND  # for a lull; a room that has none must still be able to answer
ROOM_MEMORY = 5 * SECOND
STANDS_OUT = 4  # times the room's loudness: someone is talking
FAINTEST = 0.003


class AnswerGate:
    def __init__(self, recogniser: Recogniser, phrases: Phrases) -> None:
        self.recogniser = recogniser
        self._pipeline = Pipeline(recogniser, phrases)
        self._wake = " ".join(words(speakable(phrases.wake, phrases.language)))  # as the narrator says it
        self._open: Expectation | None = Expectation()  # what the sound so far may answer; None is nothing
        self._levels: deque[float] = deque(maxlen=ROOM_MEMORY)
        self._waited = 0
        self._narrated = False  # whether the frame before was

    @property
    def mid_phrase(self) -> bool:
        return self._pipeline.mid_phrase

    def feed(self, frame: Frame, asked: Expectation) -> list[tuple[Heard, Expectation]]:
        """What ends in this frame, each with the expectation under which it began."""
        self._levels.append(loudness(frame.samples))
        wanted = self._allowed(frame, asked)
        self._waited = 0 if wanted == self._open else self._waited + 1
        heard = self._turn_to(wanted, at_once=frame.narration is not None) if self._waited else []
        self._narrated = frame.narration is not None
        if self._open:
            heard += [(each, self._open) for each in self._pipeline.feed(frame.samples, self._open)]
        return heard

    def reset(self) -> None:
        self._pipeline.reset()

    def _allowed(self, frame: Frame, asked: Expectation) -> Expectation | None:
        if frame.narration is not None and self._wake in " ".join(words(frame.narration)):
            return None
        return _requests_only(asked) if frame.narration is not None or asked.kind == "command" else asked

    def _turn_to(self, wanted: Expectation | None, *, at_once: bool) -> list[tuple[Heard, Expectation]]:
        """Never cut through a word: half of "I don't know" is an answer."""
        before = self._open
        if not self._someone_is_talking():
            self._open = wanted
            return [(each, before) for each in self._pipeline.flush(before)] if before else []
        if before is None and wanted:
            self._open = _requests_only(wanted)  # until the lull
        elif at_once or self._waited > LONGEST_WAIT:
            self._open = wanted
            if not wanted or wanted.kind != "command":  # a request may run on; an answer must be whole
                self._pipeline.reset()
        return []

    def _someone_is_talking(self) -> bool:
        levels = np.array(self._levels)
        loud = levels > max(FAINTEST, STANDS_OUT * float(np.percentile(levels, 25)))
        if self._narrated:  # neither a trace of the last word, nor an answer on its heels, is talk over it
            return bool(loud[-2:].any() and loud[-2 * LULL : -LULL].any())
        return bool(loud[-LULL:].any())


def _requests_only(asked: Expectation) -> Expectation:
    return Expectation(players=asked.players)
