"""An onlooker at a table where things keep coming between a question and its answers."""

import random

from narrator.script import Until
from tests.conformance.onlooker import STEP, Onlooker
from tests.party import NAMES


class Meddler(Onlooker):
    """Interrupts either twin at the same steps, in the same ways."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.whims = random.Random(len(self.twin.seen))
        self.met = set()
        """The kinds of interruption that really happened."""
        self.dawdles = False

    def answer(self, reply):
        self.whims.choice([self.pause, self.offer_undo, self.lose_the_voice])()
        self.await_the_question()
        self.dawdles = self.whims.random() < 0.3
        if reply.left is not None:
            self.remove(NAMES[reply.left])
        elif reply.way_out == "open_eyes":
            self.lose_the_voice(for_long=True)
        elif reply.way_out:
            self.press("vote" if reply.way_out == "end_talk" else reply.way_out)
        else:
            super().answer(reply)

    def tap(self, question, picks, *, unseen):
        """A pick that is never confirmed counts when the clock runs out."""
        ask = self.table.table.conductor.asking.ask
        forgets = self.rng.random() < 0.5 if unseen else self.dawdles
        is_draft = forgets and ask.seconds and ask.until is not Until.FIRST
        if is_draft and any(picks.values()):
            self.met.add("draft")
        super().tap(question, picks, unseen=unseen, do="draft" if is_draft else "answer")

    def bide(self, turn, opened):
        super().bide(turn, opened)
        if self.table.table.conductor.asking is turn and turn.ask.if_missing and not turn.countdown:
            self.press("close")

    def press(self, control, **fields):
        self.table.host(control, **fields)
        self.met.add(control)
        self.wait(STEP)

    def pause(self):
        """Everyone tries each tucked button. The spy must fare like a bluffer."""
        self.press("pause")
        for question in self.table.table.conductor.asking.ask.questions:
            for pick in (each for each in question.picks if question.tucked and each.choices):
                ticket = self.table.table.conductor.ticket(question)
                self.attempt(self.table.tokens[NAMES[question.seat]], ticket, {pick.name: pick.choices[:1]})
                self.wait(STEP)
        self.press("resume")

    def offer_undo(self):
        if "undo" in self.table.screen()["controls"]:
            self.press("undo")
            self.press("confirm_undo", yes=False)

    def lose_the_voice(self, *, for_long=False):
        if self.table.public()["eyes_closed"]:
            self.table.room.can_speak = False
            self.wait(STEP)
            assert self.table.paused
            self.met.add("open_eyes" if for_long else "lost voice")
            self.table.room.can_speak = not for_long
            self.press("resume")
            self.table.room.can_speak = True

    def remove(self, name):
        self.press("pause")
        self.press("remove", guest=self.table.guest(name))
        self.press("resume")
