"""An open ask: its clock, the calls of time, and what is picked but not yet confirmed."""

import math
from collections.abc import Sequence
from contextlib import suppress

from narrator.questions import Answer, Manner, Question
from narrator.refusal import Refusal
from narrator.script import Ask, Say, Until
from narrator.table.clock import Countdown
from narrator.table.narration import Narration
from narrator.table.play.floor import OpenFloor
from narrator.table.play.tally import SpokenTally
from narrator.table.storage.saved_game import SavedGame
from narrator.words import Line, Seat

SHORTEST_SECRET_STEP = 3
"""Even a prompt player gets time to lower the phone before the next call."""
SAVE_CLOCK_EVERY = 3
REMIND_AFTER = 0.4
PATIENCE_SECONDS = 60
FEW = 3
TIME_CALLS = {60: "time.one_minute", 30: "time.thirty_seconds", 5: "time.countdown"}


def duration(seconds: float) -> list[Line]:
    minutes, rest = divmod(math.ceil(seconds), 60)
    parts = [Line("time.minutes", count=minutes)] if minutes else []
    return parts + ([Line("time.seconds", count=rest)] if rest or not minutes else [])


class OpenAsk:
    def __init__(self, ask: Ask, saved: SavedGame, narration: Narration, passes: int) -> None:
        """`passes` is how many players must use the busiest phone, one after another."""
        clock = narration.clock
        self.ask = ask
        self.drafts: dict[str, Answer] = {}
        self.tally: SpokenTally | None = None
        self.floor = OpenFloor(ask.floor, narration) if ask.floor else None
        self.countdown: Countdown | None = None
        if ask.seconds is not None:
            self.countdown = Countdown(
                clock,
                ask.seconds * (passes if ask.until is Until.CLOCK else 1),
                saved.clocks.get(ask.clock or ask.key),
            )
        self._saved_game = saved
        self._narration = narration
        self._is_called = False
        self._least = Countdown(clock, SHORTEST_SECRET_STEP if ask.secret else 0)
        self._patience: Countdown | None = Countdown(clock, PATIENCE_SECONDS)
        self._calls: dict[float, Line] = {}
        self._saved_at = 0.0
        self.save_clock()
        self._plan_calls()

    @property
    def is_over(self) -> bool:
        if self.tally:
            return self.tally.is_settled
        if self.floor and self.floor.against:
            return self.floor.is_seconded
        if self.countdown and self.countdown.is_up:
            return True
        return self._least.is_up and self.ask.is_answered(self.confirmed)

    @property
    def awaited(self) -> set[Seat]:
        """Whom the table is waiting for, where it may know."""
        if self.ask.secret or self.tally or self.ask.until is not Until.ALL:
            return set()
        return {question.seat for question in self._unanswered()}

    @property
    def awaits_agreement(self) -> bool:
        return self.ask.until is Until.ALL and not self.ask.is_answered(self.confirmed)

    @property
    def can_close(self) -> bool:
        """Whether the host may go on without the missing. Some choices must be waited for."""
        compulsory = any(each.parcel or any(pick.least for pick in each.picks) for each in self._unanswered())
        return bool(self.awaited) and not self.ask.skippable and bool(self.ask.if_missing or not compulsory)

    @property
    def open_questions(self) -> Sequence[Question]:
        """None is open to closed eyes, which could only tap it blindly."""
        is_blind = self._saved_game.board.eyes_closed and not self._is_called
        return () if self.tally or is_blind else self.ask.questions

    @property
    def ticked(self) -> dict[str, Answer]:
        """What each phone shows as chosen."""
        return self._saved_game.answers | self.drafts

    @property
    def confirmed(self) -> dict[str, Answer]:
        """The answers that nobody has since begun to change."""
        return {
            key: each for key, each in self._saved_game.answers.items() if self.drafts.get(key, each) == each
        }

    @property
    def standing(self) -> dict[str, Answer]:
        """What would count if the ask ended now: whatever is ticked, if it makes a whole answer."""
        answers = dict(self._saved_game.answers)
        for question in self.ask.questions if self.ask.until is not Until.FIRST else ():
            draft = self.drafts.get(question.id, Answer())
            if any(draft.values()) or (draft and question.id in answers):
                with suppress(Refusal):
                    answers[question.id] = question.check(draft)
        return answers

    def is_changeable(self, question: Question) -> bool:
        """While a pack's list may be open to change, so is everyone's, or a glance would find the pack."""
        is_timed_secret = self.ask.secret and self.ask.until is Until.CLOCK
        return question.manner is Manner.TOGETHER or (is_timed_secret and question.has_choices)

    def is_waiting_for(self, seat: Seat) -> bool:
        return not self.tally and any(question.seat == seat for question in self._unanswered())

    def question_for(self, seat: Seat) -> Question | None:
        """A seat with several questions gets them one after another, the pack's last: it stays open."""
        own = [question for question in self.open_questions if question.seat == seat]
        own.sort(key=lambda question: question.manner is Manner.TOGETHER)
        return next(
            (question for question in own if question.id not in self._saved_game.answers),
            own[-1] if own else None,
        )

    def wait_for_narrator(self) -> None:
        self._is_called = False

    def announce_time(self) -> None:
        if self.ask.calls_time and self.countdown:
            self._narration.say(Say(Line("time.given", time=duration(self.countdown.left))), fleeting=True)

    def answer(self, question: Question, answer: Answer) -> None:
        if self.ask.until is Until.FIRST and self._saved_game.answers.keys() - {question.id}:
            raise Refusal(Line("refused.quicker"))
        self._saved_game.answer(self.ask, question, answer)
        self.drafts.pop(question.id, None)

    def draft(self, question: Question, answer: Answer) -> None:
        """A tick that trails a final answer is dropped, since its phone has no way left to confirm it."""
        is_open = question.id not in self._saved_game.answers or self.is_changeable(question)
        if is_open and not (question.parcel or question.tucked):
            self.drafts[question.id] = answer

    def count_what_is_ticked(self) -> None:
        standing = self.standing
        for question in self.ask.questions:
            if question.id in standing:
                self.answer(question, standing[question.id])

    def extend(self, seconds: float) -> None:
        if self.countdown:
            self.countdown.extend(seconds)
            self.save_clock()
            self._plan_calls()

    def save_clock(self) -> None:
        left = self.countdown.left if self.countdown else None
        self._saved_game.note_clock(self.ask, left)
        self._saved_at = left or 0

    def tick(self, paused: bool) -> None:
        self._is_called = self._is_called or self._narration.is_quiet
        running = self._is_called and not paused and not (self.floor and self.floor.against)
        self._least.run(running)
        if not self.countdown:
            self._name_the_missing(running)
            return
        left = self.countdown.run(running).left
        if due := [at for at in self._calls if left <= at]:
            self._narration.say(Say(self._calls[min(due)]), fleeting=True)
            self._calls = {at: line for at, line in self._calls.items() if at not in due}
        if running and self._saved_at - left >= SAVE_CLOCK_EVERY:
            self.save_clock()

    def _name_the_missing(self, running: bool) -> None:
        """A choice with no clock is waited for. When only a few hold it up, the narrator says who, once."""
        if self._patience and self._patience.run(running and 0 < len(self.awaited) <= FEW).is_up:
            self._patience = None
            self._narration.say(Say(Line("time.waiting_for", players=sorted(self.awaited))), fleeting=True)

    def _unanswered(self) -> list[Question]:
        return [
            each
            for each in self.ask.questions
            if each.id not in self._saved_game.answers and not each.optional
        ]

    def _plan_calls(self) -> None:
        if not self.countdown:
            return
        calls: dict[float, Line] = {at: Line(key) for at, key in TIME_CALLS.items() if self.ask.calls_time}
        if self.ask.reminder:
            calls[self.countdown.total * (1 - REMIND_AFTER)] = self.ask.reminder
        # A call on the heels of the time given would only repeat it.
        self._calls = {at: line for at, line in calls.items() if self.countdown.left > at * 1.2}
