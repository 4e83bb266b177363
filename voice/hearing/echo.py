"""Takes the narrator's own sound out of the microphone's, and marks what was captured while it spoke.

The canceller has to be told the delay, so that is measured here.
"""

from collections import deque
from dataclasses import dataclass

import numpy as np

from voice.hearing.canceller import Canceller
from voice.hearing.recogniser import RATE
from voice.samples import Samples

SECOND = 50  # in frames
FRAME = RATE // SECOND
SILENCE = np.zeros(FRAME, np.float32)

# In frames.
TAIL = 3  # after the last word has reached the microphone; a quick answer starts soon after
ROOM = 12  # how much of the room's ringing the canceller learns
SLACK = 2  # how far the played sound may queue behind the captured before it is skipped
WATCHED = 2 * SECOND
LONGEST_DELAY = 40

CLEAR_PEAK = 12  # standard deviations; unrelated sounds reach about five


@dataclass(frozen=True)
class Frame:
    samples: Samples
    narration: str | None = None  # the narrator's words, if it was speaking; empty during a bare cue


class Echo:
    """Give it the frames played and the frames captured, in the order in which the devices called."""

    def __init__(self, delay: float) -> None:
        """`delay` is the devices' own guess at the seconds from speaker to microphone."""
        self._lag = min(round(delay * RATE), LONGEST_DELAY * FRAME - 1)
        self._canceller = Canceller(FRAME, ROOM)
        self._waiting: deque[Frame] = deque()
        self._queue_lengths: deque[int] = deque(maxlen=SECOND)
        self._played, self._captured = np.zeros((2, WATCHED * FRAME), np.float32)
        self._ringing: dict[str, int] = {}  # each line still in the air, and the frames since it was played
        self._count = 0

    @property
    def delay(self) -> float:
        return self._lag / RATE

    def played(self, frame: Frame) -> None:
        self._waiting.append(frame)

    def captured(self, samples: Samples) -> Frame:
        played = self._next_played()
        self._follow(played.narration)
        self._played = np.concatenate([self._played[FRAME:], played.samples])
        self._captured = np.concatenate([self._captured[FRAME:], samples])
        self._count += 1
        if self._played[-(self._lag + (ROOM + 1) * FRAME) :].any():  # else the room's sound is left untouched
            if self._count % (SECOND // 2) == 0:
                self._measure_delay()
            samples = self._cancel(samples)
        return Frame(samples, " ".join(self._ringing) if self._ringing else None)

    def _cancel(self, samples: Samples) -> Samples:
        lag = max(0, self._lag - FRAME // 2)  # the canceller needs each sound a little before its echo
        return self._canceller.cancel(samples, self._played[-lag - FRAME :][:FRAME])

    def _next_played(self) -> Frame:
        """A standing queue would put sounds after their echoes, so it is skipped. Jitter is not."""
        self._queue_lengths.append(len(self._waiting))
        standing = min(self._queue_lengths) - 1
        if standing > SLACK:
            for _ in range(standing):
                self._follow(self._waiting.popleft().narration)
            self._queue_lengths.append(1)
        return self._waiting.popleft() if self._waiting else Frame(SILENCE)

    def _follow(self, narration: str | None) -> None:
        limit = self._lag / FRAME + TAIL
        self._ringing = {line: age + 1 for line, age in self._ringing.items() if age < limit}
        if narration is not None:
            self._ringing[narration] = 0

    def _measure_delay(self) -> None:
        """By whitened cross-correlation. Wireless speakers are later than they report, and a hiccup in
        either stream moves the echo; following it keeps what the canceller has learnt.
        """
        size = 2 * len(self._played)
        spectrum = np.fft.rfft(self._captured, size) * np.fft.rfft(self._played, size).conj()
        match = np.abs(np.fft.irfft(spectrum / (np.abs(spectrum) + 1e-9))[: LONGEST_DELAY * FRAME])
        if match.max() > max(CLEAR_PEAK * np.sqrt(np.mean(match**2)), 2 * match[self._lag]):
            self._lag = int(match.argmax())
            self._canceller.relearn()
