"""Says one line at a time, in order, and never keeps the table waiting on a broken device."""

import queue
import threading
import time
from collections.abc import Iterable
from concurrent.futures import Future, wait
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import numpy as np

from narrator.lines import Language
from narrator.words import Text
from voice.devices import RATE, STALL_SECONDS, Connection, device_names
from voice.samples import Samples
from voice.speaking import sounds
from voice.speaking.engines import OwnVoice, piper_installed, speakable
from voice.speaking.mixer import Clip, Mixer, Monitor
from voice.speaking.studio import Studio
from voice.speaking.worker import BREATH_SECONDS

Engine = Literal["pyttsx3", "piper", "off"]

SLOWEST, FASTEST = 0.5, 2.0
GLANCE_SECONDS = 0.02
LULL_SECONDS = 5  # longer than any pause between the lines of one step


@dataclass
class _Line:
    text: str
    sound: str | None
    rendering: Future[Samples | None] | None
    hushed: threading.Event
    said: Future[bool] = field(default_factory=Future)


class Speaker:
    """Every method but `devices` returns at once, and all may be called from any thread."""

    def __init__(self, engine: Engine | OwnVoice | None, models: Path, cache: Path) -> None:
        """With no `engine`, Piper speaks wherever it is installed."""
        own = engine if isinstance(engine, OwnVoice) else None
        piper = bool(own) or (engine == "piper" if engine else piper_installed())
        self._on = engine != "off"
        self._mixer = Mixer()
        self._output = Connection("output", self._mixer.fill)
        self._studio = Studio(models, cache, piper=piper, own=own)
        self._lines: queue.SimpleQueue[_Line | None] = queue.SimpleQueue()
        self._hushed = threading.Event()  # shared by the lines queued since the last hush
        self._lock = threading.Lock()
        self._breath_ends = 0.0
        self._scenery = "village"
        if self._on:
            self._output.start()
            self._studio.start()
            threading.Thread(target=self._run, name="speaker", daemon=True).start()
            self._start_making_sounds()

    @property
    def problem(self) -> "Text | None":
        """What is wrong just now, and how to mend it."""
        return self._output.problem or self._studio.problem

    @property
    def wanted(self) -> tuple[str, ...]:
        """The models worth downloading."""
        return self._studio.wanted if self._on else ()

    @property
    def can_speak(self) -> bool:
        """Whether the next line should be heard. What is still starting has the benefit of the doubt."""
        return self._on and self._mixer.volume > 0 and not (self._output.problem or self._studio.failure)

    @property
    def latency(self) -> float:
        """Seconds from a block being mixed to its being heard, as the device reports them."""
        return self._output.latency

    def say(self, text: str, sound: str | None = None) -> Future[bool]:
        """Queue a line, after its sound if that is one of `sounds.CUES`.

        The result is True once the line has been heard or hushed, and False if it could not be spoken.
        """
        text, sound = self._speakable(text), sound if sound in sounds.CUES else None
        with self._lock:
            line = _Line(text, sound, self._studio.request(text) if text and self._on else None, self._hushed)
            line.said.set_running_or_notify_cancel()
            if self._on:
                self._lines.put(line)
            else:
                line.said.set_result(False)
        return line.said

    def prepare(self, texts: Iterable[str]) -> None:
        """Render lines ahead, in the order given and before those of earlier calls."""
        self._studio.prepare(filter(None, map(self._speakable, texts)))

    def hush(self) -> None:
        """Cut short the current line and drop those queued."""
        with self._lock:
            self._hushed.set()
            self._hushed = threading.Event()

    def set_scenery(self, scenery: str) -> None:
        """Take the cues and the ambience from one of `sounds.SCENERIES`."""
        if self._on and scenery != self._scenery:
            self._scenery = scenery
            self._start_making_sounds()

    def ambience(self, on: bool) -> None:
        self._mixer.ambience = on

    def voices(self) -> list[str]:
        """The language's voices, best first. The system's come a moment after the start."""
        return [voice.name for voice in self._studio.voices]

    @property
    def voice(self) -> str | None:
        """Which of `voices` is speaking."""
        voice = self._studio.voice
        return voice.name if voice else None

    def tune(self, volume: float | None = None, pace: float | None = None, voice: str | None = None) -> None:
        """Set the volume (0 to 1), the pace (1 is a storyteller's, 2 twice as fast) or one of `voices`."""
        if volume is not None:
            self._mixer.volume = min(1.0, max(0.0, volume))
        if self._on and (pace is not None or voice is not None):
            self._studio.choose(
                voice, self._studio.pace if pace is None else min(FASTEST, max(SLOWEST, pace))
            )

    def use_language(self, language: Language) -> None:
        self._studio.speak(language)

    def devices(self) -> list[str]:
        """What `use_device` may be given. Takes a moment, unless the voice is off."""
        return device_names("output") if self._on else []

    def use_device(self, name: str | None) -> None:
        self._output.use(name)

    def monitor(self, monitor: Monitor | None) -> None:
        """Let the ears see what is played, so that they can take it out of what they hear."""
        self._mixer.monitor = monitor

    def close(self) -> None:
        with self._lock:
            self._on = False
            self._hushed.set()
            self._lines.put(None)
        self._studio.close()
        self._output.close()

    def _speakable(self, text: str) -> str:
        return speakable(text, self._studio.language)

    def _start_making_sounds(self) -> None:
        def make(scenery: str) -> None:
            for name in sounds.CUES:
                sounds.cue(name, scenery)
            loop = sounds.night_ambience(scenery)
            with self._lock:
                if scenery == self._scenery:
                    self._mixer.loop = loop

        threading.Thread(target=make, args=[self._scenery], name="sounds", daemon=True).start()

    def _run(self) -> None:
        while line := self._next_line():
            spoken = self._speak(line)
            if line.rendering:
                line.rendering.cancel()
            line.said.set_result(spoken or line.hushed.is_set())

    def _next_line(self) -> _Line | None:
        """A voice that has been downloaded takes over in a lull by day, so that no step changes voice."""
        while True:
            try:
                return self._lines.get(timeout=LULL_SECONDS)
            except queue.Empty:
                if not self._mixer.ambience:
                    self._studio.take_up_arrivals()

    def _speak(self, line: _Line) -> bool:
        hushed = line.hushed
        if hushed.wait(self._breath_ends - time.monotonic()) or not self._output.is_working():
            return False
        # The cue does not wait for the words, which may be rendered while it plays.
        if line.sound and not self._play(Clip(sounds.cue(line.sound, self._scenery), line.text), hushed):
            return False
        words = self._words(line)
        if words is None or hushed.is_set() or not self._play(Clip(words, line.text), hushed):
            return False
        if not hushed.is_set():  # whatever cuts a line off does not wait
            self._breath_ends = time.monotonic() + BREATH_SECONDS / self._studio.pace
        hushed.wait(self.latency)  # the last word is still in the device's buffer
        return True

    def _words(self, line: _Line) -> Samples | None:
        if line.rendering is None:
            return np.zeros(0, np.float32)
        if not line.rendering.done() and (ready := self._studio.cached(line.text)) is not None:
            return ready
        while not line.hushed.is_set():
            if wait([line.rendering], GLANCE_SECONDS).done:
                return line.rendering.result()
        return None

    def _play(self, clip: Clip, hushed: threading.Event) -> bool:
        deadline = time.monotonic() + len(clip.samples) / RATE + 2 * STALL_SECONDS
        self._mixer.clip = clip
        while not clip.finished.wait(GLANCE_SECONDS):
            clip.cut = hushed.is_set()
            if self._output.problem or time.monotonic() > deadline:
                self._mixer.clip = None
                return False
        return True
