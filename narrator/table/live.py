"""Conducts one game in real time: says its lines, opens its asks and closes them."""

import random
from collections import deque
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from narrator.questions import Answer, Question
from narrator.refusal import Refusal
from narrator.script import RECAP, Ask, Outcome, Reply, Say
from narrator.table.bots import BotPlayers
from narrator.table.clock import Clock
from narrator.table.match import Match
from narrator.table.narration import Narration
from narrator.table.tally import SpokenTally
from narrator.table.turn import Turn
from narrator.words import Line, Seat

STORY_LINES = 40
SETTLING_SECONDS = 4
MOST_VOTERS_ALOUD = 12


@dataclass(frozen=True)
class Company:
    """Who is at the table just now, as far as it changes how a game is conducted."""

    bots: Collection[Seat]
    gone: Collection[Seat]
    host: Seat | None
    can_hear: bool
    most_on_a_phone: int


class Live:
    def __init__(
        self,
        match: Match,
        narration: Narration,
        clock: Clock,
        company: Callable[[], Company],
        rng: random.Random,
    ) -> None:
        self.match = match
        self.turn: Turn | None = None
        self.story: deque[str] = deque(maxlen=STORY_LINES)
        self.skipped: set[str] = set()
        """The speeches that are not to be given."""
        self.holding: set[str] = set()
        """The guests who have a shared phone in their hands."""
        self.misses = 0
        """Counts that had to be asked for again."""
        self._narration = narration
        self._clock = clock
        self._company = company
        self._rng = rng
        self._bots: BotPlayers | None = None
        self._accepted: dict[tuple[Seat, str], Answer] = {}
        self._prepared = False

    @property
    def outcome(self) -> Outcome | None:
        """Known to the table only once it has been told."""
        return self.match.run.outcome if self.match.is_over else None

    @property
    def speech(self) -> str | None:
        """The speech that is being given."""
        return self._narration.current.speech if self._narration.current else None

    def ticket(self, question: Question) -> str:
        """Names a question on a phone, so that a late tap cannot land on a later one."""
        ask = self.match.run.ask
        return f"{self.match.journal.path.stem}/{self.match.undos}/{ask and ask.key}/{question.name}"

    def tick(self, paused: bool) -> None:
        """Do all that is due now, so that an extra tick, such as a tap brings, changes no timing."""
        moment = None
        while moment != (moment := (self.turn, self._narration.current, len(self.match.cues))):
            self._narration.tick(paused)
            if self.turn:
                self._attend(self.turn, paused)
            if not self.turn and not paused and self._narration.is_quiet:
                self._move_on()
                self._narration.tick(paused)

    def answer(self, seat: Seat, ticket: str, picks: Mapping[str, Sequence[object]], *, draft: bool) -> None:
        turn = self.turn
        asked = turn.ask.questions if turn and not turn.tally else ()
        question = next((each for each in asked if each.seat == seat and self.ticket(each) == ticket), None)
        if not turn or not question:
            if draft or _repeats(self._accepted.get((seat, ticket)), picks):
                return  # a double tap
            raise Refusal("That question is not open any more.")
        answer = question.check(picks, draft=draft)
        if draft:
            turn.drafts[question.id] = answer
        elif not question.is_bluffed(answer):
            turn.answer(question, answer)
            self._accepted[seat, ticket] = answer

    def close(self, left: Seat | None = None) -> None:
        if not (turn := self.turn):
            return
        turn.confirm_pack_drafts()
        if turn.ask.clock:
            turn.save_clock()
        if left is not None:
            reply = Reply(left=left)
        else:
            reply = Reply(counts=turn.tally.counts) if turn.tally else Reply(self.match.answers)
        self.misses += turn.tally.misses if turn.tally else 0
        self.turn, self._prepared, self.holding = None, False, set()
        self._narration.change_subject()
        self.match.close(turn.ask, reply)

    def pick_up(self) -> None:
        """After a pause in the dark, eyes are open. Have them closed, and make the last call again."""
        if not self.match.board.eyes_closed:
            return
        if self.turn:
            self.turn.wait_for_narrator()
            if self.match.last_prompt and not self._narration.has_lines_waiting:
                self._narration.say(Say(self.match.last_prompt))
        self._narration.say_first(Say(Line("close_eyes"), seconds=SETTLING_SECONDS))

    def hand_out_ballots(self) -> None:
        if self.turn and self.turn.tally:
            self.misses += self.turn.tally.misses
            self.turn.tally = None
            self._narration.fall_silent()
            self._narration.say(Say(Line("ballots.instead")))

    def open_ask(self) -> None:
        """Open the next ask, unless something is still to be said before it."""
        if self.turn or self.match.cues or not (ask := self.match.run.ask):
            return
        company = self._company()
        self.turn = turn = Turn(ask, self.match, self._narration, self._clock, company.most_on_a_phone)
        if leaving := set(company.gone) - self.match.left:
            self.close(left=min(leaving))
            return
        self._bots = BotPlayers(turn, self.match.game, company.bots, self._clock.now, self._rng)
        self._restore_answers(turn)
        if ask.prompt:
            self.story.append(self._narration.say(Say(ask.prompt)))
        turn.announce_time()
        if ask.tally and (counter := self._counter(ask, company)):
            turn.tally = SpokenTally(ask.tally, counter, self._narration, self._clock)
        elif ask.tally:
            self._narration.say(Say(Line("ballots.open"), sound="vote"))

    def _attend(self, turn: Turn, paused: bool) -> None:
        company = self._company()
        turn.tick(paused)
        if turn.tally:
            turn.tally.tick(paused, company.can_hear)
            if turn.tally.given_up:
                self.hand_out_ballots()
        if paused:
            return
        if self._bots and not turn.tally and not turn.is_over:
            self._bots.tick(self._clock.now)
        leaving = set(company.gone) - self.match.left
        if turn.tally:  # a count is not begun again for someone who has no part in it
            involved = {question.seat for question in turn.ask.questions}
            leaving = {seat for seat in leaving if seat in involved or seat not in self.match.board.out}
        if leaving:
            self.close(left=min(leaving))
        elif turn.is_over:
            self.close()

    def _move_on(self) -> None:
        if not self._prepared:
            self._prepare_lines()
        while say := self.match.next_line():
            if say.speech == RECAP:
                self.match.finish()
            if say.speech not in self.skipped:
                caption = self._narration.say(say)
                self.story.extend([] if say.speech else [caption])
                return
        if self.match.run.outcome:
            self.match.finish()
        self.open_ask()

    def _prepare_lines(self) -> None:
        ask = self.match.run.ask
        lines = [
            cue.line for cue in self.match.cues if isinstance(cue, Say) and cue.speech not in self.skipped
        ]
        self._narration.prepare(lines + ([ask.prompt] if ask and ask.prompt else []))
        self._prepared = True

    def _restore_answers(self, turn: Turn) -> None:
        """When an ask is put again because someone left, the others need not answer twice."""
        for question in turn.ask.questions:
            answer = self.match.carried.get((turn.ask.key.partition("#")[0], question.id))
            if answer is not None and question.id not in self.match.answers:
                with suppress(Refusal):
                    turn.answer(question, question.check(answer))

    def _counter(self, ask: Ask, company: Company) -> Seat | None:
        """Who says the count aloud, or `None` where the vote is by phone."""
        voters = [question.seat for question in ask.questions if not question.optional]
        people = [seat for seat in voters if seat not in company.bots]
        suits = company.can_hear and people == voters and len(voters) <= MOST_VOTERS_ALOUD
        aloud = {"voice": True, "auto": suits}.get(self.match.game.options.get("voting", ""), False)
        if not aloud or not people or self.match.answers:
            return None
        return company.host if company.host in people else people[0]


def _repeats(answer: Answer | None, picks: Mapping[str, Sequence[object]]) -> bool:
    return answer is not None and all(set(answer[name]) == set(picks.get(name, ())) for name in answer)
