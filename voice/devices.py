"""Sound devices: their names, and streams that mend themselves when a device comes back."""

import contextlib
import json
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal

from narrator.refusal import Refusal
from narrator.words import Line, Text
from voice import survey
from voice.libraries import loading

if TYPE_CHECKING:
    from voice.samples import Samples

Direction = Literal["input", "output"]

RATE = 48_000  # the one rate that every sound system takes or converts
BLOCK = RATE // 50
BUFFER_SECONDS = 0.06  # enough to ride out another thread holding the interpreter
STALL_SECONDS = 2.0  # PortAudio has no unplug event: a device that is gone just stops calling
RETRY_SECONDS = 3.0
FOLLOW_SECONDS = 8.0  # between looks at the system's default, each of which costs a process
SELF_FOLLOWING = "default"  # on Linux, a device that goes wherever the system's default does

_portaudio = threading.RLock()  # PortAudio is not thread-safe
_streams: set[Any] = set()


def device_names(direction: Direction) -> list[str]:
    """What is plugged in now. Takes a moment."""
    return list(_look_afresh(direction).indexes)


def _look_afresh(direction: Direction) -> survey.Devices:
    """Only a new process gets a fresh list from PortAudio."""
    try:
        command = [sys.executable, "-P", survey.__file__, direction]
        printed = subprocess.run(command, capture_output=True, timeout=10, check=True).stdout
    except subprocess.SubprocessError:
        return survey.Devices({}, None)
    return survey.Devices(*json.loads(printed))


class Connection:
    """Keeps one mono stream open on a thread of its own, so that a stuck device holds up nobody else.

    `on_block` runs on the audio thread and must not wait. It fills an output block, or copies an input one.
    """

    def __init__(self, direction: Direction, on_block: Callable[["Samples"], None]) -> None:
        self.problem: Text | None = None
        self.latency = BUFFER_SECONDS
        self.settled = threading.Event()  # the device is either running or known to be missing
        self._direction = direction
        self._on_block = on_block
        self._name: str | None = None
        self._default: str | None = None  # the device that is open, if it was taken as the system's default
        self._last_block = 0.0
        self._closed = threading.Event()
        self._changed = threading.Event()
        self._thread = threading.Thread(target=self._keep_open, name=f"sound {direction}", daemon=True)

    def start(self) -> None:
        self._thread.start()
        threading.Thread(target=self._follow_default, name=f"default {self._direction}", daemon=True).start()

    def use(self, name: str | None) -> None:
        """Choose a device by name, since numbers change with every replug. None is the system's default."""
        if name != self._name:
            self._name = name
            self.settled.clear()
            self._changed.set()

    def is_working(self) -> bool:
        """Waits for a device that is still opening. One that takes too long is reported as missing."""
        if not self.settled.wait(2 * STALL_SECONDS):
            self._report(self._missing())
        return not self.problem

    def close(self) -> None:
        self._closed.set()
        self._changed.set()
        if self._thread.is_alive():
            self._thread.join(STALL_SECONDS)

    def _keep_open(self) -> None:
        try:
            with loading():
                import sounddevice
        except Refusal as refusal:
            self._report(refusal.why)
            return
        rescanned = False
        while not self._closed.is_set():
            self._changed.clear()
            try:
                self._watch(self._open())
                rescanned = False
            except (sounddevice.PortAudioError, LookupError):
                # A rescan interrupts the other stream too, so a device gets one each time that it appears.
                is_there = self._is_plugged_in()
                if is_there and not rescanned:
                    _rescan()
                    rescanned = True
                    continue
                self._report(Line(f"voice.device.refused_{self._direction}") if is_there else self._missing())
                while not self._changed.wait(RETRY_SECONDS) and not self._is_plugged_in():
                    self._report(self._missing())
                    rescanned = False

    def _follow_default(self) -> None:
        """PortAudio keeps the default that it started with, though a speaker may be paired later."""
        followed = None  # a rescan does not always help, so each new default gets only one
        while not self._closed.wait(FOLLOW_SECONDS):
            if self._default not in (None, SELF_FOLLOWING):
                default = _look_afresh(self._direction).default
                if self._default and default not in (None, self._default, followed):
                    _rescan()
                followed = default

    def _is_plugged_in(self) -> bool:
        return any(self._name in (None, name) for name in device_names(self._direction))

    def _open(self) -> Any:
        import sounddevice

        with _portaudio:
            kind = sounddevice.InputStream if self._direction == "input" else sounddevice.OutputStream
            name, known = self._name, survey.look(self._direction)
            self._default = None if name else known.default
            stream = kind(
                device=known.indexes[name] if name else None,
                samplerate=RATE,
                blocksize=BLOCK,
                channels=1,
                latency=BUFFER_SECONDS,
                callback=self._callback,
            )
            try:
                stream.start()
            except sounddevice.PortAudioError:
                stream.close()
                raise
            self.latency = stream.latency
            _streams.add(stream)
        return stream

    def _watch(self, stream: Any) -> None:
        opened = time.monotonic()
        while not self._changed.wait(0.05) and not stream.closed:
            if time.monotonic() - max(opened, self._last_block) > STALL_SECONDS:
                self._report(self._missing())
                break
            if self._last_block > opened:
                self._report(None)
        _close(stream)

    def _callback(self, block: "Samples", *_: object) -> None:
        self._last_block = time.monotonic()
        self._on_block(block[:, 0])

    def _report(self, problem: "Text | None") -> None:
        self.problem = problem
        if not self._changed.is_set():
            self.settled.set()

    def _missing(self) -> Line:
        key = "voice.device.missing" if self._name else "voice.device.none"
        return Line(key, device=Line(f"voice.device.{self._direction}"), name=self._name or "")


def _close(stream: Any) -> None:
    with _portaudio:
        if stream in _streams:
            _streams.remove(stream)
            stream.close()


def _rescan() -> None:
    """Restart PortAudio, which lists devices only as it starts. Every connection then reopens by itself."""
    import sounddevice

    with _portaudio, contextlib.suppress(sounddevice.PortAudioError):
        for stream in list(_streams):
            _close(stream)
        sounddevice._terminate()
        sounddevice._initialize()
