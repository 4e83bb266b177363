"""Everything that can be asked of the table. Pages send these as JSON, named by `do`."""

import re
from typing import Annotated, Literal, TypeAlias

import msgspec
from msgspec import UNSET, UnsetType

from narrator.game import Value
from narrator.refusal import Refusal
from narrator.words import Line

Label: TypeAlias = Annotated[str, msgspec.Meta(max_length=200)]


def _snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


class Command(msgspec.Struct, tag_field="do", tag=_snake_case, kw_only=True):
    """On the wire, `AddBot` is `{"do": "add_bot"}`."""

    step: str | None = None
    """The view's, when its owner tapped."""


# From a seat


class Answer(Command):
    question: str
    picks: dict[str, list[Value]] = {}


class Draft(Answer):
    pass


class Tap(Command):
    """A sleeper's tap. It does nothing, and looks on the network like one that does."""


class Share(Command):
    """Seat another guest on this phone."""

    name: str


class Hold(Command):
    """Who has the shared phone in their hands now, if anyone."""

    guest: str | None


class NextSeat(Command):
    pass


class KeepSeat(Command):
    pass


class ClaimSeat(Command):
    pass


# From a seat, or from the host for any seat


class Accuse(Command):
    by: int
    against: int


class Second(Command):
    """A no drops the accusation."""

    yes: bool


# From the screen in the middle


class Uncover(Command):
    """For a guest's turn, or with none for whoever has been called."""

    page: Label
    guest: str | None = None


class Cover(Command):
    pass


# From a human narrator


class GoOn(Command):
    pass


class StepBack(Command):
    pass


class Speak(Command):
    """Whether the laptop reads the lines aloud."""

    on: bool


# From the counter or the host


class Count(Command):
    choice: Value
    count: int


class AddVote(Command):
    choice: Value
    by: int


class Counted(Command):
    pass


class Confirm(Command):
    yes: bool


# From the host


class Control(Command):
    """A button with nothing more to say. On the wire its name stands in `do`."""

    name: str


SPOKEN_CONTROLS = ("pause", "resume", "skip", "repeat", "time", "more_time", "vote", "undo")
STEP_CONTROLS = ("skip", "more_time", "vote", "close", "ballots", "finish", "redeal_round")
"""Meant for the step that was showing, and for no later one."""
REMEDIES = ("fill_deck", "suggested_deck", "same_players")
CONTROLS = (*SPOKEN_CONTROLS, *STEP_CONTROLS, *REMEDIES, "start", "redeal", "end", "lobby", "rematch")


class Play(Command):
    """Deal another game to the same seats."""

    game: str


class ConfirmUndo(Command):
    yes: bool


class Rename(Command):
    guest: str
    name: str


class Alias(Command):
    guest: str
    alias: str = ""
    pronunciation: str = ""


class Remove(Command):
    guest: str


class Host(Command):
    guest: str | None


class Middle(Command):
    """Whose phone lies in the middle. With nobody's, the laptop does."""

    guest: str | None


class Narrator(Command):
    """Only from the table screen."""

    guest: str | None


class HandOver(Command):
    guest: str | None


class RefuseClaim(Command):
    guest: str


class Lock(Command):
    locked: bool


class Address(Command):
    address: str


class Wifi(Command):
    network: str
    password: str = ""


class Tune(Command):
    """What is left out stays as it is. A null device or engine is the default."""

    volume: Annotated[float, msgspec.Meta(ge=0, le=1)] | UnsetType = UNSET
    pace: Annotated[float, msgspec.Meta(ge=0.5, le=2)] | UnsetType = UNSET
    voice: Label | UnsetType = UNSET
    speaker: Label | UnsetType | None = UNSET
    microphone: Label | UnsetType | None = UNSET
    engine: Literal["vosk", "whisper"] | UnsetType | None = UNSET
    language: Label | UnsetType = UNSET


class Download(Command):
    on: bool


# From the host, between games


class Preview(Command):
    pass


