"""The live microphone: frames at the recognisers' rate, with the narrator's own sound taken out."""

import math
import threading
import time
from collections import deque

import numpy as np
import soxr

from narrator.words import Line
from voice import devices
from voice.hearing.echo import Echo, Frame
from voice.hearing.recogniser import RATE
from voice.samples import Samples, loudness
from voice.speaking.speaker import Speaker

KEPT_BLOCKS = 2000  # twenty seconds each way; only a stuck reader lets it fill
MUTED_SECONDS = 4
METER_DECIBELS = 60
MUTED = Line("voice.device.muted")


class Microphone:
    """The audio threads only queue their blocks. All the work is done by whoever calls `read`."""

    def __init__(self, speaker: Speaker) -> None:
        self.input = devices.Connection("input", self._on_captured)
        self.has_sounded = False
        self._speaker = speaker
        self._blocks: deque[tuple[devices.Direction, Samples, str | None, float]] = deque(maxlen=KEPT_BLOCKS)
        self._arrived = threading.Event()
        self._resamplers = {"input": _Resampler(), "output": _Resampler()}
        self._latency = speaker.latency + self.input.latency
        self._echo = Echo(self._latency)
        self._level = 0.0
        self._last_sound = time.monotonic()

    def start(self) -> None:
        self._speaker.monitor(self._on_played)
        self.input.start()

    def close(self) -> None:
        self._speaker.monitor(None)
        self.input.close()

    @property
    def level(self) -> float:
        """From 0 to 1 on a decibel scale, falling slowly enough for a meter."""
        return 0.0 if self.input.problem else self._level

    @property
    def problem(self) -> Line | None:
        """A real room is never exactly silent, but a muted or forbidden microphone is."""
        return MUTED if time.monotonic() - self._last_sound > MUTED_SECONDS else None

    def read(self) -> list[tuple[float, Frame]]:
        """Each frame captured since the last call, and when. Waits a moment if there is none yet."""
        self._arrived.wait(0.1)
        self._arrived.clear()
        if (latency := self._speaker.latency + self.input.latency) != self._latency:
            self._latency, self._echo = latency, Echo(latency)  # another device, so another echo
        frames = []
        for _ in range(len(self._blocks)):
            direction, block, text, moment = self._blocks.popleft()
            samples = self._resamplers[direction](block)
            if direction == "output":
                self._echo.played(Frame(samples, text))
            else:
                frames.append((moment, self._echo.captured(samples)))
        return frames

    def _on_played(self, block: Samples, text: str | None) -> None:
        self._blocks.append(("output", block, text, time.monotonic()))

    def _on_captured(self, block: Samples) -> None:
        self._blocks.append(("input", block.copy(), None, time.monotonic()))
        self._arrived.set()
        level = 0.0
        if strength := loudness(block):
            self.has_sounded, self._last_sound = True, time.monotonic()
            level = 1 + 20 * math.log10(strength) / METER_DECIBELS
        self._level = min(1.0, max(level, self._level - 0.03, 0.0))


class _Resampler:
    """One frame for each block. soxr's own stream answers in bursts, which would blur when a line ends."""

    MARGIN = 64  # samples of the frame's rate, in which the filter settles at each end

    def __init__(self) -> None:
        self._recent = np.zeros(devices.BLOCK + 2 * self.MARGIN * devices.RATE // RATE, np.float32)

    def __call__(self, block: Samples) -> Samples:
        self._recent = np.concatenate([self._recent[len(block) :], block])
        frame: Samples = soxr.resample(self._recent, devices.RATE, RATE, "MQ")[self.MARGIN : -self.MARGIN]
        return frame
