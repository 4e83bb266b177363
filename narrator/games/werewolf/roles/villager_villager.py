from narrator.games.werewolf.role import Role
from narrator.script import Say, Script


class VillagerVillager(Role):
    name = "villager_villager"
    has_power = False
    weight = 3

    def on_deal(self) -> Script[None]:
        for player in self.holders():
            self.village.revealed[player.seat] = self.line("name")
            yield self.village.board()
            yield Say(self.line("known", player=player.seat), reveals=True)
