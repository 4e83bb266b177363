"""The state of one game, which the library and the live table share."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

import msgspec

from narrator.games.mafia.role import Player, Role, Settings, Side

SHOT = "Killed by the Mafia"
SHOOTOUT = "Died in a shootout"
LYNCHED = "Lynched by the town"
LEFT = "Left the game"


class Grave(msgspec.Struct, rename="camel"):
    number: int
    alias: str
    role: str
    death_reason: str
    death_day: int


@dataclass
class Town:
    players: list[Player]
    roles: list[Role]
    """In the order in which they act."""
    settings: Settings
    day: int = 1
    graveyard: list[Grave] = field(default_factory=list)

    @property
    def living(self) -> list[Player]:
        return [player for player in self.players if player.alive]

    @property
    def mafia(self) -> list[Player]:
        return [player for player in self.living if player.is_mafia]

    @property
    def winner(self) -> Side | None:
        return winner([player.role for player in self.living], self.settings)

    def on_side(self, side: Side | None) -> list[Player]:
        """The dead too: they win with their side."""
        return [player for player in self.players if player.role.side is side]

    def in_night_order(self, players: Iterable[Player]) -> list[Player]:
        return sorted(players, key=lambda player: self.roles.index(player.role))

    def targets(self, player: Player) -> list[Player]:
        return player.role.targets(player, self.living) if player.alive else []

    def bury(self, player: Player, reason: str) -> None:
        player.alive = False
        self.graveyard.append(Grave(player.number, player.alias, player.role.name, reason, self.day))


def winner(living: Collection[Role], settings: Settings) -> Side | None:
    mafia = sum(role.side is Side.MAFIA for role in living)
    if not mafia:
        return Side.TOWN if living else None
    if len(living) - mafia <= (mafia if settings.parity_win else 0):
        return Side.MAFIA
    if len(living) == 2 and any(role.wins_last_two for role in living):
        return Side.TOWN
    return None
