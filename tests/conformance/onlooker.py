"""Plays one of two twin games at a real table, and notes all that reaches the viewer."""

import random
from collections import deque
from operator import itemgetter

from narrator.questions import Manner
from narrator.refusal import Refusal
from narrator.script import Until
from narrator.table.protocol.feed import Feed
from tests.conformance.setups import lay
from tests.party import NAMES

STEP = 0.25


def stride(turn):
    """A long clock is got through quickly."""
    return max(2.5, turn.countdown.left // 4 if turn.countdown else 0)


def first_difference(one, other):
    return next(((a, b) for a, b in zip(one, other, strict=False) if a != b), (len(one), len(other)))


class Replayed(random.Random):
    """Draws what the twin drew."""

    def __init__(self, draws):
        super().__init__(0)
        self._draws = deque(draws.values())

    def sample(self, among, count):
        return self._draws.popleft() if self._draws else super().sample(among, count)


class Onlooker:
    def __init__(self, table, twins, twin, rng):
        self.table, self.twins, self.twin, self.rng = table, twins, twin, rng
        self.frames, self.errors, self.steps = [], [], []
        table.table.current.rng = Replayed(twin.draws)
        lay(table, twins.setup).start(*twin.deal.roles, spare=twin.deal.spare)
        viewer = twins.viewer
        self.token = table.table.store.host_key if viewer is None else table.tokens[NAMES[viewer]]
        self.feed = Feed(table.table)
        self.stream = self.feed.open(self.token)

    def watch(self):
        for number in range(len(self.twin.seen)):
            while not (self.table.key and self.table.table.narration.is_quiet):
                self.wait(STEP)
            self.steps.append((self.table.key, self.table.table.clock.now))
            if number + 1 < len(self.twin.seen):
                self.probe(number)
                self.answer(self.twin.replies[number])
        return {
            "views": [(at, frame.rstrip()) for at, frame in self.frames],
            "number": [at for at, _ in self.frames],
            "size": [len(frame) for _, frame in self.frames],
            "errors": self.errors,
            "speech": self.table.room.lines,
            "step lengths": self.steps,
        }

    def wait(self, seconds):
        self.table.table.tick(seconds)
        self.feed.publish()
        if frame := self.stream.next(timeout=0):
            self.frames.append((self.table.table.clock.now, self.anonymous(frame)))

    def anonymous(self, frame):
        """Ids and codes are random, and say nothing of the game."""
        table = self.table.table
        for each in (table.evening.journal, table.evening.code, *(guest.id for guest in table.players)):
            frame = frame.replace(each.encode(), b"#" * len(each))
        return frame

    def probe(self, number):
        """Try to answer each question that is open in either game."""
        asked = {key for twin in (self.twins.one, self.twins.other) for key in twin.replies[number].answers}
        for name in sorted({key.partition("@")[0] for key in asked}):
            ticket = f"{self.table.table.evening.journal}/0/{self.table.key}/{name}"
            try:
                self.table.send(self.token, "answer", question=ticket, picks={"targets": [99]})
            except Refusal as refusal:
                self.errors.append(str(refusal))

    def answer(self, reply):
        """Taps that the viewer may not know of come at moments that differ between the twins."""
        live = self.table.table.conductor
        turn, opened = live.asking, self.table.table.clock.now
        ask, viewer = turn.ask, self.twins.viewer
        pack = {each.name for each in ask.questions if each.seat == viewer and each.manner is Manner.TOGETHER}

        def moment(question):
            unseen = ask.secret and ask.until is Until.CLOCK and question.seat != viewer
            return opened + (self.rng.uniform(0, 4) if unseen and question.name not in pack else 0)

        due = sorted(
            ((moment(each), each) for each in ask.questions if reply.to(each) is not None), key=itemgetter(0)
        )
        while live.asking is turn:
            while due and due[0][0] <= self.table.table.clock.now and live.asking is turn:
                question = due.pop(0)[1]
                picks = {name: list(chosen) for name, chosen in reply.to(question).items()}
                self.table.tap(NAMES[question.seat], "answer", question=live.ticket(question), picks=picks)
            self.wait(STEP if ask.secret and self.table.table.clock.now < opened + 5 else stride(turn))
