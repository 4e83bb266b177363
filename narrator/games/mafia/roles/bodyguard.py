from narrator.games.mafia.resolution import Night, NightRole
from narrator.games.mafia.role import Player


class Bodyguard(NightRole):
    """Meets one attack on another player with a shootout."""

    name = "Bodyguard"
    tags = ("town_random", "town_protective", "town_killing")

    def act(self, player: Player, target: Player, night: Night) -> None:
        night.visits[player] = target
        night.guards[target].append(player)
