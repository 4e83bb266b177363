"""The voices that can read a line into a file: the system's own through pyttsx3, and Piper's."""

import contextlib
import importlib.util
import json
import os
import re
import subprocess
import sys
import threading
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from narrator.lines import ENGLISH, Language
from narrator.refusal import Refusal
from narrator.words import BEAT, Line
from voice.language import speaking
from voice.latin import latin
from voice.libraries import loading
from voice.models import models_of
from voice.speaking import worker

TIMEOUT_SECONDS = 30

DOWNLOADED = ("premium", "enhanced")  # Apple's best voices, by a part of their id


@dataclass(frozen=True)
class Voice:
    name: str
    id: str | None  # None is whichever voice the system prefers; for one of Piper's, its file
    piper: bool = False
    model: str | None = None  # the name of the download that brings the file


def piper_voices(language: Language) -> list[Voice]:
    """The default first."""
    return [
        Voice(f"{voice.name} (Piper)", f"{models_of(language)[model].folder}/{voice.file}.onnx", True, model)
        for model, voice in speaking(language).piper.items()
    ]


def speakable(text: str, language: Language = ENGLISH) -> str:
    """Only words that its voices can read. All know the letters of José and Zoë, but spell out others."""
    foreign = f"[^ -~À-ÿ£€°¼-¾{BEAT}{re.escape(speaking(language).letters)}]+"
    text = re.sub(foreign, lambda run: latin(run[0]), unicodedata.normalize("NFC", text))
    # Engines take <tags>, [[phonemes]] and control characters as orders, even in a name.
    return " ".join(re.sub(r"[<>\[\]_*\\\x00-\x1f\x7f]", " ", text.replace("`", "'")).split())


def between_beats(text: str) -> list[str]:
    """What to read before and after each beat. A comma keeps the voice up where the sentence goes on."""
    *before, last = [part.strip() for part in text.split(BEAT) if any(map(str.isalnum, part))] or [text]
    return [*(f"{part}," if part[-1].isalnum() else part for part in before), last]


def best_first(found: list[dict[str, str]], language: Language = ENGLISH) -> list[Voice]:
    """The language's voices among those that the system lists."""
    code = language.locale.language
    marks = (*DOWNLOADED, *speaking(language).favourites, "compact")

    def rank(voice: dict[str, str]) -> list[bool]:
        is_espeaks_plain_one = voice["id"].endswith(f"/{code}")
        return [not is_espeaks_plain_one, *(mark not in voice["id"].lower() for mark in marks)]

    fitting = [voice for voice in found if _code(voice["language"]) == code]
    return [Voice(voice["name"], voice["id"]) for voice in sorted(fitting, key=rank)]


@dataclass(frozen=True)
class OwnVoice:
    """A Piper voice that the host brought."""

    voice: Voice
    code: str  # of its language

    @classmethod
    def at(cls, file: str) -> Self:
        """Either of its two files will do."""
        weights = Path(os.path.expanduser(file.removesuffix(".json"))).absolute()  # noqa: PTH111 (never raises)
        try:
            weights.stat()
            code = _code(json.loads(Path(f"{weights}.json").read_bytes())["espeak"]["voice"])
        except (OSError, ValueError, LookupError, TypeError) as error:
            raise Refusal(Line("voice.piper.unusable", file=str(weights))) from error
        return cls(Voice(f"{weights.stem} (Piper)", str(weights), piper=True), code)

    def speaks(self, language: Language) -> bool:
        return self.code == language.locale.language


def _code(locale: str) -> str:
    return re.split("[-_]", locale)[0].lower()


def piper_installed() -> bool:
    return importlib.util.find_spec("piper") is not None


class Engines:
    """Hands requests to the worker process, one at a time."""

    def __init__(self, models: Path) -> None:
        self._models = models
        self._process: subprocess.Popen[bytes] | None = None

    def system_voices(self) -> list[dict[str, str]]:
        try:
            return list(self._ask("system_voices"))
        except Refusal:  # an odd voice on Windows breaks pyttsx3's list, not its speech
            return []

    def render(self, text: str, voice: Voice, pace: float, path: Path) -> None:
        if voice.piper:
            model = self._models / str(voice.id)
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
        try:
            return json.loads(reply)
        except ValueError:  # none came, or a crash report came in its place
            self.close()
            with loading():  # the worker died unheard, but a library that failed there fails here too
                importlib.import_module("piper" if job == "piper_speech" else "pyttsx3")
            system = "voice.speaking.no_espeak" if sys.platform == "linux" else "voice.speaking.failed"
            raise Refusal(Line("voice.piper.failed" if job == "piper_speech" else system)) from None


def _spawn() -> subprocess.Popen[bytes]:
    command = [sys.executable, "-P", worker.__file__]
    pipe = subprocess.PIPE
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, bufsize=0)
