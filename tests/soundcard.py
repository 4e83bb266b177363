"""A virtual sound card: a private PulseAudio with a speaker to record and a microphone to talk into."""

import io
import os
import subprocess
import tempfile
import threading
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soundfile
import soxr

RATE = 48_000
BLOCK = RATE // 50
RAW = ["--raw", "--format=float32le", f"--rate={RATE}", "--channels=1"]


def wait_until(condition, what="the condition", seconds=90):
    """Return the condition's first true value. The limit is generous: it only ends a test that has failed."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"gave up waiting for {what}")
        time.sleep(0.01)
    return value


def speech(text, voice="en-us", words_a_minute=150):
    """Synthetic speech at RATE, with no silence at either end."""
    command = ["espeak-ng", "--stdout", "-v", voice, "-s", str(words_a_minute), "--", text]
    samples = read(io.BytesIO(subprocess.run(command, capture_output=True, check=True).stdout))
    audible = np.flatnonzero(np.abs(samples) > 0.003)
    return samples[audible[0] : audible[-1]]


def read(file):
    samples, rate = soundfile.read(file, dtype="float32", always_2d=True)
    return soxr.resample(samples[:, 0], rate, RATE)


@dataclass(frozen=True)
class Room:
    """The way from the speaker back into the microphone: a delay, the direct sound, then the walls'."""

    gain: float = 0.5
    delay: float = 0.01
    reverberation: float = 0.35  # seconds to fall by 60 dB
    walls: float = 0.3  # their strength beside the direct sound's; a laptop's speaker is near its microphone
    hiss: float = 0.001

    def response(self):
        time = np.arange(int(self.reverberation * RATE)) / RATE
        response = np.random.default_rng(1).standard_normal(len(time)) * 1000 ** (-time / self.reverberation)
        response *= self.walls / np.linalg.norm(response)
        response[0] = 1
        return self.gain * np.concatenate([np.zeros(int(self.delay * RATE)), response])


class SoundCard:
    """Use as a context manager, and give `env` to the process that should play and listen through it."""

    def __init__(self):
        self._folder = tempfile.TemporaryDirectory(prefix="card")  # short: socket paths have a limit
        self._home = Path(self._folder.name)
        (self._home / "client.conf").write_text("autospawn = no\n")
        (self._home / "alsa.conf").write_text("pcm.default { type pulse }\npcm.virtual { type pulse }\n")
        self.variables = {
            "ALSA_CONFIG_PATH": str(self._home / "alsa.conf"),  # also hides the machine's real devices
            "PULSE_SERVER": f"unix:{self._home}/socket",
            "PULSE_CLIENTCONFIG": str(self._home / "client.conf"),
            "PULSE_SINK": "speaker",
            "PULSE_SOURCE": "microphone.monitor",
        }
        self.server = None
        self._processes = []
        self._blocks = []
        self._room = None

    @property
    def env(self):
        return os.environ | self.variables

    def __enter__(self):
        self.plug_in()
        return self

    def __exit__(self, *_):
        self.unplug()
        self._folder.cleanup()

    def plug_in(self):
        sink = f"module-null-sink format=float32le rate={RATE} channels=1 norewinds=1 sink_name="
        modules = [
            f"module-native-protocol-unix auth-anonymous=1 socket={self._home}/socket",
            f"{sink}speaker",
            f"{sink}microphone",
        ]
        private = dict.fromkeys(("HOME", "PULSE_RUNTIME_PATH", "PULSE_STATE_PATH"), str(self._home))
        options = ["-n", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm"]
        self.server = self._start(["pulseaudio", *options, *(f"--load={each}" for each in modules)], private)
        wait_until(lambda: b"microphone" in self._pactl("list", "short", "sinks"), "PulseAudio to start")
        self.tap("speaker", self._record)

    def tap(self, device, on_block):
        """Hand every block that passes through "speaker" or "microphone" to a function, from now on."""
        command = ["parec", f"--device={device}.monitor", "--latency-msec=20", *RAW]
        pipe, flowing = self._start(command, stdout=subprocess.PIPE).stdout, threading.Event()

        def pump():
            with pipe:
                while len(data := pipe.read(4 * BLOCK)) == 4 * BLOCK:
                    on_block(np.frombuffer(data, "<f4"))
                    flowing.set()

        threading.Thread(target=pump, daemon=True).start()
        wait_until(flowing.is_set, "the recording to start")

    def unplug(self):
        """Both devices vanish, until `plug_in`."""
        self._room = None
        while self._processes:
            process = self._processes.pop()
            process.kill()
            process.wait()
        (self._home / "socket").unlink(missing_ok=True)

    def mute(self, muted=True):
        self._pactl("set-source-mute", "microphone.monitor", str(int(muted)))

    def play(self, sound):
        """Play a file, or samples at RATE, into the microphone. Returns when it has ended."""
        samples = sound if isinstance(sound, np.ndarray) else read(sound)
        command = ["pacat", "--device=microphone", "--latency-msec=100", *RAW]
        subprocess.run(command, input=samples.astype("<f4").tobytes(), env=self.env, check=True)

    def say(self, text, voice="en-us"):
        self.play(speech(text, voice))

    def feed_back(self, room=None):
        """From now on the microphone also hears the speaker, through a room."""
        command = ["pacat", "--device=microphone", "--latency-msec=80", *RAW]
        self._room = _Echo(room or Room(), self._start(command, stdin=subprocess.PIPE, bufsize=0).stdin)

    def mark(self):
        """The present moment, for `recording`."""
        return len(self._blocks)

    def recording(self, since=0):
        """What the speaker has played, at RATE."""
        return np.concatenate([np.zeros(0, np.float32), *self._blocks[since:]])

    def sounding(self, seconds=0.1):
        """Whether the speaker has made a sound in the last moments."""
        return bool(np.abs(self.recording(-round(seconds * RATE / BLOCK))).max() > 0.003)

    def _record(self, block):
        self._blocks.append(block)
        if room := self._room:
            room.carry(block)

    def _start(self, command, env=None, **options):
        process = subprocess.Popen(command, env=self.env | (env or {}), stderr=subprocess.DEVNULL, **options)
        self._processes.append(process)
        return process

    def _pactl(self, *words):
        return subprocess.run(["pactl", *words], env=self.env, capture_output=True).stdout


class _Echo:
    """Convolves the speaker's blocks with a room as they come, by overlap and add."""

    def __init__(self, room, pipe):
        response = room.response()
        self._ringing = np.zeros(1 << (len(response) + BLOCK).bit_length())
        self._spectrum = np.fft.rfft(response, len(self._ringing))
        self._hiss = room.hiss
        self._random = np.random.default_rng(2)
        self._pipe = pipe

    def carry(self, block):
        if block.any():
            self._ringing += np.fft.irfft(np.fft.rfft(block, len(self._ringing)) * self._spectrum)
        heard = self._ringing[:BLOCK] + self._random.normal(0, self._hiss, BLOCK)
        self._ringing = np.concatenate([self._ringing[BLOCK:], np.zeros(BLOCK)])
        try:
            self._pipe.write(heard.astype("<f4").tobytes())
        except BrokenPipeError:  # unplugged
            return