class SoundCheck(Command):
    on: bool


class LineUp(Command):
    on: bool
    cancel: bool = False


class Move(Command):
    guest: str
    to: int


class SitOut(Command):
    guest: str
    out: bool


class AddBot(Command):
    pass


class AddPlayers(Command):
    """Seat guests who have no phone."""

    names: Annotated[str, msgspec.Meta(max_length=2000)]


class Way(Command):
    name: str
    on: bool


class Game(Command):
    name: str


class Deck(Command):
    deck: dict[str, int] | None


class AddCard(Command):
    role: str
    by: int


class Option(Command):
    name: str
    value: Value


class Upload(Command):
    """With no filename, the host's own file is put away."""

    filename: str | None = None
    text: str = ""


class Make(Command):
    """An entry of the lobby's form, new or in place of the one so named. With no entry, that one goes."""

    entry: dict[str, str | int] | None = None
    replacing: str | None = None


class SaveSetup(Command):
    name: str
    replace: bool = False


class LoadSetup(Command):
    name: str


class ForgetSetup(Command):
    name: str


class ImportSetup(Command):
    filename: str
    text: str


# Heard in the room. No page can send these.


class HeardCounts(Command):
    """By seat number, from 1. Votes for nobody are under 0."""

    by_number: dict[int, int]


class HeardCorrection(Command):
    by_number: dict[int, int]


class HeardVerdict(Command):
    number: int | None


class HeardAccusation(Command):
    by_number: int | None
    against_number: int


class HeardAccuser(Command):
    number: int


class HeardSecond(Command):
    number: int | None = None


class HeardNumber(Command):
    number: int | None
    """None is everyone."""


class HeardDone(Command):
    pass


class HeardConfirm(Command):
    yes: bool


class HeardUnclear(Command):
    between_numbers: tuple[int, ...] = ()
    count: int | None = None
    """A number that came with no name."""


class HeardQuestion(Command):
    topic: str
    about: str | None = None


class HeardWakeWord(Command):
    pass


class HeardSomethingElse(Command):
    """The narrator was spoken to, and did not follow."""


Addressed: TypeAlias = Control | HeardQuestion | HeardVerdict | HeardAccusation | HeardSomethingElse
"""What comes with the wake word."""
SeatCommand: TypeAlias = Answer | Draft | Tap | Share | Hold | NextSeat | KeepSeat | ClaimSeat
FloorCommand: TypeAlias = Accuse | Second
CoverCommand: TypeAlias = Uncover | Cover
NarratorCommand: TypeAlias = GoOn | StepBack | Speak
TallyCommand: TypeAlias = Count | AddVote | Counted | Confirm
HostCommand: TypeAlias = (
    Play
    | ConfirmUndo
    | Rename
    | Alias
    | Remove
    | Host
    | Middle
    | HandOver
    | RefuseClaim
    | Lock
    | Address
    | Wifi
)
SoundCommand: TypeAlias = Tune | Download | Preview | SoundCheck
SetupCommand: TypeAlias = SaveSetup | LoadSetup | ForgetSetup | ImportSetup
LobbyCommand: TypeAlias = (
    Move
    | LineUp
    | SitOut
    | AddBot
    | AddPlayers
    | Way
    | Game
    | Deck
    | AddCard
    | Option
    | Upload
    | Make
    | SetupCommand
)
FromAPage: TypeAlias = (
    SeatCommand
    | Narrator
    | NarratorCommand
    | CoverCommand
    | FloorCommand
    | TallyCommand
    | HostCommand
    | SoundCommand
    | LobbyCommand
)


def parse(body: bytes) -> Command:
    try:
        data = msgspec.json.decode(body, type=dict[str, object])
        if (name := data.get("do")) in CONTROLS:
            return msgspec.convert(data | {"do": "control", "name": name}, Control)
        command: Command = msgspec.convert(data, FromAPage)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Refusal(Line("refused.garbled", why=f"{error!s:.200}")) from None
    return command
