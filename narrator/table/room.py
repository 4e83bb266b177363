"""What the table needs of the laptop's speaker and microphone."""

from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

import msgspec

from narrator.words import Text

Expecting: TypeAlias = Literal[
    "command", "tally", "count", "confirm", "accusation", "accuser", "second", "thumbs"
]

# The paces on offer. Windows' voices change speed in steps of 11%, so finer ones would sound alike.
PACES = (0.5, 0.6, 0.7, 0.85, 1.0, 1.15, 1.3, 1.5, 1.75, 2.0)


class Name(NamedTuple):
    number: int
    name: str
    alias: str | None


@dataclass(frozen=True)
class Listening:
    """What would make sense to hear now, besides commands."""

    expecting: Expecting = "command"
    names: tuple[Name, ...] = ()
    most: int = 0
    nobody: bool = False
    """Votes for nobody are counted too."""


@dataclass(frozen=True)
class Arrival:
    """How things stand with the speech models that are still to be downloaded."""

    state: Literal["coming", "stuck", "held"]
    news: Text
    share: float = 0.0


@dataclass(frozen=True)
class SoundStatus:
    engine: str | None = None
    state: Literal["off", "loading", "listening", "deaf"] = "off"
    level: float = 0.0
    understood: "Text | None" = None
    problems: Sequence[Text] = ()
    why: "Text | None" = None
    """Names the engine, and the reason for it."""
    mid_phrase: bool = False
    """Someone is saying something that has not been made out yet."""


class Tuning(msgspec.Struct, frozen=True):
    """How the host likes it. `None` is the default."""

    volume: float = 1.0
    pace: float = 1.0
    voice: str | None = None
    speaker: str | None = None
    microphone: str | None = None
    engine: Literal["vosk", "whisper"] | None = None
    language: str | None = None
    """The code of the table's, once the host has chosen one."""

    def changed_by(self, changes: msgspec.Struct) -> "Tuning":
        given = msgspec.structs.asdict(changes)
        changed = {name: given[name] for name in self.__struct_fields__ if given[name] is not msgspec.UNSET}
        return msgspec.structs.replace(self, **changed)


@dataclass(frozen=True)
class Trial:
    words: Text
    understood: Mapping[str, Text]
    """By recogniser."""
    passed: bool


@dataclass(frozen=True)
class Check:
    """A sound check: what to say now, what came of it so far, and at the end a verdict."""

    say: "Text | None" = None
    trials: Sequence[Trial] = ()
    verdict: "Text | None" = None


@dataclass(frozen=True)
class Equipment:
    """What there is to choose from."""

    voices: Sequence[str] = ()
    speakers: Sequence[str] = ()
    microphones: Sequence[str] = ()
    engines: Sequence[str] = ()
    hint: "Text | None" = None
    check: Check | None = None


class Room:
    """A room with no speaker and no microphone, in which games are played by captions. Subclasses add them.

    The table calls these from its one thread, so none of them may block.
    """

    @property
    def can_speak(self) -> bool:
        """Whether a player with closed eyes would hear the next line."""
        return False

    def say(self, text: str, sound: str | None = None) -> Future[bool]:
        """Resolves when the line is over, to whether it was really spoken."""
        unspoken: Future[bool] = Future()
        unspoken.set_result(False)
        return unspoken

    def prepare(self, texts: Iterable[str]) -> None:
        """These lines may be said soon."""

    def hush(self) -> None:
        """Stop speaking."""

    def set_scenery(self, scenery: str) -> None:
        """Where the game is set, which decides how its cues sound."""

    def set_night(self, night: bool) -> None:
        """Whether to cover the rustling of players with their eyes closed."""

    def listen(self, listening: Listening) -> None:
        """Called on every tick."""

    def status(self) -> SoundStatus:
        return SoundStatus()

    def equipment(self, look_again: bool) -> Equipment:
        """Looking for new devices takes work, which a game should be spared."""
        return Equipment()

    def tune(self, tuning: Tuning) -> None:
        """Use these settings from now on."""

    def arrival(self) -> Arrival | None:
        """None when no model is missing."""
        return None

    def download(self, on: bool) -> None:
        """Fetch the missing models, or leave them for now."""

    def check_sound(self, on: bool) -> None:
        """Start or stop a sound check, which `equipment` then reports on."""

    def help(self) -> Mapping[str, tuple[Text, Text]]:
        """For each command, topic and answer: how to say it, and what it does."""
        return {}

    def name_warnings(self, names: tuple[Name, ...]) -> Mapping[int, Text]:
        """Why a name will be hard to hear, by seat number."""
        return {}
