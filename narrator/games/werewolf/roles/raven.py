from collections import Counter

from narrator.games.werewolf.player import Player
from narrator.games.werewolf.role import Hour, Role
from narrator.questions import Answer, Question
from narrator.script import Script
from narrator.words import Seat

MARK_VOTES = 2


class Raven(Role):
    name = "raven"
    weight = 2
    suits = 7
    hour = Hour.SCHEMES
    after = "wild_child"

    def begin(self) -> None:
        self.marks: dict[Player, Player] = {}

    def question(self, player: Player) -> Question | None:
        return self.choose(player, self.village.living, least=0)

    def act(self, player: Player, answer: Answer) -> None:
        for target in self.chosen(answer):
            self.marks[player] = target
            self.village.remember(self.line("recap", raven=player.seat, target=target.seat))

    def at_dawn(self) -> Script[None]:
        able = self.holders()
        self.marks = {raven: marked for raven, marked in self.marks.items() if raven in able and marked.alive}
        for marked in self.marks.values():
            yield from self.village.report_omen(self.line("marked", player=marked.seat))

    def extra_votes(self) -> Counter[Seat]:
        return Counter([marked.seat for marked in self.marks.values() if marked.alive] * MARK_VOTES)

    def at_dusk(self) -> None:
        self.marks = {}
