"""Everything that can be asked of the table. Pages send these as JSON, named by `do`."""

import re
from typing import Annotated, Literal, TypeAlias

import msgspec
from msgspec import UNSET, UnsetType

from narrator.refusal import Refusal

Scalar: TypeAlias = bool | int | str
Label: TypeAlias = Annotated[str, msgspec.Meta(max_length=200)]


def _snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


class Command(msgspec.Struct, tag_field="do", tag=_snake_case, frozen=True):
    """On the wire, `AddBot` is `{"do": "add_bot"}`."""


# From a seat


class Answer(Command, frozen=True):
    question: str
    picks: dict[str, list[Scalar]] = {}


class Draft(Answer, frozen=True):
    pass


class Tap(Command, frozen=True):
    """A sleeper's tap. It does nothing, and looks on the network like one that does."""


class Share(Command, frozen=True):
    """Seat another guest on this phone."""

    name: str


class Hold(Command, frozen=True):
    """Who has the shared phone in their hands now, if anyone."""

    guest: str | None


class NextSeat(Command, frozen=True):
    pass


class KeepSeat(Command, frozen=True):
    pass


class ClaimSeat(Command, frozen=True):
    pass


# From the counter or the host


class Count(Command, frozen=True):
    choice: bool | int
    count: int


class Counted(Command, frozen=True):
    pass


class Confirm(Command, frozen=True):
    yes: bool


# From the host


class Control(Command, frozen=True):
    """A button with nothing more to say. On the wire its name stands in `do`."""

    name: str


SPOKEN_CONTROLS = ("pause", "resume", "skip", "repeat", "time", "more_time", "vote", "undo")
CONTROLS = (*SPOKEN_CONTROLS, "start", "close", "ballots", "redeal", "end", "lobby", "rematch")


class Play(Command, frozen=True):
    """Deal another game to the same seats."""

    game: str


class ConfirmUndo(Command, frozen=True):
    yes: bool


class Rename(Command, frozen=True):
    guest: str
    name: str


class Alias(Command, frozen=True):
    guest: str
    alias: str = ""
    pronunciation: str = ""


class Remove(Command, frozen=True):
    guest: str


class Host(Command, frozen=True):
    guest: str | None


class HandOver(Command, frozen=True):
    guest: str | None


class Lock(Command, frozen=True):
    locked: bool


class Address(Command, frozen=True):
    address: str


class Wifi(Command, frozen=True):
    network: str
    password: str = ""


class Tune(Command, frozen=True):
    """What is left out stays as it is. A null device is the system's default."""

    volume: Annotated[float, msgspec.Meta(ge=0, le=1)] | UnsetType = UNSET
    pace: Annotated[float, msgspec.Meta(ge=0.5, le=2)] | UnsetType = UNSET
    voice: Label | UnsetType = UNSET
    speaker: Label | UnsetType | None = UNSET
    microphone: Label | UnsetType | None = UNSET
    engine: Literal["vosk", "whisper"] | UnsetType = UNSET


# From the host, between games


class Preview(Command, frozen=True):
    pass


class SoundCheck(Command, frozen=True):
    on: bool


class LineUp(Command, frozen=True):
    on: bool


class Move(Command, frozen=True):
    guest: str
    to: int


class SitOut(Command, frozen=True):
    guest: str
    out: bool


class AddBot(Command, frozen=True):
    pass


class Game(Command, frozen=True):
    name: str


class Deck(Command, frozen=True):
    deck: dict[str, int] | None


class Option(Command, frozen=True):
    name: str
    value: Scalar


class Upload(Command, frozen=True):
    """With no filename, the host's own file is put away."""

    filename: str | None = None
    text: str = ""


class SaveSetup(Command, frozen=True):
    name: str


class LoadSetup(Command, frozen=True):
    name: str


class ForgetSetup(Command, frozen=True):
    name: str


class ImportSetup(Command, frozen=True):
    filename: str
    text: str


# Heard in the room. No page can send these.


class HeardCounts(Command, frozen=True):
    by_number: dict[int, int]


class HeardNumber(Command, frozen=True):
    number: int


class HeardDone(Command, frozen=True):
    pass


class HeardConfirm(Command, frozen=True):
    yes: bool


class HeardUnclear(Command, frozen=True):
    between_numbers: tuple[int, ...] = ()


SeatCommand: TypeAlias = Answer | Draft | Tap | Share | Hold | NextSeat | KeepSeat | ClaimSeat
TallyCommand: TypeAlias = Count | Counted | Confirm
HostCommand: TypeAlias = (
    Play | ConfirmUndo | Rename | Alias | Remove | Host | HandOver | Lock | Address | Wifi
)
SoundCommand: TypeAlias = Tune | Preview | SoundCheck
SetupCommand: TypeAlias = SaveSetup | LoadSetup | ForgetSetup | ImportSetup
LobbyCommand: TypeAlias = Move | LineUp | SitOut | AddBot | Game | Deck | Option | Upload | SetupCommand
FromAPage: TypeAlias = SeatCommand | TallyCommand | HostCommand | SoundCommand | LobbyCommand


def parse(body: bytes) -> Command:
    try:
        data = msgspec.json.decode(body, type=dict[str, object])
        if (name := data.get("do")) in CONTROLS:
            return Control(str(name))
        command: Command = msgspec.convert(data, FromAPage)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Refusal(f"The table did not understand that request: {error!s:.200}.") from None
    return command
