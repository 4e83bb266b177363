"""Mixes the line being spoken with the ambience, a block at a time, on the audio thread."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from voice.devices import RATE
from voice.samples import Samples

DUCKED = 0.3  # the ambience's level under speech
DUCK_SECONDS = 0.3
SWELL_SECONDS = 1.5

Monitor = Callable[[Samples, str | None], None]
"""Is shown each block as it goes out, with the words being spoken in it, or None between lines."""


@dataclass
class Clip:
    samples: Samples
    text: str
    position: int = 0
    cut: bool = False
    finished: threading.Event = field(default_factory=threading.Event)


class Mixer:
    """Other threads steer it by assigning to its attributes, so the audio thread never waits on a lock."""

    def __init__(self) -> None:
        self.clip: Clip | None = None
        self.volume = 1.0
        self.loop: Samples | None = None
        self.ambience = False
        self.monitor: Monitor | None = None
        self._loop_position = 0
        self._loop_gain = 0.0

    def fill(self, block: Samples) -> None:
        clip = self.clip
        if clip and clip.finished.is_set():
            clip = None
        block[:] = 0
        self._add_ambience(block, ducked=clip is not None)
        if clip:
            _add_clip(block, clip)
        np.clip(block * self.volume**2, -1, 1, out=block)  # squared, so that half sounds like half
        if monitor := self.monitor:
            monitor(block.copy(), clip.text if clip else None)

    def _add_ambience(self, block: Samples, *, ducked: bool) -> None:
        target = self.ambience * (DUCKED if ducked else 1.0)
        if self.loop is None or not (target or self._loop_gain):
            return
        seconds = len(block) / RATE
        before = self._loop_gain
        self._loop_gain = min(max(target, before - seconds / DUCK_SECONDS), before + seconds / SWELL_SECONDS)
        part = self.loop.take(np.arange(len(block)) + self._loop_position, mode="wrap")
        block += part * np.linspace(before, self._loop_gain, len(block))
        self._loop_position = (self._loop_position + len(block)) % len(self.loop)


def _add_clip(block: Samples, clip: Clip) -> None:
    cut = clip.cut
    part = clip.samples[clip.position : clip.position + len(block)]
    block[: len(part)] += part * np.linspace(1, 0, len(part)) if cut else part  # a bare cut would click
    clip.position += len(part)
    if cut or clip.position == len(clip.samples):
        clip.finished.set()
