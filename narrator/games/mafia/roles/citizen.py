from narrator.games.mafia.resolution import Night, NightRole
from narrator.games.mafia.role import Player, Settings
from narrator.words import Line


class Citizen(NightRole):
    """May put on a vest, which is spent whether or not anyone shoots."""

    name = "Citizen"
    tags = ("town_random", "town_government")
    defaults = {"maxVests": 2}  # noqa: RUF012
    wins_last_two = True

    @property
    def vests(self) -> int:
        return self.settings["maxVests"]

    def card(self, settings: Settings) -> Line:
        return self.line("card" if self.vests else "card_no_vests")

    def card_note(self, player: Player) -> Line:
        return Line("card.vests", count=player.vests) if self.vests else super().card_note(player)

    def targets(self, player: Player, living: list[Player]) -> list[Player]:
        return [player] if player.vests else []

    def act(self, player: Player, target: Player, night: Night) -> None:
        player.vests -= 1
        night.immune.add(player)
