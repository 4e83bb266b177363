"""Conducts one game in real time: says its lines, opens its asks and closes them."""

import random
from collections import deque
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from narrator.game import Game
from narrator.questions import Answer, Question
from narrator.refusal import Refusal
from narrator.script import RECAP, Ask, Outcome, Reply, Say, Until, WayOut
from narrator.table.narration import Narration, Take
from narrator.table.play.bots import BotPlayers
from narrator.table.play.middle import MiddleScreen
from narrator.table.play.open_ask import OpenAsk
from narrator.table.play.pause import Pause
from narrator.table.play.tally import SpokenTally, Stage, Verdict
from narrator.table.storage.saved_game import CountSheet, SavedGame
from narrator.words import Line, Seat

STORY_LINES = 40
MOST_VOTERS_ALOUD = 12


@dataclass(frozen=True)
class Company:
    """Who is at the table just now, as far as it changes how a game is conducted."""

    bots: Collection[Seat]
    gone: Collection[Seat]
    host: Seat | None
    can_hear: bool
    mid_phrase: bool
    can_speak: bool
    most_on_a_phone: int
    at_the_middle: Collection[Seat]
    all_have_phones: bool


class Conductor:
    def __init__(
        self,
        saved: SavedGame,
        narration: Narration,
        pause: Pause,
        company: Callable[[], Company],
        rng: random.Random,
    ) -> None:
        self.saved = saved
        self.asking: OpenAsk | None = None
        self.story: deque[Take] = deque(maxlen=STORY_LINES)
        self.skipped: set[str] = set()
        """The speeches that are not to be given."""
        self.known: set[str] = set()
        """The lessons that everyone has had already."""
        self.holding: set[str] = set()
        """The guests who have a shared phone in their hands."""
        self.middle = MiddleScreen(saved, narration, lambda: company().at_the_middle)
        self.misses = 0
        """Counts that had to be asked for again."""
        self.indispensable = _indispensable(saved.game)
        """Whom the game cannot lose. Noted as an ask opens, since the rules run ahead of the voice."""
        self._narration = narration
        self._clock = narration.clock
        self._pause = pause
        self._company = company
        self._rng = rng
        self._bots: BotPlayers | None = None
        self._accepted: dict[tuple[Seat, str], Answer] = {}
        self._verdict: Verdict | None = None
        """A result that was called out before its vote had opened."""
        self._prepared = False
        self._does_without_a_voice = False

    @property
    def outcome(self) -> Outcome | None:
        """Known to the table only once it has been told."""
        return self.saved.stepper.outcome if self.saved.is_over else None

    @property
    def speech(self) -> str | None:
        """The speech that is being given."""
        return self._narration.current.speech if self._narration.current else None

    @property
    def lacks_a_voice(self) -> bool:
        is_needed = self.saved.board.eyes_closed and not self._does_without_a_voice
        return is_needed and not self.outcome and not self._company().can_speak

    @property
    def leaving(self) -> set[Seat]:
        """Removed by the host, and not yet by the rules."""
        return set(self._company().gone) - self.saved.left

    @property
    def moment(self) -> tuple[object, ...]:
        """Public facts that change whenever a button could come to mean something else."""
        tally = self.asking and self.asking.tally
        read_back = (
            tally and tally.stage is not Stage.COUNTING and (list(tally.counts.items()), tally.uncounted)
        )
        accusation = self.asking and self.asking.floor and self.asking.floor.accusation
        return self.saved.undos, self.saved.closes, bool(self.asking), self.speech, read_back, accusation

    def ticket(self, question: Question) -> str:
        """Names a question on a phone, so that a late tap cannot land on a later one."""
        ask = self.saved.stepper.ask
        return f"{self.saved.name}/{self.saved.undos}/{ask and ask.key}/{question.name}"

    def ticket_for_seat(self, question: Question) -> str:
        """On a screen that several use, so that a late tap cannot land on the next player's question."""
        return f"{self.ticket(question)}@{int(question.seat)}"

    def tick(self) -> None:
        """Do all that is due now, so that an extra tick, such as a tap brings, changes no timing."""
        paused, progress = self._pause.is_on, None
        self._does_without_a_voice &= self.saved.board.eyes_closed
        while progress != (progress := (self.asking, self._narration.current, len(self.saved.cues))):
            self._narration.tick(paused, self.saved.board.eyes_closed)
            if self.asking:
                self._attend(self.asking, paused)
            if not self.asking and not paused and self._narration.is_quiet:
                self._move_on()
                self._narration.tick(paused, self.saved.board.eyes_closed)

    def answer(self, seat: Seat, ticket: str, picks: Mapping[str, Sequence[object]], *, draft: bool) -> None:
        asking = self.asking
        asked = asking.open_questions if asking else ()
        question = next((each for each in asked if each.seat == seat and self.ticket(each) == ticket), None)
        if not asking or not question:
            if draft or _repeats(self._accepted.get((seat, ticket)), picks):
                return  # a double tap
            raise Refusal(Line("refused.question_closed"))
        if self._pause.is_on and asking.ask.until is Until.FIRST and not draft:
            raise Refusal(Line("refused.paused"))  # a bluff too, or the refusal would tell them apart
        answer = question.check(picks, draft=draft)
        if draft:
            asking.draft(question, answer)
        elif not question.is_bluffed(answer):
            asking.answer(question, answer)
            self._accepted[seat, ticket] = answer

    def close(self, left: Seat | None = None, way_out: WayOut | None = None) -> None:
        if not (asking := self.asking):
            return
        if left is None:
            asking.count_what_is_ticked()
        if asking.ask.clock:
            asking.save_clock()
        if left is not None or way_out:
            reply = Reply(left=left, way_out=way_out)
        elif asking.tally:
            reply = Reply(counts=asking.tally.counts, uncounted=asking.tally.uncounted)
        elif asking.floor and asking.floor.is_seconded:
            reply = Reply(self.saved.answers, accusation=asking.floor.accusation)
        else:
            reply = Reply(self.saved.answers)
        self.misses += asking.tally.misses if asking.tally else 0
        self.asking, self._prepared, self.holding = None, False, set()
        self.middle.end()
        self._narration.change_subject()
        self.saved.close(asking.ask, reply)

    def skip(self, verdict: Verdict | None = None, *, to_the_vote: bool = False) -> None:
        """Cut a speech or a discussion short. A show of hands that comes next begins with the `verdict`."""
        if self.speech:
            self.skipped.add(self.speech)
        if self.asking and self.asking.ask.skippable:
            ends_a_round = to_the_vote and "end_talk" in self.asking.ask.ways_out
            self.close(way_out="end_talk" if ends_a_round else None)
        self._verdict = verdict
        self._narration.fall_silent()

    def pick_up(self) -> None:
        """After a pause in the dark, eyes are open. Have them closed, and make the last call again."""
        if not self.saved.board.eyes_closed:
            return
        if self.lacks_a_voice:
            self._do_without_a_voice()
            return
        if self.asking:
            self.asking.wait_for_narrator()
            if (call := self.middle.prompt(self.saved.last_prompt)) and not self._narration.has_lines_waiting:
                self._narration.say(Say(call))
        self._narration.say_first(Say(Line("close_eyes")))

    def hand_out_ballots(self) -> None:
        if self.asking and self.asking.tally:
            self.misses += self.asking.tally.misses
            self.asking.tally = None
            self.saved.note_count(self.asking.ask, CountSheet())
            self._narration.fall_silent()
            self._narration.say(Say(Line("ballots.instead")))

    def put_ask(self) -> None:
        """Open the next ask, unless something is still to be said before it."""
        if self.asking or self.saved.cues or not (ask := self.saved.stepper.ask):
            return
        company = self._company()
        verdict, self._verdict = self._verdict, None
        self.asking = asking = self._open(ask, company)
        self.holding = set()
        self.indispensable = _indispensable(self.saved.game)
        if self.leaving:
            self.close(left=min(self.leaving))
            return
        self._bots = BotPlayers(asking, self.saved.game, company.bots, self._clock.now, self._rng)
        self._restore_answers(asking)
        self.middle.begin(asking, set(self.saved.game.seats) - {*company.bots, *company.gone})
        if prompt := self.middle.prompt(ask.prompt):
            self.story.append(self._narration.say(Say(prompt)))
        asking.announce_time()
        if ask.tally and (counter := self._counter(ask, company)):
            asking.tally = SpokenTally(ask.tally, counter, self._narration, self.saved.sheet)
            if verdict:
                asking.tally.hear_verdict(verdict)
        elif ask.tally:
            self._narration.say(Say(Line("ballots.open"), sound="vote"))

    def _open(self, ask: Ask, company: Company) -> OpenAsk:
        return OpenAsk(ask, self.saved, self._narration, company.most_on_a_phone)

    def _do_without_a_voice(self) -> None:
        """Go on with open eyes where the rules can, and otherwise by captions where they allow that."""
        game, ask = self.saved.game, self.saved.stepper.ask
        if game.needs_voice(game.options):
            raise Refusal(Line("notice.voice_needed"))
        self._does_without_a_voice = True
        if ask and "open_eyes" in ask.ways_out:
            self.saved.pass_over_cues()
            self.asking = self.asking or OpenAsk(ask, self.saved, self._narration, passes=1)
            self._narration.fall_silent()
            self.close(way_out="open_eyes")

    def _attend(self, asking: OpenAsk, paused: bool) -> None:
        asking.tick(paused)
        self.middle.tick(paused)
        if asking.floor and asking.floor.against:
            asking.floor.tick(paused, self._company().mid_phrase)
        if asking.tally:
            company = self._company()
            asking.tally.tick(paused, company.can_hear, company.mid_phrase)
            self.saved.note_count(asking.ask, asking.tally.sheet)
            if asking.tally.given_up:
                self.hand_out_ballots()
        if paused:
            return
        if self._bots and not asking.tally and not asking.is_over:
            self._bots.tick(self._clock.now)
        leaving = self.leaving
        if asking.tally:  # a count is not begun again for someone who has no part in it
            leaving -= set(self.saved.board.out) - {question.seat for question in asking.ask.questions}
        if leaving or self.middle.is_over(asking):
            self.close(left=min(leaving, default=None))

    def _move_on(self) -> None:
        if not self._prepared:
            self._prepare_lines()
        while say := self.saved.next_line():
            self.middle.cover()
            if say.speech == RECAP:
                self.saved.finish()
            if self._is_wanted(say):
                take = self._narration.say(say)
                self.story.extend([] if say.speech else [take])
                return
        if self.saved.stepper.outcome:
            self.saved.finish()
        self.put_ask()

    def _is_wanted(self, say: Say) -> bool:
        return say.speech not in self.skipped and say.lesson not in self.known

    def _prepare_lines(self) -> None:
        ask = self.saved.stepper.ask
        lines = [cue.line for cue in self.saved.cues if isinstance(cue, Say) and self._is_wanted(cue)]
        self._narration.prepare(lines + ([ask.prompt] if ask and ask.prompt else []))
        self._prepared = True

    def _restore_answers(self, asking: OpenAsk) -> None:
        """When an ask is broken off and put again, nobody need answer twice."""
        for question in asking.ask.questions:
            answer = self.saved.carried.get((self.saved.stepper.topic, question.id))
            if answer is not None and question.id not in self.saved.answers:
                with suppress(Refusal):
                    asking.answer(question, question.check(answer))

    def _counter(self, ask: Ask, company: Company) -> Seat | Line | None:
        """Who says the count aloud, or `None` where the vote is by phone."""
        voters = [question.seat for question in ask.questions if not question.optional]
        people = [seat for seat in voters if seat not in company.bots]
        is_heard = company.can_hear and len(voters) <= MOST_VOTERS_ALOUD
        suits = people == voters and (is_heard or any(seat in company.at_the_middle for seat in voters))
        aloud = {"voice": True, "auto": suits}.get(self.saved.game.options.get("voting", ""), False)
        is_begun = self.saved.sheet != CountSheet()  # before a restart, after which the ears take a while
        if not (aloud or is_begun) or not people or self.saved.answers:
            return None
        return company.host if company.host in people else people[0]


def _indispensable(game: Game) -> set[Seat]:
    return {seat for seat in game.seats if not game.survives_leaving(seat)}


def _repeats(answer: Answer | None, picks: Mapping[str, Sequence[object]]) -> bool:
    return answer is not None and all(set(answer[name]) == set(picks.get(name, ())) for name in answer)
