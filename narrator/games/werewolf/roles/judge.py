from narrator.games.werewolf.player import Player
from narrator.games.werewolf.role import Role
from narrator.games.werewolf.vote import VillageDay
from narrator.questions import Answer, Manner, Pick, Question
from narrator.script import Ask, Say, Script, Until
from narrator.words import Line

THINKING_SECONDS = 8


class Judge(Role):
    name = "judge"
    weight = 2
    suits = 8

    def begin(self) -> None:
        self.has_called = False

    def card_note(self, player: Player) -> Line:
        return self.line("spent" if self.has_called else "unspent")

    def after_vote(self) -> Script[None]:
        """Eyes are open, so everyone gets the same two buttons, and only the judge's count."""
        village = self.village
        if self.has_called or not village.may_be_alive(self):
            return
        questions = [self._question(player) for player in village.living]
        ask = Ask(
            village.key(self.name), questions, self.line("call"), Until.CLOCK, THINKING_SECONDS, secret=True
        )
        reply = yield from village.ask(ask)
        for judge in self.holders():
            if not self.has_called and (reply.to(self._question(judge)) or Answer()).one("again"):
                self.has_called = True
                village.remember(self.line("recap", judge=judge.seat), drama=2)
        yield Say(self.line("again" if self.has_called else "adjourned"), reveals=self.has_called)
        if self.has_called:
            yield from VillageDay(village).vote()

    def _question(self, player: Player) -> Question:
        pick = Pick.among("again", {True: self.line("yes"), False: self.line("no")}, least=0)
        manner = Manner.ALONE if self.is_held_by(player) else Manner.ASIDE
        return Question(self.name, player.seat, self.line("ask"), [pick], manner, hidden=True)
