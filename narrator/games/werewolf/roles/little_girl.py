from narrator.game import Option
from narrator.games.werewolf.player import Player, seats
from narrator.games.werewolf.role import Hour, News, Role
from narrator.questions import Answer, Manner, Pick, Question
from narrator.script import Script, draw_one


class LittleGirl(Role):
    name = "little_girl"
    weight = 3
    hour = Hour.SCHEMES
    after = "defender"
    news = News.ACTOR
    house_rules = (Option("peek_chance", (30, 10, 20, 40, 50), card=name),)

    def is_called(self) -> bool:
        return self.village.wolves_hunt and super().is_called()

    def question(self, player: Player) -> Question:
        prompt = self.line("ask", chance=self.village.options["peek_chance"])
        pick = Pick.among("peek", {True: self.line("take")}, least=0)
        return Question("peek", player.seat, prompt, [pick], Manner.OFFER)

    def act(self, player: Player, answer: Answer) -> Script[None]:
        if not answer.one("peek"):
            return
        village = self.village
        wolves = seats(wolf for wolf in village.wolves if wolf is not player)
        if wolves and (yield from self._happens("glimpse")):
            wolf = yield from draw_one(village.key("peek/wolf"), wolves)
            player.knows[village.players[wolf]] = True
            village.inform(player, self.line("sees", wolf=wolf))
            village.remember(self.line("glimpsed", girl=player.seat, wolf=wolf), drama=3)
        else:
            village.inform(player, self.line("sees_nothing"))
        if not player.is_wolf and (yield from self._happens("caught")):
            village.intruder = player
            village.remember(self.line("caught", girl=player.seat), drama=3)

    def _happens(self, event: str) -> Script[bool]:
        roll = yield from draw_one(self.village.key(f"peek/{event}"), range(100))
        return bool(roll < self.village.options["peek_chance"])
