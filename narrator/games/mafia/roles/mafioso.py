from narrator.games.mafia.resolution import Night, NightRole
from narrator.games.mafia.role import Player, Settings, Side
from narrator.words import Line


class Mafioso(NightRole):
    """Kills his own target, or the one he is sent after."""

    name = "Mafioso"
    side = Side.MAFIA
    tags = ("mafia_random", "mafia_killing")
    takes_orders = True

    def card(self, settings: Settings) -> Line:
        return self.line("card_one_kill" if settings.one_kill and self.takes_orders else "card")

    def targets(self, player: Player, living: list[Player]) -> list[Player]:
        return [other for other in living if not other.is_mafia]

    def act(self, player: Player, target: Player, night: Night) -> None:
        night.attack(player, target, strike="mafia_kill")
