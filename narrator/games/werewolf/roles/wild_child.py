from narrator.games.werewolf.player import Death, Player, Side
from narrator.games.werewolf.role import Hour, Nights, Role
from narrator.questions import Answer, Question
from narrator.script import Script
from narrator.words import Line


class WildChild(Role):
    name = "wild_child"
    weight = -2
    suits = 7
    hour = Hour.SCHEMES
    nights = Nights.FIRST

    def begin(self) -> None:
        self.models: dict[Player, Player] = {}

    def mark(self, player: Player) -> Line | None:
        return self.line("mark", model=self.models[player].seat) if player in self.models else None

    def question(self, player: Player) -> Question | None:
        return self.choose(player, self.village.others(player))

    def act(self, player: Player, answer: Answer) -> None:
        for model in self.chosen(answer):
            self.models[player] = model
            self.village.remember(self.line("recap", child=player.seat, model=model.seat))

    def died(self, death: Death) -> Script[None]:
        for child in self.holders():
            if self.models.get(child) is death.player and not child.is_wolf:
                yield self.village.note(child, self.line("turns"))
                child.side = Side.WEREWOLVES
                self.village.remember(self.line("turned", child=child.seat), drama=5)
