from narrator.games.mafia.resolution import Night, NightRole
from narrator.games.mafia.role import Player


class Doctor(NightRole):
    """Undoes one death of another player."""

    name = "Doctor"
    tags = ("town_random", "town_protective")

    def act(self, player: Player, target: Player, night: Night) -> None:
        night.visits[player] = target
        night.doctors[target].append(player)
