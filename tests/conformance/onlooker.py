"""Plays one of two twin games at a real table, and notes all that reaches the viewer."""

import random
from collections import deque
from operator import itemgetter

from narrator.questions import Manner
from narrator.refusal import Refusal
from narrator.script import Until
from narrator.table.protocol import answers, commands, spoken
from narrator.table.protocol.feed import Feed
from tests.conformance.setups import lay
from tests.party import NAMES

STEP = 0.25


def first_difference(one, other):
    """Followed into nested lists, and cut down to the words around it."""
    if type(one) is not type(other) or not isinstance(one, list | tuple | str | bytes):
        return one, other
    pairs = enumerate(zip(one, other, strict=False))
    at = next((place for place, (a, b) in pairs if a != b), None)
    if at is None:
        return len(one), len(other)
    if isinstance(one, str | bytes):
        return tuple(each[max(at - 80, 0) : at + 80] for each in (one, other))
    return at, first_difference(one[at], other[at])


def ways_of_telling_apart(one, other):
    return [(way, first_difference(one[way], other[way])) for way in one if one[way] != other[way]]


def anonymous(table, frame):
    """Ids and codes are random, and say nothing of the game."""
    for each in (
        table.evening.journal,
        table.evening.code,
        *(guest.id for guest in table.evening.guests.everyone),
    ):
        frame = frame.replace(each.encode(), b"#" * len(each))
    return frame


def questions(game):
    topics = [commands.HeardQuestion(topic) for topic in answers.TOPICS if topic != "role"]
    return [*(commands.HeardQuestion("role", role) for role in game.role_titles()), *topics]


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
        self.frames, self.errors, self.steps, self.answers = [], [], [], []
        self.line_times = []
        self.questions = questions(twins.setup.game)
        table.table.current.rng = Replayed(twin.draws)
        deal = twin.deal
        lay(table, twins.setup).start(*deal.roles, spare=deal.spare, props=deal.props, groups=deal.groups)
        viewer = twins.viewer
        self.token = table.table.store.host_key if viewer is None else table.tokens[NAMES[viewer]]
        self.feed = Feed(table.table)
        self.stream = self.feed.open(self.token)

    def watch(self):
        for number in range(len(self.twin.seen)):
            self.await_the_question()
            self.steps.append((self.table.key, self.table.table.clock.now))
            self.enquire()
            if number + 1 < len(self.twin.seen):
                self.probe(number)
                self.answer(self.twin.replies[number])
        return {
            "views": [(at, frame.rstrip()) for at, frame in self.frames],
            "number": [at for at, _ in self.frames],
            "size": [len(frame) for _, frame in self.frames],
            "errors": self.errors,
            "speech": self.table.room.lines,
            "pauses": self.line_times,
            "answers": self.answers,
            "step lengths": self.steps,
        }

    def await_the_question(self):
        while not (self.table.key and self.table.table.narration.is_quiet):
            self.wait(STEP)

    def enquire(self):
        """Put every question aloud."""
        table = self.table.table
        for question in self.questions:
            spoken.hear(table, question)
            self.answers.append((self.table.key, question, table.conversation.last_reply))
            assert table.conversation.last_reply, (self.table.key, question)
        self.wait(0)
        self.await_the_question()

    def wait(self, seconds):
        self.table.table.tick(seconds)
        self.line_times += [self.table.table.clock.now] * (len(self.table.room.lines) - len(self.line_times))
        self.feed.publish()
        if frame := self.stream.next(timeout=0):
            self.frames.append((self.table.table.clock.now, anonymous(self.table.table, frame)))

    def probe(self, number):
        """Try to answer each question that is open in either game."""
        asked = {key for twin in (self.twins.one, self.twins.other) for key in twin.replies[number].answers}
        for name in sorted({key.partition("@")[0] for key in asked}):
            ticket = f"{self.table.table.evening.journal}/0/{self.table.key}/{name}"
            self.attempt(self.token, ticket, {"targets": [99]})

    def attempt(self, token, ticket, picks):
        try:
            self.table.send(token, "answer", question=ticket, picks=picks)
        except Refusal as refusal:
            self.errors.append(str(refusal))

    def tap(self, question, picks, *, unseen, do="answer"):
        ticket = self.table.table.conductor.ticket(question)
        self.table.tap(NAMES[question.seat], do, question=ticket, picks=picks)

    def answer(self, reply):
        """Taps that the viewer may not know of come at moments that differ between the twins."""
        live = self.table.table.conductor
        turn, opened = live.asking, self.table.table.clock.now
        ask, viewer = turn.ask, self.twins.viewer
        if reply.accusation:
            self.accuse(*reply.accusation)
        pack = {each.name for each in ask.questions if each.seat == viewer and each.manner is Manner.TOGETHER}

        def is_unseen(question):
            is_fixed = ask.secret and ask.until is Until.CLOCK
            return is_fixed and question.seat != viewer and question.name not in pack

        def moment(question):
            return opened + (self.rng.uniform(0, 4) if is_unseen(question) else 0)

        due = sorted(
            ((moment(each), each) for each in ask.questions if reply.to(each) is not None), key=itemgetter(0)
        )
        while live.asking is turn:
            while due and due[0][0] <= self.table.table.clock.now and live.asking is turn:
                question = due.pop(0)[1]
                picks = {name: list(chosen) for name, chosen in reply.to(question).items()}
                self.tap(question, picks, unseen=is_unseen(question))
            self.bide(turn, opened)

    def accuse(self, by, against):
        """First the table says aloud every accusation that this player could make, their lover's too."""
        table = self.table.table
        for seat in range(len(table.players)):
            spoken.hear(table, commands.HeardAccusation(by + 1, seat + 1))
            self.await_the_question()
            self.table.host("second", yes=False)
        self.table.tap(NAMES[by], "accuse", by=by, against=against)
        self.wait(STEP)
        self.table.tap(
            NAMES[next(filter(table.current.floor.may_second, table.current.floor.floor.present))],
            "second",
            yes=True,
        )

    def bide(self, turn, opened):
        """Look closely while secret taps may come, and get through a long clock quickly."""
        if turn.ask.secret and self.table.table.clock.now < opened + 5:
            self.wait(STEP)
        else:
            self.wait(max(2.5, turn.countdown.left // 4 if turn.countdown else 0))
