import random

from narrator.game import Option
from narrator.games.werewolf.player import Player
from narrator.games.werewolf.role import Hour, News, Role
from narrator.questions import Answer, Question
from narrator.words import Line


class Seer(Role):
    name = "seer"
    weight = 7
    hour = Hour.VISIONS
    news = News.ACTOR
    house_rules = (Option("seer_sees", ("role", "side"), card=name),)

    def question(self, player: Player) -> Question | None:
        return self.choose(player, self.village.others(player), least=0)

    def act(self, player: Player, answer: Answer) -> None:
        sees = self.village.options["seer_sees"]
        for target in self.chosen(answer):
            identity = Line(f"{target.appearance(sees)}.one")
            player.knows[target] = target.seems_a_wolf(sees)
            self.village.inform(player, self.line("sees", target=target.seat, identity=identity))
            self.village.remember(
                self.line("recap", seer=player.seat, target=target.seat, identity=identity),
                drama=3 * target.is_wolf,
            )

    def advise(self, player: Player, question: Question, rng: random.Random) -> Answer | None:
        strangers = [other.seat for other in self.village.others(player) if other not in player.knows]
        return Answer(targets=(rng.choice(strangers),)) if strangers else None
