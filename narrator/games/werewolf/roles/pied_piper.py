from narrator.games.werewolf.player import Player, seats
from narrator.games.werewolf.role import Hour, News, Role
from narrator.questions import Answer, Question
from narrator.script import Outcome
from narrator.words import Line


class PiedPiper(Role):
    name = "pied_piper"
    weight = -1
    suits = 12
    hour = Hour.MUSIC
    needs = (Hour.DISGUISES, Hour.FEAST)
    news = News.EVERYONE

    def begin(self) -> None:
        self.charmed: set[Player] = set()

    def can_act(self, player: Player) -> bool:
        return not player.powerless and not player.is_wolf

    def card_note(self, player: Player) -> Line:
        if not self.can_act(player):
            return Line("card.powerless")
        return self.line("to_charm", count=len(self._uncharmed(player)))

    def mark(self, player: Player) -> Line | None:
        return self.line("mark") if player in self.charmed else None

    def question(self, player: Player) -> Question | None:
        return self.choose(player, self._uncharmed(player), least=2, most=2)

    def act(self, player: Player, answer: Answer) -> None:
        village = self.village
        self.charmed.update(self.chosen(answer))
        village.remember(self.line("recap", piper=player.seat, targets=answer.seats()))
        dancers = [each for each in village.living if each in self.charmed]
        for dancer in dancers:
            village.inform(dancer, self.line("charmed", charmed=seats(dancers)))

    def card_taken(self, heir: Player) -> None:
        self.charmed.discard(heir)

    def wins(self) -> Outcome | None:
        for piper in filter(self.can_act, self.holders()):
            if not self._uncharmed(piper):
                return Outcome(self.name, [piper.seat], self.line("win", piper=piper.seat))
        return None

    def _uncharmed(self, piper: Player) -> list[Player]:
        return [other for other in self.village.others(piper) if other not in self.charmed]
