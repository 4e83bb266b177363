from narrator.games.werewolf.player import Cause, Death, Player
from narrator.games.werewolf.role import Role

RUST = Cause("rust")


class Knight(Role):
    name = "knight"
    weight = 4
    suits = 7

    def begin(self) -> None:
        self.wounded: list[Player] = []

    def died(self, death: Death) -> None:
        if self.is_held_by(death.player) and death.by_wolves:
            self.wounded += [each for each in self.village.leftwards_from(death.player) if each.is_wolf][:1]

    def at_dusk(self) -> None:
        while self.wounded:
            self.village.kill(self.wounded.pop(), RUST)
