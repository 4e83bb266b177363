"""Chooses a recogniser, and gets its model."""

from pathlib import Path
from typing import TYPE_CHECKING, Literal

from narrator.refusal import Refusal
from narrator.words import Line, Text
from voice.hearing.phrases import Phrases
from voice.models import MODELS

if TYPE_CHECKING:
    from voice.hearing.recogniser import Recogniser

Engine = Literal["vosk", "whisper"]
ENGINES: tuple[Engine, ...] = ("vosk", "whisper")  # in order of preference


def installed(models: Path) -> list[str]:
    """The engines whose models are in place."""
    return [engine for engine in ENGINES if MODELS[engine].is_in(models)]


def default_engine(models: Path) -> str:
    """The best engine that is installed, or else the best whose model can be downloaded."""
    if present := installed(models):
        return present[0]
    failures: dict[str, Text] = {}
    for engine in ENGINES:
        try:
            MODELS[engine].fetch(models)
        except Refusal as refusal:
            failures[engine] = refusal.why
        else:
            return engine
    raise Refusal(Line("voice.model.neither", **failures))


def open_recogniser(engine: Engine | None, models: Path, phrases: Phrases) -> "Recogniser":
    """The named recogniser, or the default one, ready to hear."""
    name = engine or default_engine(models)
    folder = MODELS[name].fetch(models)
    # Each engine is imported only when chosen: both are slow to load.
    try:
        if name == "vosk":
            from voice.hearing.vosk import Vosk

            return Vosk(folder, phrases.decoys)
        from voice.hearing.whisper.engine import Whisper

        return Whisper(folder)
    except Exception as error:  # both libraries raise a bare Exception for a damaged model
        raise Refusal(Line("voice.model.damaged", folder=str(folder), cause=str(error))) from error
