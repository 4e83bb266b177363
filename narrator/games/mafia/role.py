"""What a role declares, and the player who holds it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import ClassVar

from narrator.words import Line, Seat, Text


class Side(StrEnum):
    TOWN = "town"
    MAFIA = "mafia"


@dataclass(frozen=True)
class Settings:
    """Classic Mafia turns on all three."""

    one_kill: bool = False
    detective_learns_side: bool = False
    parity_win: bool = False


@dataclass(eq=False)
class Player:
    seat: Seat
    number: int
    id: str
    name: str
    alias: str
    role: "Role"
    alive: bool = True
    vests: int = 0
    knows: "dict[Player, bool]" = field(default_factory=dict)
    """Who this player has learnt is of the Mafia, or is not. Bots play by it."""
    saw_visits: "list[tuple[Player, Player]]" = field(default_factory=list)

    @property
    def is_mafia(self) -> bool:
        return self.role.side is Side.MAFIA

    def identity(self, shown: str) -> str:
        return self.role.key if shown == "role" else f"side.{self.role.side}"


class Role:
    """An instance is the role as one config sets it up."""

    name: ClassVar[str]
    side: ClassVar[Side] = Side.TOWN
    tags: ClassVar[tuple[str, ...]]
    """Besides `any_random` and its own name."""
    defaults: ClassVar[Mapping[str, int | bool]] = {}
    """The settings that a config may give it."""
    wins_last_two: ClassVar[bool] = False
    makes_findings: ClassVar[bool] = False
    gives_orders: ClassVar[bool] = False
    takes_orders: ClassVar[bool] = False

    def __init__(self, settings: Mapping[str, int | bool]) -> None:
        self.settings = {**self.defaults, **settings}

    @property
    def key(self) -> str:
        """Its name in event ids, records and lines."""
        return self.name.lower()

    @property
    def vests(self) -> int | None:
        """How many its player starts with, or `None` for a role that has no use for them."""
        return None

    @property
    def is_immune(self) -> bool:
        return False

    def line(self, key: str, /, **gaps: Text) -> Line:
        return Line(f"{self.key}.{key}", **gaps)

    def card(self, settings: Settings) -> Line:
        return self.line("card")

    def card_note(self, player: Player) -> Line:
        """What its player has left."""
        return Line("card.immune" if self.is_immune else "card.nothing_to_count")

    def targets(self, player: Player, living: list[Player]) -> list[Player]:
        """Whom a living player may choose tonight."""
        return [other for other in living if other is not player]
