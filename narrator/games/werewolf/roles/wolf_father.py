from narrator.games.werewolf.player import EATEN, Attack, Player, Side, seats
from narrator.games.werewolf.role import Hour, News, Role
from narrator.games.werewolf.roles.pied_piper import PiedPiper
from narrator.questions import Answer, Question
from narrator.words import Line


class WolfFather(Role):
    name = "wolf_father"
    side = Side.WEREWOLVES
    weight = -10
    suits = 12
    hour = Hour.FEAST
    needs = (Hour.HUNT,)
    news = News.EVERYONE

    def is_called(self) -> bool:
        return self.village.wolves_hunt and super().is_called()

    def may_have_disarmed(self, role: Role) -> bool:
        return isinstance(role, PiedPiper)

    def card_note(self, player: Player) -> Line:
        return self.line("spent" if "bite" in player.spent else "unspent")

    def mark(self, player: Player) -> Line | None:
        return self.line("mark") if player.role is self and "bite" in player.spent else None

    def question(self, player: Player) -> Question | None:
        prey = self.village.prey
        return self.choose(player, [prey], least=0) if prey and "bite" not in player.spent else None

    def act(self, player: Player, answer: Answer) -> None:
        village = self.village
        for victim in self.chosen(answer):
            player.spent.add("bite")
            village.attacks = [attack for attack in village.attacks if attack != Attack(victim, EATEN)]
            if victim.role.survives(victim, EATEN):
                continue
            village.inform(victim, self.line("infected", pack=seats(village.wolves)))
            for wolf in village.wolves:
                village.inform(wolf, self.line("joins", victim=victim.seat))
            victim.side = Side.WEREWOLVES
            village.remember(self.line("recap", father=player.seat, victim=victim.seat), drama=5)
