"""What the table is listening for, and what it can hear."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

Kind = Literal["command", "tally", "count", "confirm"]


@dataclass(frozen=True)
class Player:
    """Someone who can be named aloud: by name, by alias or by seat number (from 1)."""

    number: int
    name: str
    alias: str | None = None


@dataclass(frozen=True)
class Expectation:
    """Commands are always heard; `kind` says what else is."""

    kind: Kind = "command"
    players: tuple[Player, ...] = ()
    most: int = 21  # twenty players, one of them a sheriff


@dataclass(frozen=True)
class Command:
    name: str


@dataclass(frozen=True)
class Tally:
    counts: Mapping[Player, int]


@dataclass(frozen=True)
class Count:
    count: int


@dataclass(frozen=True)
class Confirm:
    yes: bool


@dataclass(frozen=True)
class Done:
    """The counter has no more counts to give."""


@dataclass(frozen=True)
class Unsure:
    """Someone seems to have answered, but not clearly enough to act on.

    `between` holds the rival names where only the name is in doubt.
    """

    between: tuple[Player, ...] = ()


Heard = Command | Tally | Count | Confirm | Done | Unsure
