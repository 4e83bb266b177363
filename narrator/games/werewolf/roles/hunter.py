from narrator.game import is_gentle
from narrator.games.werewolf.player import SHOT, Death
from narrator.games.werewolf.role import Role
from narrator.script import Say, Script


class Hunter(Role):
    name = "hunter"
    weight = 3

    def strikes_back(self, death: Death) -> Script[None]:
        village, hunter = self.village, death.player
        if hunter.powerless or not village.living:
            return
        yield Say(self.line("rises"), reveals=True)
        if target := (yield from village.choose_openly(hunter, self.name, village.living)):
            yield Say(
                self.line("fires", hunter=hunter.seat),
                sound=None if is_gentle(village.options) else "shot",
            )
            yield village.note(hunter, self.line("aimed", target=target.seat))
            village.kill(target, SHOT)
