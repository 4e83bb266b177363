"""The voices that can read a line into a file: the system's own through pyttsx3, and Piper's."""

import contextlib
import importlib.util
import json
import re
import subprocess
import sys
import threading
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from narrator.refusal import Refusal
from narrator.words import BEAT, Line, catalogue
from voice.latin import latin
from voice.libraries import loading
from voice.models import MODELS
from voice.speaking import worker

TIMEOUT_SECONDS = 30

# Best first, matched against a voice's id: Apple's downloadable voices, then each system's clearest.
FAVOURITES = ("premium", "enhanced", "daniel", "samantha", "alex", "hazel", "zira", "david", "compact")
ESPEAK_FAVOURITE = "gmw/en"


@dataclass(frozen=True)
class Voice:
    name: str
    id: str | None  # None is whichever voice the system prefers
    model: str | None = None  # for one of Piper's, the name in `MODELS` of what holds the file `id`


# The first is the default. All are trained on public-domain recordings.
PIPER_VOICES = (
    Voice("John (Piper)", "en_US-john-medium.onnx", "piper"),
    Voice("Linda (Piper)", "en_US-ljspeech-medium.onnx", "linda"),
    Voice("Cori (Piper)", "en_GB-cori-high.onnx", "cori"),
)


def speakable(text: str) -> str:
    """Only words that an English voice can read. It knows the letters of José and Zoë, but spells others."""
    text = re.sub(f"[^ -~À-ÿ£€°¼-¾{BEAT}]+", lambda run: latin(run[0]), unicodedata.normalize("NFC", text))
    # Engines take <tags>, [[phonemes]] and control characters as orders, even in a name.
    return " ".join(re.sub(r"[<>\[\]_*\\\x00-\x1f\x7f]", " ", text.replace("`", "'")).split())


def between_beats(text: str) -> list[str]:
    """What to read before and after each beat. A comma keeps the voice up where the sentence goes on."""
    *before, last = [part.strip() for part in text.split(BEAT) if any(map(str.isalnum, part))] or [text]
    return [*(f"{part}," if part[-1].isalnum() else part for part in before), last]


def best_first(found: list[dict[str, str]]) -> list[Voice]:
    """The English voices among those that the system lists."""

    def rank(voice: Voice) -> list[bool]:
        return [voice.id != ESPEAK_FAVOURITE, *(mark not in str(voice.id).lower() for mark in FAVOURITES)]

    english = [Voice(each["name"], each["id"]) for each in found if each["language"].lower().startswith("en")]
    return sorted(english, key=rank)


def piper_installed() -> bool:
    return importlib.util.find_spec("piper") is not None


class Engines:
    """Hands requests to the worker process, one at a time."""

    def __init__(self, models: Path) -> None:
        self._models = models
        self._process: subprocess.Popen[bytes] | None = None

    def system_voices(self) -> list[Voice]:
        with contextlib.suppress(Refusal):  # an odd voice on Windows breaks pyttsx3's list, not its speech
            if voices := best_first(self._ask("system_voices")):
                return voices
        return [Voice(catalogue().render(Line("voice.speaking.default")), None)]

    def render(self, text: str, voice: Voice, pace: float, path: Path) -> None:
        if voice.model:
            model = self._models / MODELS[voice.model].folder / str(voice.id)
            self._ask("piper_speech", text=text, voice=str(model), pace=pace, path=str(path))
            return
        self._ask("system_speech", text=text, voice=voice.id, pace=pace, path=str(path))
        # pyttsx3's second line is silent on Windows and can hang on macOS, so each gets a new process.
        self.close()
        self._process = _spawn()

    def interrupt(self) -> None:
        """Make a request in progress fail at once. Safe from any thread."""
        if process := self._process:
            process.kill()

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()
            process.communicate()

    def _ask(self, job: str, **arguments: object) -> Any:
        process = self._process = self._process or _spawn()
        assert process.stdin and process.stdout
        watchdog = threading.Timer(TIMEOUT_SECONDS, process.kill)
        watchdog.daemon = True
        watchdog.start()
        with contextlib.suppress(OSError):  # a dead worker shows below, as no reply
            process.stdin.write(json.dumps([job, arguments]).encode() + b"\n")
        reply = process.stdout.readline()
        watchdog.cancel()
        if not reply:
            self.close()
            with loading():  # the worker died unheard, but a library that failed there fails here too
                importlib.import_module("piper" if job == "piper_speech" else "pyttsx3")
            system = "voice.speaking.no_espeak" if sys.platform == "linux" else "voice.speaking.failed"
            raise Refusal(Line("voice.piper.failed" if job == "piper_speech" else system))
        return json.loads(reply)


def _spawn() -> subprocess.Popen[bytes]:
    command = [sys.executable, "-P", worker.__file__]
    pipe = subprocess.PIPE
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, bufsize=0)
