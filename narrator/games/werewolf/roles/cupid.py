from narrator.games.werewolf.player import GRIEF, Death, Player, seats
from narrator.games.werewolf.role import Hour, News, Nights, Role
from narrator.questions import Answer, Question
from narrator.script import Outcome


class Cupid(Role):
    name = "cupid"
    weight = -2
    suits = 6
    hour = Hour.LOVE
    nights = Nights.FIRST
    news = News.EVERYONE

    def question(self, player: Player) -> Question | None:
        single = [each for each in self.village.living if not each.lover]
        if player.first_night > 1 and single != self.village.living:
            return None
        return self.choose(player, single, least=2, most=2)

    def act(self, player: Player, answer: Answer) -> None:
        if len(lovers := self.chosen(answer)) == 2:
            for lover, beloved in (lovers, reversed(lovers)):
                lover.lover = beloved
                self.village.inform(lover, self.line("in_love", beloved=beloved.seat))
            self.village.remember(self.line("recap", cupid=player.seat, lovers=seats(lovers)), drama=3)

    def died(self, death: Death) -> None:
        if death.player.lover:
            self.village.kill(death.player.lover, GRIEF)

    def wins(self) -> Outcome | None:
        living = self.village.living
        if len(living) == 2 and living[0].lover is living[1] and _is_torn(living[0]):
            return Outcome("lovers", seats(living), self.line("win", lovers=seats(living)))
        return None

    def keeps_wolves_from_winning(self) -> bool:
        return any(map(_is_torn, self.village.living))

    def shares_victory(self, player: Player) -> bool:
        return not _is_torn(player)


def _is_torn(player: Player) -> bool:
    """Lovers from different camps play for each other, and for neither camp."""
    return player.lover is not None and player.lover.camp != player.camp
