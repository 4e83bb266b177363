"""Takes the narrator's own sound out of the microphone's, and marks what was captured while it spoke."""

from collections import deque
from dataclasses import dataclass

import numpy as np
from pywebrtc_audio import EchoCanceller

from voice.hearing.recogniser import RATE
from voice.samples import Samples

FRAME = RATE // 50
SILENCE = np.zeros(FRAME, np.float32)

TAIL_FRAMES = 3  # after the last word has reached the microphone; a quick answer starts soon after
SLACK_FRAMES = 2  # how far the played sound may queue behind the captured before it is skipped
WATCHED_FRAMES = 100
LONGEST_DELAY = int(0.8 * RATE)
CLEAR_PEAK = 12  # standard deviations; unrelated sounds reach about five


@dataclass(frozen=True)
class Frame:
    samples: Samples
    narration: str | None = None  # the narrator's words, if it was speaking; empty during a bare cue


class Echo:
    """Give it the frames played and the frames captured, in the order in which the devices called."""

    def __init__(self, delay: float) -> None:
        """`delay` is the devices' own guess at the seconds from speaker to microphone."""
        self.delay = delay
        self._canceller = EchoCanceller(RATE)
        self._waiting: deque[Frame] = deque()
        self._queue_lengths: deque[int] = deque(maxlen=WATCHED_FRAMES // 2)
        self._pairs: deque[tuple[Samples, Samples]] = deque(maxlen=WATCHED_FRAMES)
        self._ringing: dict[str, int] = {}  # each line still in the air, and the frames since it was played

    def played(self, frame: Frame) -> None:
        self._waiting.append(frame)

    def captured(self, samples: Samples) -> Frame:
        played = self._next_played()
        self._pairs.append((played.samples, samples))
        self._follow(played.narration)
        narration = " ".join(self._ringing) if self._ringing else None
        return Frame(self._canceller.process(samples, played.samples), narration)

    def _next_played(self) -> Frame:
        """The canceller needs each sound before its echo, so a standing queue is skipped. Jitter is not."""
        self._queue_lengths.append(len(self._waiting))
        standing = min(self._queue_lengths) - 1
        if standing > SLACK_FRAMES:
            for _ in range(standing):
                self._follow(self._waiting.popleft().narration)
            self._queue_lengths.clear()
            self._queue_lengths.append(1)
        return self._waiting.popleft() if self._waiting else Frame(SILENCE)

    def _follow(self, narration: str | None) -> None:
        if narration is None and 0 in self._ringing.values():
            self._measure_delay()
        limit = self.delay * RATE / FRAME + TAIL_FRAMES
        self._ringing = {line: age + 1 for line, age in self._ringing.items() if age < limit}
        if narration is not None:
            self._ringing[narration] = 0

    def _measure_delay(self) -> None:
        """Find the echo by whitened cross-correlation: wireless speakers are later than they report."""
        played, captured = (np.concatenate(side) for side in zip(*self._pairs, strict=True))
        size = 2 * WATCHED_FRAMES * FRAME
        spectrum = np.fft.rfft(captured, size) * np.fft.rfft(played, size).conj()
        match = np.abs(np.fft.irfft(spectrum / (np.abs(spectrum) + 1e-9))[:LONGEST_DELAY])
        if match.max() > CLEAR_PEAK * np.sqrt(np.mean(match**2)):
            self.delay = int(match.argmax()) / RATE
