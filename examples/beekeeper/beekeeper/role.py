from narrator.games.werewolf.role import Hour, Role
from narrator.script import Say


class Beekeeper(Role):
    name = "beekeeper"
    weight = 2
    hour = Hour.SCHEMES

    def begin(self):
        self.guarded = []

    def question(self, player):
        return self.choose(player, self.village.others(player), least=0)

    def act(self, player, answer):
        self.guarded = self.chosen(answer)

    def at_dawn(self):
        if self.village.prey in self.guarded:
            wolves = self.village.wolves
            yield Say(self.line("stung", count=len(wolves)), reveals=True)
        self.guarded = []
