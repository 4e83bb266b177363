from narrator.games.werewolf.player import Player, seats
from narrator.games.werewolf.role import Hour, News, Role
from narrator.questions import Answer, Question
from narrator.words import Line


class Fox(Role):
    name = "fox"
    weight = 3
    suits = 12
    hour = Hour.VISIONS
    after = "seer"
    news = News.ACTOR

    def may_have_disarmed(self, role: Role) -> bool:
        return role is self and self.village.night > 1

    def can_act(self, player: Player) -> bool:
        return not player.powerless and "nose" not in player.spent

    def card_note(self, player: Player) -> Line:
        return super().card_note(player) if self.can_act(player) else Line("card.powerless")

    def question(self, player: Player) -> Question | None:
        return self.choose(player, self.village.living, least=0)

    def act(self, player: Player, answer: Answer) -> None:
        village = self.village
        for target in self.chosen(answer):
            group = [target, *village.neighbours(target)]
            found = any(each.is_wolf for each in group)
            if not found:
                player.spent.add("nose")
                player.knows |= dict.fromkeys(group, False)
            village.inform(player, self.line("scent" if found else "no_scent", group=seats(group)))
            village.remember(self.line("found" if found else "missed", fox=player.seat, group=seats(group)))
