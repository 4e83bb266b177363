from collections.abc import Sequence

from narrator.games.werewolf.player import PARDON, Death, Player, Side, seats
from narrator.games.werewolf.role import Role
from narrator.questions import Answer, Manner, Pick, Question
from narrator.script import Ask, Say, Script, Until
from narrator.words import Line

THINKING_SECONDS = 10


class DevotedServant(Role):
    name = "devoted_servant"
    weight = 2
    suits = 8

    def begin(self) -> None:
        self.was_asked = False

    def card_note(self, player: Player) -> Line:
        return self.line("in_love" if player.lover else "unspent")

    def before_reveal(self, deaths: Sequence[Death]) -> Script[None]:
        """Eyes are open, so everyone gets the same list, and only the servant's choice counts."""
        village = self.village
        self.was_asked = village.may_be_alive(self) and bool(village.living)
        if not self.was_asked:
            return
        dead = [death.player for death in deaths]
        questions = {player: self._question(player, dead) for player in village.living}
        key, call = village.key(self.name), self.line("call")
        reply = yield from village.ask(
            Ask(key, list(questions.values()), call, Until.CLOCK, THINKING_SECONDS, secret=True)
        )
        for servant in filter(self._may_swap, village.living):
            for master in self.chosen(reply.to(questions[servant]) or Answer()):
                yield from self._swap(servant, master)

    def after_reveal(self) -> None:
        """Where cards are shown, a swap shows hers. Otherwise the table must always reckon with one."""
        village = self.village
        is_ruled_out = village.options["reveal"] == "role" and self not in village.buried_face_up
        if self.was_asked and not is_ruled_out:
            village.swap_days.append(village.night)
            village.must_reread = True

    def _may_swap(self, player: Player) -> bool:
        return self.is_held_by(player) and not player.lover

    def _question(self, player: Player, dead: list[Player]) -> Question:
        manner = Manner.ALONE if self._may_swap(player) else Manner.ASIDE
        pick = Pick(seats(dead), least=0)
        return Question(self.name, player.seat, self.line("ask"), [pick], manner, hidden=True)

    def _swap(self, servant: Player, master: Player) -> Script[None]:
        village, card = self.village, master.card
        is_face_up = master.seat in village.revealed and card.name != "actor"  # only his prop was shown
        servant.become(card, village.night + 1)
        servant.spent = master.spent & {PARDON} if is_face_up else set()
        master.role, master.beneath, master.side = self, None, Side.VILLAGE
        village.sheriff_resigns |= servant is village.sheriff and card.names_heir(servant)
        taken = card.line("one")
        village.remember(self.line("recap", servant=servant.seat, master=master.seat, card=taken), drama=5)
        yield village.note(servant, self.line("took", master=master.seat, card=taken))
        yield from village.each_role(lambda role: role.card_taken(servant))
        if is_face_up:
            village.revealed[servant.seat] = village.revealed.pop(master.seat)
            yield village.board()
            yield Say(self.line("face_up", player=servant.seat, card=taken), reveals=True)
