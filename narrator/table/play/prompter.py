"""With a human narrator the laptop only prompts: it holds each line and each night step until they go on."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from narrator.board import Board
from narrator.game import VOTING
from narrator.questions import Manner, Question, as_one, with_its_like
from narrator.refusal import Refusal
from narrator.script import Ask, Say, Until
from narrator.table.play.conductor import Company, Conductor
from narrator.table.play.open_ask import OpenAsk
from narrator.table.storage.saved_game import in_force
from narrator.words import Line

LINES_BEFORE_A_CALL = 2
"""So few stand above the call itself, and need no tap of their own."""
SECONDS_AFTER_STEPPING_BACK = 30


class Prompter(Conductor):
    _passages_read = 0
    _entered: tuple[list[Question], ...] = ()
    """What the narrator has answered in the open ask, in order."""
    _again: Sequence[Question] = ()

    @property
    def moment(self) -> tuple[object, ...]:
        return *super().moment, self._passages_read

    @property
    def passage(self) -> list[Say]:
        """What to read out next. The screens catch up afterwards, so that they spoil none of it."""
        if not self._narration.is_muted:
            return []
        lines: list[Say] = []
        has_news = False
        for cue in self.saved.cues:
            if isinstance(cue, Board) and lines:
                return lines
            has_news |= isinstance(cue, Board)
            lines += [cue] if isinstance(cue, Say) and self._is_wanted(cue) else []
        ask = self.saved.stepper.ask
        return [] if ask and ask.secret and not has_news and len(lines) <= LINES_BEFORE_A_CALL else lines

    @property
    def asked(self) -> list[Question]:
        """Those that the narrator puts now, as one. What only keeps idle phones busy is left out."""
        if not (asking := self.asking):
            return []
        real = [
            _as_claim(each)
            for each in asking.open_questions
            if each.has_choices and not (each.optional or (asking.ask.secret and each.manner is Manner.ASIDE))
        ]
        first = next(
            (each for each in real if each in self._again or each.id not in self.saved.answers), None
        )
        return with_its_like(first, real) if first else []

    @property
    def notes(self) -> list[Question]:
        """What players are to learn in secret."""
        questions = self.asking.open_questions if self.asking and self.asking.ask.secret else ()
        return [each for each in questions if not each.has_choices]

    @property
    def can_go_on(self) -> bool:
        if not (asking := self.asking):
            return bool(self.passage)
        is_being_called = bool(asking.ask.questions) and not asking.open_questions
        return not (asking.tally or is_being_called or self.asked)

    def enter(self, ticket: str, picks: Mapping[str, Sequence[object]]) -> None:
        """Take what the players pointed at."""
        if not self.asking or not (asked := self.asked) or ticket != self.ticket_for_seat(asked[0]):
            raise Refusal(Line("refused.question_closed"))
        answer = as_one(asked).check(picks)
        for question in asked:
            self.asking.answer(question, question.check(question.part_of(answer)))
        self._entered, self._again = (*self._entered, asked), ()
        if self.asking.ask.secret and not (self.asked or self.notes or self._pause.is_on):
            self.close()

    def go_on(self) -> None:
        if self.asking:
            self.close()
            return
        for _ in self.passage:
            super()._move_on()
            self._narration.tick(paused=False)
        self._narration.change_subject()
        self._passages_read += 1

    def step_back(self) -> bool:
        """Put the last question again. Returns whether the game must be read afresh from its journal."""
        if self.asking and self._entered:
            self._entered, self._again = self._entered[:-1], self._entered[-1]
            return False
        entries = in_force(self.saved.journal.entries())
        closed = [each.key for each in entries if each.kind == "close" and each.value["left"] is None]
        if not closed:  # whoever has left stays gone
            raise Refusal(Line("cannot.undo"))
        self.saved.journal.append("undo", closed[-1])
        return True

    def settle_in(self, were_eyes_closed: bool) -> None:
        """After a step back."""
        if not were_eyes_closed:
            self.pick_up()
        if self.asking and (clock := self.asking.countdown):
            self.asking.extend(max(0, SECONDS_AFTER_STEPPING_BACK - clock.left))

    def pick_up(self) -> None:
        if self.saved.board.eyes_closed:
            self._narration.fall_silent()
            self._narration.say(Say(Line("close_eyes")))
            if self.asking and self.saved.last_prompt:
                self._narration.say(Say(self.saved.last_prompt))

    def _open(self, ask: Ask, company: Company) -> OpenAsk:
        """No clock runs for a secret, and no tap ends it but the narrator's."""
        self._entered = self._again = ()
        if ask.secret or ask.reading:
            until = Until.CLOCK if ask.until is Until.ALL else ask.until
            ask = replace(ask, until=until, seconds=None, reminder=None)
        return super()._open(ask, company)

    def _counter(self, ask: Ask, company: Company) -> Line | None:
        by_phone = self.saved.game.options.get(VOTING.name) == "phone" and company.all_have_phones
        return None if by_phone or self.saved.answers else Line("human.name")

    def _move_on(self) -> None:
        if not self.passage:
            super()._move_on()


def _as_claim(question: Question) -> Question:
    """Where each may only choose themselves, as for a vest, one list of names does for all."""
    is_own_name = [(list(pick.choices), pick.least) for pick in question.picks] == [([question.seat], 0)]
    return replace(question, manner=Manner.CLAIM) if is_own_name else question
