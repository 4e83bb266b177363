"""Opens a recogniser, and chooses the one that suits this laptop."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np

from narrator.lines import ENGLISH, Language
from narrator.refusal import Refusal
from narrator.words import Line, Text
from voice.heard import Expectation
from voice.hearing.phrases import Phrases
from voice.hearing.recogniser import RATE, Recogniser
from voice.libraries import loading
from voice.models import models_of

Engine = Literal["vosk", "whisper"]
ENGINES: tuple[Engine, ...] = ("whisper", "vosk")  # in order of preference: Whisper's English was measured

SLOWEST_SECONDS = 2.0  # to read a short phrase; by then people have begun to repeat themselves
TRIES = 3  # one quick read is enough, since the laptop may have been busy during the others
SECOND_CHANCE_SECONDS = 60  # it is busiest as the table opens


def offered(language: Language) -> list[Engine]:
    """Vosk has no model for some languages."""
    return [engine for engine in ENGINES if engine in models_of(language)]


def installed(models: Path, language: Language = ENGLISH) -> list[Engine]:
    """The engines whose models are in place."""
    return [engine for engine in offered(language) if models_of(language)[engine].is_in(models)]


def open_recogniser(engine: Engine | None, models: Path, phrases: Phrases) -> Recogniser:
    """The named recogniser, downloaded if need be. With no name, the best that loads, however slow."""
    language = phrases.language
    if engine in offered(language):
        return _open(engine, models_of(language)[engine].fetch(models), phrases)
    if engine:
        raise Refusal(Line("voice.model.lacking", engine=engine.title(), language=language.name))
    failures = []
    for each in installed(models, language) or offered(language):
        try:
            return open_recogniser(each, models, phrases)
        except Refusal as refusal:
            failures.append(str(refusal))
    raise Refusal(" ".join(failures))


def _open(engine: Engine, folder: Path, phrases: Phrases) -> Recogniser:
    # Each engine is imported only when chosen: both are slow to load.
    try:
        if engine == "vosk":
            with loading():
                from voice.hearing.vosk import Vosk
            return Vosk(folder, phrases.decoys)
        with loading():
            from voice.hearing.whisper.engine import Whisper
        return Whisper(folder, phrases.spelling)
    except Refusal:
        raise
    except Exception as error:  # both libraries raise a bare Exception for a damaged model
        raise Refusal(Line("voice.model.damaged", folder=str(folder), cause=str(error))) from error


@dataclass(frozen=True)
class Choice:
    recogniser: Recogniser | None = None
    why: Line | None = None
    problem: "Text | None" = None  # why an engine would not load
    wanted: tuple[Engine, ...] = ()  # the models that would make for a better choice


class Chooser:
    """Chooses among the models that are installed, and downloads nothing. For one thread."""

    def __init__(self, models: Path, phrases: Phrases, clock: Callable[[], float] = time.monotonic) -> None:
        self._models = models
        self._phrases = phrases
        self._clock = clock
        self._loaded: dict[Engine, Recogniser] = {}
        self._failures: dict[Engine, Text] = {}
        self._is_slow: bool | None = None  # unknown until Whisper has been timed
        self._second_chance_at = math.inf

    @property
    def has_second_thoughts(self) -> bool:
        """Whether Whisper, once set aside as slow, is due to be timed again."""
        return self._clock() >= self._second_chance_at and "whisper" not in self._loaded

    def choose(self, asked: Engine | None) -> Choice:
        """The engine asked for, else Whisper if it keeps up, else Vosk. The other one stands in."""
        if "vosk" not in offered(self._phrases.language):
            asked = "whisper"
        if not asked and (self._is_slow is None or self.has_second_thoughts):
            self._judge_whisper()
        first = asked or ("vosk" if self._is_slow else "whisper")
        other: Engine = "vosk" if first == "whisper" else "whisper"
        if recogniser := self._load(first):
            self._loaded = {first: recogniser}
            reason = "chosen" if asked else "lighter" if self._is_slow else "best"
            return Choice(recogniser, _why(reason, first, other))
        problem = self._failures.get(first)
        if recogniser := self._load(other):
            reason = "instead" if problem else "slow_until" if self._is_slow and not asked else "until"
            return Choice(recogniser, _why(reason, other, first), problem, (first,))
        # Whisper is too large a download to be a stopgap.
        wanted = (first, other) if problem or other == "vosk" else (first,)
        return Choice(None, Line("voice.engine.none"), problem or self._failures.get(other), wanted)

    def _load(self, engine: Engine) -> Recogniser | None:
        if engine not in installed(self._models, self._phrases.language):
            self._failures.pop(engine, None)  # a damaged model has been deleted, to come afresh
        elif engine not in self._loaded and engine not in self._failures:
            try:
                self._loaded[engine] = open_recogniser(engine, self._models, self._phrases)
            except Refusal as refusal:
                self._failures[engine] = refusal.why
        return self._loaded.get(engine)

    def _judge_whisper(self) -> None:
        self._loaded.pop("whisper", None)  # one that is listening cannot be shared with this thread
        if whisper := self._load("whisper"):
            is_first = self._is_slow is None
            self._is_slow = all(self._time(whisper) > SLOWEST_SECONDS for _ in range(TRIES))
            again = self._is_slow and is_first
            self._second_chance_at = self._clock() + SECOND_CHANCE_SECONDS if again else math.inf

    def _time(self, recogniser: Recogniser) -> float:
        """Noise will do, since the work depends little on what is said."""
        second = np.random.default_rng(0).standard_normal(RATE, np.float32)
        grammar, began = self._phrases.grammar(Expectation()), self._clock()
        recogniser.read(second, grammar)
        return self._clock() - began


def _why(reason: str, engine: Engine, other: Engine) -> Line:
    return Line(f"voice.engine.{reason}", engine=engine.title(), other=other.title())
