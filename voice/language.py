"""What a language's folder says about its sound. docs/hearing.md and docs/speaking.md explain the files."""

from functools import cache
from pathlib import Path
from typing import Annotated, TypeVar

import msgspec

from narrator.lines import ENGLISH, Language
from narrator.refusal import Refusal
from narrator.words import Line

PHRASES = Path("hearing", "phrases.toml")

FileName = Annotated[str, msgspec.Meta(pattern=r"^\w[\w.-]*\Z")]
Checksum = Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{64}\Z")]
Megabytes = Annotated[int, msgspec.Meta(gt=0)]

T = TypeVar("T")


class Spelling(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """How the multilingual Whisper writes a language."""

    language: str
    punctuation: tuple[str, ...] = ()  # beyond that of English
    opening_marks: str = ""


class PiperVoice(msgspec.Struct, forbid_unknown_fields=True):
    name: str
    file: FileName
    commit: FileName
    megabytes: Megabytes
    config: Checksum
    weights: Checksum


class Speaking(msgspec.Struct, forbid_unknown_fields=True):
    letters: str = ""
    favourites: list[str] = []
    piper: dict[str, PiperVoice] = {}


def heard_as(language: Language) -> Language:
    """A table whose language has no phrases talks to the narrator in English."""
    return language if (language.folder / PHRASES).is_file() else ENGLISH


@cache
def speaking(language: Language) -> Speaking:
    return read(language.folder / "speaking" / "voices.toml", Speaking)


def read(file: Path, shape: type[T]) -> T:
    """A file that is not there reads as an empty one."""
    try:
        return msgspec.toml.decode(file.read_text("utf-8-sig") if file.exists() else "", type=shape)
    except (OSError, ValueError, msgspec.DecodeError) as error:
        raise Refusal(Line("voice.file.unusable", file=str(file), cause=str(error))) from error
