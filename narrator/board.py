"""What everyone may see of a game."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from narrator.words import Line, Seat, Text


@dataclass(frozen=True)
class Cell:
    label: Text
    state: Literal["open", "current", "won", "lost"] = "open"
    note: Text = ""


@dataclass(frozen=True)
class Track:
    """A row of markers, such as missions."""

    title: Text
    cells: Sequence[Cell]


@dataclass(frozen=True)
class Grid:
    """A table, such as who voted for whom."""

    title: Text
    head: Sequence[Text]
    rows: Sequence[Sequence[Text]]
    timeline: bool = False
    """Each row is a moment and what happened then."""


@dataclass(frozen=True)
class Checklist:
    """A list that each player may cross things out of."""

    title: Text
    items: Sequence[Text]


@dataclass(frozen=True)
class Face:
    """A player or a role. One that is named by its `name` line gets its emblem."""

    label: Text
    note: Text = ""
    count: int | None = None


@dataclass(frozen=True)
class Gallery:
    title: Line
    faces: Sequence[Face]
    remarks: Sequence[Line] = ()


Panel: TypeAlias = Track | Grid | Checklist
Topic: TypeAlias = Literal["night", "last_vote", "score", "turn"]


@dataclass(frozen=True)
class Board:
    """Yielded as a step, it replaces the board on every screen."""

    phase: Text = ""
    night: bool = False
    out: Collection[Seat] = ()
    roles: Mapping[Seat, Text] = field(default_factory=dict)
    badges: Mapping[Seat, Sequence[Text]] = field(default_factory=dict)
    panels: Sequence[Panel] = ()
    eyes_closed: bool = False
    """After a pause, the table then has everyone close them again before it goes on."""
    answers: Mapping[Topic, Line] = field(default_factory=dict)
    """What the narrator says to anyone who asks. It is as public as the rest."""
    digest: Sequence[Gallery] = ()
    """What there is to argue about. The table screen shows it while there are no `panels`."""
