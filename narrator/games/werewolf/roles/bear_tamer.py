from narrator.games.werewolf.role import Role
from narrator.script import Script


class BearTamer(Role):
    name = "bear_tamer"
    weight = 4
    suits = 7

    def growls(self) -> bool:
        return any(
            each.is_wolf for tamer in self.holders() for each in (tamer, *self.village.neighbours(tamer))
        )

    def at_dawn(self) -> Script[None]:
        if self.village.may_be_alive(self):
            yield from self.village.report_omen(self.line("growl" if self.growls() else "quiet"))
        for tamer in self.holders():
            tamer.knows = dict.fromkeys(self.village.neighbours(tamer), self.growls())
