"""What a role declares, and the player who holds it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, ClassVar

from narrator.words import Line, Seat, Text

if TYPE_CHECKING:
    from narrator.games.mafia.resolution import Night
    from narrator.games.mafia.town import Settings, Town


class Side(StrEnum):
    TOWN = "town"
    MAFIA = "mafia"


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

    @property
    def is_mafia(self) -> bool:
        return self.role.side is Side.MAFIA


def seats(players: Iterable[Player]) -> list[Seat]:
    return [player.seat for player in players]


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

    def card(self, settings: "Settings") -> Line:
        return self.line("card")

    def card_note(self, player: Player) -> Line:
        """What its player has left."""
        return Line("card.immune" if self.is_immune else "card.nothing_to_count")

    def targets(self, player: Player, town: "Town") -> list[Player]:
        """Whom a living player may choose tonight."""
        return [other for other in town.living if other is not player]

    def act(self, player: Player, target: Player, night: "Night") -> None:
        raise NotImplementedError

    def learn(self, player: Player, target: Player, night: "Night") -> None:
        """Called once everyone has acted, if the player has survived."""
