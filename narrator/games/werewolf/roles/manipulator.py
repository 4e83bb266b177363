from narrator.games.werewolf.layout import GROUPS
from narrator.games.werewolf.player import Player, seats
from narrator.games.werewolf.role import Role
from narrator.script import Outcome, Say, Script
from narrator.words import Line


class Manipulator(Role):
    name = "manipulator"
    precedence = 1
    weight = -1
    suits = 12

    def on_deal(self) -> Script[None]:
        village = self.village
        a, b = (
            seats(each for each in village.players if village.groups[each.seat] == group) for group in GROUPS
        )
        yield Say(self.line("groups", a=a, b=b), speech="deck")

    def card_note(self, player: Player) -> Line:
        if player.is_wolf:
            return Line("card.powerless")
        return self.line("to_go", count=len(self._rivals(player)))

    def wins(self) -> Outcome | None:
        for player in self.holders():
            if not player.is_wolf and not self._rivals(player):
                return Outcome(self.name, [player.seat], self.line("win", manipulator=player.seat))
        return None

    def _rivals(self, player: Player) -> list[Player]:
        groups = self.village.groups
        return [other for other in self.village.living if groups[other.seat] != groups[player.seat]]
