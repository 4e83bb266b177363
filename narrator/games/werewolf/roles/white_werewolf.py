from narrator.games.werewolf.player import Cause, Player, Side
from narrator.games.werewolf.role import Hour, Nights, Role
from narrator.questions import Answer, Question
from narrator.script import Outcome

BETRAYED = Cause("betrayed", by_wolves=True)


class WhiteWerewolf(Role):
    name = "white_werewolf"
    side = Side.WEREWOLVES
    wins_alone = True
    weight = -3
    suits = 12
    hour = Hour.FEAST
    after = "wolf_father"
    nights = Nights.ODD
    needs = (Hour.HUNT, Hour.FEAST)

    def is_called(self) -> bool:
        return self.village.wolves_hunt and super().is_called()

    def question(self, player: Player) -> Question | None:
        pack = [wolf for wolf in self.village.wolves if wolf not in (player, player.lover)]
        return self.choose(player, pack, least=0)

    def act(self, player: Player, answer: Answer) -> None:
        for victim in self.chosen(answer):
            self.village.attack(victim, BETRAYED)
            self.village.remember(self.line("recap", wolf=player.seat, victim=victim.seat), drama=2)

    def wins(self) -> Outcome | None:
        if self.village.living == (last := self.wakers()[:1]):
            return Outcome(self.name, [last[0].seat], self.line("win", wolf=last[0].seat))
        return None

    def keeps_wolves_from_winning(self) -> bool:
        return bool(self.wakers())
