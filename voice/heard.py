"""What the table is listening for, and what it can hear."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

Kind = Literal["command", "tally", "count", "confirm", "accusation", "accuser", "second", "thumbs"]


@dataclass(frozen=True)
class Player:
    """Someone who can be named aloud: by name, by alias or by seat number (from 1)."""

    number: int
    name: str
    alias: str | None = None


NOBODY = Player(0, "nobody")
"""Among the players of an expectation, where a vote may be for nobody."""


@dataclass(frozen=True)
class Expectation:
    """Requests are always heard; `kind` says what else is. `players` may be named in either."""

    kind: Kind = "command"
    players: tuple[Player, ...] = ()
    most: int = 31  # thirty players, one of them a sheriff


@dataclass(frozen=True)
class Command:
    name: str


@dataclass(frozen=True)
class Question:
    topic: str
    about: str | None = None  # a role, where that is the topic


@dataclass(frozen=True)
class Verdict:
    """The result of a vote, without its counts."""

    player: Player | None


@dataclass(frozen=True)
class Accusation:
    by: Player | None  # unknown in "I accuse Ben"
    against: Player


@dataclass(frozen=True)
class Accuser:
    """The answer to "Who accuses Ben?"."""

    player: Player


@dataclass(frozen=True)
class Second:
    player: Player | None = None


@dataclass(frozen=True)
class Addressed:
    """The wake word, with the request still to come."""


@dataclass(frozen=True)
class Lost:
    """The wake word, with something that the narrator cannot do or did not catch."""


@dataclass(frozen=True)
class Tally:
    counts: Mapping[Player, int]


@dataclass(frozen=True)
class Correction:
    """A no to the read-back, with the counts to change."""

    counts: Mapping[Player, int]


@dataclass(frozen=True)
class Count:
    count: int


@dataclass(frozen=True)
class Everyone:
    """A count that is all the votes."""


@dataclass(frozen=True)
class Confirm:
    yes: bool


@dataclass(frozen=True)
class Done:
    """The counter has no more counts to give."""


@dataclass(frozen=True)
class Unsure:
    """Someone seems to have answered, but not clearly enough to act on.

    `between` holds the rival names where only the name is in doubt. `count` is that of a lone "no, four".
    """

    between: tuple[Player, ...] = ()
    count: int | None = None


Request = Command | Question | Verdict | Accusation | Addressed | Lost  # these take the wake word
Heard = Request | Tally | Correction | Count | Everyone | Confirm | Done | Accuser | Second | Unsure
