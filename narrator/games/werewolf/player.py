"""A villager, and what can befall one."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING

from narrator.games.shared.community import seats as seats  # added roles import it from here
from narrator.words import Seat

if TYPE_CHECKING:
    from narrator.games.werewolf.role import Role


class Side(StrEnum):
    VILLAGE = "village"
    WEREWOLVES = "werewolves"


@dataclass(eq=False)
class Player:
    seat: Seat
    role: "Role"
    side: Side
    alive: bool = True
    powerless: bool = False
    lover: "Player | None" = None
    spent: set[str] = field(default_factory=set)
    """The once-a-game powers that this player has used."""
    knows: "dict[Player, bool]" = field(default_factory=dict)
    """Who this player has learnt is a wolf, or is not. Bots vote by it."""
    first_night: int = 1
    """Their first night with this role."""
    beneath: "Role | None" = None
    """Their own card, while they play another's part."""

    @property
    def card(self) -> "Role":
        return self.beneath or self.role

    @property
    def is_wolf(self) -> bool:
        return self.side is Side.WEREWOLVES

    @property
    def camp(self) -> str:
        """Whom they win with: their side, unless their role wins alone."""
        return self.role.name if self.role.wins_alone else self.side

    def become(self, role: "Role", first_night: int) -> None:
        """Take a card, and its side. Nothing brings a wolf back to the village."""
        self.role, self.first_night = role, first_night
        self.side = self.side if self.is_wolf else role.side

    def identity(self, shown: str) -> str:
        return self.role.name if shown == "role" else f"side.{self.side}"

    def appearance(self, shown: str) -> str:
        """Their `identity` as the seer sees it."""
        if shown == "role":
            return self.role.appears_as or self.role.name
        return f"side.{Side.WEREWOLVES if self.seems_a_wolf(shown) else Side.VILLAGE}"

    def seems_a_wolf(self, shown: str) -> bool:
        if self.role.appears_as:
            return self.role.appears_as == "werewolf"
        return self.role.side is Side.WEREWOLVES if shown == "role" else self.is_wolf


@dataclass(frozen=True)
class Cause:
    """Why someone dies. Its lines are `death.NAME` (spoken, by day only) and `cause.NAME` (the recap)."""

    name: str
    by_wolves: bool = False


EATEN = Cause("eaten", by_wolves=True)
POISON = Cause("poison")
GRIEF = Cause("grief")
SHOT = Cause("shot")
VOTE = Cause("vote")
LEFT = Cause("left")

PARDON = "pardon"
"""Among what a player has spent: they were voted out, turned their card face up, and stayed."""


@dataclass(frozen=True)
class Attack:
    """A death that is due at dawn, unless something stops it."""

    victim: Player
    cause: Cause


@dataclass(frozen=True)
class Death:
    player: Player
    causes: list[Cause]

    @property
    def by_wolves(self) -> bool:
        return any(cause.by_wolves for cause in self.causes)

    @property
    def went_home(self) -> bool:
        return LEFT in self.causes
