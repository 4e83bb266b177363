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
        self.spent_at: int | None = None
        """How many swaps the table had to reckon with when the call was made. A later one may renew it."""

    def card_note(self, player: Player) -> Line:
        return self.line("spent" if "call" in player.spent else "unspent")

    def after_vote(self) -> Script[None]:
        """Eyes are open, so everyone gets the same two buttons, and only the judge's count."""
        village = self.village
        if self.spent_at == len(village.swap_days) or not village.may_be_alive(self):
            return
        questions = [self._question(player) for player in village.living]
        ask = Ask(
            village.key(self.name), questions, self.line("call"), Until.CLOCK, THINKING_SECONDS, secret=True
        )
        reply = yield from village.ask(ask)
        for judge in filter(self._may_call, village.living):
            if (reply.to(self._question(judge)) or Answer()).one("again"):
                judge.spent.add("call")
                self.spent_at = len(village.swap_days)
                village.remember(self.line("recap", judge=judge.seat), drama=2)
                yield Say(self.line("again"), reveals=True)
                yield from VillageDay(village).vote()
                return
        yield Say(self.line("adjourned"))

    def _may_call(self, player: Player) -> bool:
        return self.is_held_by(player) and "call" not in player.spent

    def _question(self, player: Player) -> Question:
        pick = Pick.among("again", {True: self.line("yes"), False: self.line("no")}, least=0)
        manner = Manner.ALONE if self._may_call(player) else Manner.ASIDE
        return Question(self.name, player.seat, self.line("ask"), [pick], manner, hidden=True)
