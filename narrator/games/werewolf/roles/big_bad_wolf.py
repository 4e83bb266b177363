from narrator.games.werewolf.player import EATEN, Player, Side
from narrator.games.werewolf.role import Hour, Role
from narrator.questions import Answer, Question
from narrator.words import Line


class BigBadWolf(Role):
    name = "big_bad_wolf"
    side = Side.WEREWOLVES
    weight = -10
    suits = 15
    hour = Hour.FEAST
    after = "white_werewolf"
    needs = (Hour.HUNT,)

    def is_called(self) -> bool:
        seen_a_wolf_die = any(role.side is Side.WEREWOLVES for role in self.village.buried_face_up)
        return self.village.wolves_hunt and super().is_called() and not seen_a_wolf_die

    def may_have_disarmed(self, role: Role) -> bool:
        return role is self and len(self.village.living) < len(self.village.players)

    def can_act(self, player: Player) -> bool:
        return not player.powerless and all(each.alive for each in self.village.players if each.is_wolf)

    def card_note(self, player: Player) -> Line:
        return self.line("hungry") if self.can_act(player) else Line("card.powerless")

    def question(self, player: Player) -> Question | None:
        village = self.village
        prey = [each for each in village.harmable_by(player) if not each.is_wolf and each is not village.prey]
        return self.choose(player, prey)

    def act(self, player: Player, answer: Answer) -> None:
        for victim in self.chosen(answer):
            self.village.attack(victim, EATEN)
            self.village.remember(self.line("recap", wolf=player.seat, victim=victim.seat))
