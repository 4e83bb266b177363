"""The spoken tally: counts, read-back, yes, and a last moment to object. Nothing is decided before that."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from narrator.ballot import Counts, Tally, label
from narrator.polls import MOST_READ_OUT, in_words
from narrator.questions import Choice
from narrator.refusal import Refusal
from narrator.script import Say
from narrator.table.clock import Countdown
from narrator.table.narration import Narration
from narrator.table.room import Expecting
from narrator.table.storage.saved_game import CountSheet
from narrator.words import Line, Seat, sentences

OBJECTION_SECONDS = 3
HEARING_LAG = 1
"""A "no" in the last moment still has to be recognised."""
LONGEST_HOLD = 6
"""Whoever has begun to speak may finish, but a noisy room must not hold the vote up for ever."""
SILENCE_SECONDS = 20
FAILURES_ALLOWED = 2
SMALL_TABLE = 8


class Stage(StrEnum):
    COUNTING = "counting"
    CONFIRMING = "confirming"
    CLOSING = "closing"


@dataclass(frozen=True)
class Verdict:
    """On whom a vote falls, said without its counts."""

    player: Seat | None


class SpokenTally:
    def __init__(self, tally: Tally, counter: Seat | Line, narration: Narration, sheet: CountSheet) -> None:
        """The `sheet` is blank, unless a restart broke this count off."""
        self.tally = tally
        self.counter = counter
        self.counts = self._in_order(dict(sheet.counts))
        """They pass the number of votes only halfway through a correction."""
        self.uncounted = sheet.uncounted
        """The counts only stand for a verdict."""
        self.stage = Stage.CONFIRMING if sheet.is_complete else Stage.COUNTING
        self.given_up = False
        """Hearing has failed too often, and the phones should take over."""
        self.misses = 0
        self._narration = narration
        self._clock = narration.clock
        self._failures = 0
        self._correcting = sheet.is_complete or self.placed >= tally.votes
        """After a "no" the counts stay, and each change is read back at once."""
        self._doubts = 0
        self._by_hand = False
        """Counts that were tapped in are never thrown away for what was misheard."""
        self._needs_tap = sheet.needs_tap
        """So much was misheard that a spoken yes could be too."""
        self._still_to_ask: list[Choice] = []
        self._wait = Countdown(self._clock, SILENCE_SECONDS)
        self._patience = Countdown(self._clock, LONGEST_HOLD)
        if not (sheet.counts or sheet.is_complete):
            narration.say(Say(tally.call, sound="vote"))
        narration.say(Say(self._question()))

    @property
    def sheet(self) -> CountSheet:
        return CountSheet(
            list(self.counts.items()), self.uncounted, self.stage is not Stage.COUNTING, self._needs_tap
        )

    @property
    def hands(self) -> Counts:
        """The counts that somebody really gave."""
        return {} if self.uncounted else self.counts

    @property
    def placed(self) -> int:
        return sum(self.hands.values())

    @property
    def verdict(self) -> Line | None:
        return Line("tally.verdict", player=list(self.counts)) if self.uncounted else None

    @property
    def hands_only(self) -> bool:
        return all(candidate is True for candidate in self.tally.candidates)

    @property
    def asking(self) -> Choice | None:
        """Whose count is wanted now, where only a number need be said."""
        wanted = self.tally.candidates if self.hands_only else self._still_to_ask
        return wanted[0] if wanted and self.stage is Stage.COUNTING else None

    @property
    def expecting(self) -> Expecting:
        if self.stage is not Stage.COUNTING:
            return "confirm"
        return "thumbs" if self.tally.accused else "tally" if self.asking is None else "count"

    @property
    def is_settled(self) -> bool:
        return self.stage is Stage.CLOSING and self._wait.is_up

    def tick(self, paused: bool, can_hear: bool, mid_phrase: bool) -> None:
        if paused and self.stage is Stage.CLOSING:  # "Narrator, wait!" is an objection too
            self._read_back()
        counts_down = self._narration.is_quiet and (can_hear or self.stage is Stage.CLOSING)
        is_held = mid_phrase and self._wait.left <= HEARING_LAG and not self._patience.is_up
        self._patience.run(is_held)
        if is_held:
            self.hold_on(0)
        self._wait.run(counts_down and not paused)
        if self._wait.is_up and self.stage is not Stage.CLOSING:
            self._fail(self._question())

    # Heard in the room

    def hold_on(self, seconds: float) -> None:
        """Leave at least this long for someone to speak in, and the time that it takes to hear them."""
        self._wait.extend(max(0, seconds + HEARING_LAG - self._wait.left))

    def hear_counts(self, counts: Counts) -> None:
        if self.expecting != "tally":
            return
        if self._correcting:
            self.hear_correction(counts)
        elif self._accept({**self.counts, **counts}) and self.placed == self.tally.votes:
            self._read_back()

    def hear_correction(self, counts: Counts) -> None:
        """The other counts stay, unless these leave no vote for them."""
        self._reopen()
        if sum(counts.values()) >= self.tally.votes:
            if self._accept(counts):
                self._read_back()
        else:
            self.counts = self._in_order({**self.counts, **counts})
            self._read_back()

    def hear_verdict(self, verdict: Verdict) -> None:
        is_candidate = verdict.player is None or verdict.player in self.tally.candidates
        if self.hands_only or self.tally.head_start or not is_candidate:
            self._reopen()
            why = [Line("tally.needs_counts")] if self.tally.head_start and not self.hands_only else []
            self._say(*why, self._question())
            return
        self.counts = {verdict.player: self.tally.votes} if verdict.player else {}
        self.uncounted = True
        self._read_back()

    def hear_number(self, number: int) -> None:
        if (choice := self.asking) is None or not self._accept({**self.counts, choice: number}):
            return
        self._still_to_ask = self._still_to_ask[1:]
        if self._still_to_ask and self.placed < self.tally.votes:
            self._say(self._question())
        else:
            self._read_back()

    def hear_done(self) -> None:
        if self.stage is Stage.COUNTING:
            self._read_back()

    def hear_confirm(self, yes: bool) -> None:
        if self.stage is Stage.COUNTING or (yes and not self._narration.is_quiet):
            return
        if yes and self._needs_tap:
            # Bare numbers and a bare yes can all be chatter, and together they must not put anyone out.
            self._say(Line("tally.tap_to_confirm", counter=self.counter))
        elif yes:
            self.confirm(yes)
        else:
            self.misses += 1
            self._reopen()
            self._say(self._question())

    def hear_unsure(self, between: Sequence[Seat] = (), count: int | None = None) -> None:
        """After the read-back it may have been a correction, so it always takes a fresh yes."""
        if count is not None and self.hands_only:
            self.hear_correction({self.tally.candidates[0]: count})
        elif len(between) > 1:
            self._reopen()
            rivals = [Line("tally.rival", player=seat, number=seat + 1) for seat in between[:2]]
            self._fail(Line("tally.which", one=rivals[0], other=rivals[1]))
        elif self.stage is Stage.COUNTING:
            self._fail(Line("tally.unclear"))
        elif count is not None:
            self.hear_confirm(yes=False)
        elif self.stage is Stage.CONFIRMING or not self._needs_tap:  # noise does not overrule a tap
            self.misses += 1
            self._doubts += 1
            self._needs_tap |= self._doubts >= FAILURES_ALLOWED
            self.stage = Stage.CONFIRMING
            self._say(Line("tally.half_heard"), self._question())

    # Tapped

    def set_count(self, choice: Choice, count: int) -> None:
        counts = {**self.hands, choice: count}
        is_fewer = count < self.hands.get(choice, 0)  # which may still leave too many
        self.tally.check({choice: count} if is_fewer else counts)
        self.counts, self.uncounted = self._in_order(counts), False
        self._still_to_ask, self._by_hand = [], True
        if self.stage is not Stage.COUNTING:
            self._narration.fall_silent()
            self.stage = Stage.COUNTING
        self._wait = Countdown(self._clock, SILENCE_SECONDS)
        if self.placed == self.tally.votes:
            self._read_back()

    def finish_counting(self) -> None:
        self.tally.check_final(self.counts)
        self.hear_done()

    def confirm(self, yes: bool) -> None:
        if yes and self.stage is Stage.CONFIRMING:
            self.stage = Stage.CLOSING
            self._say(self.tally.verdict(self.counts))
        elif not yes and self.stage is not Stage.COUNTING:
            self._reopen()
            self._by_hand = True
            self._say(Line("tally.change"))

    # The narrator's side

    def _in_order(self, counts: Mapping[Any, int]) -> Counts:
        return {choice: counts[choice] for choice in self.tally.candidates if counts.get(choice)}

    def _accept(self, counts: Counts) -> bool:
        try:
            self.counts = self.tally.check(counts)
        except Refusal:
            self._fail(Line("tally.too_many", placed=sum(counts.values()), votes=self.tally.votes))
            return False
        self._wait = Countdown(self._clock, SILENCE_SECONDS)
        return True

    def _reopen(self) -> None:
        if self.stage is not Stage.COUNTING:
            self.counts, self.uncounted = self.hands, False
            self.stage, self._correcting = Stage.COUNTING, bool(self.counts)

    def _read_back(self) -> None:
        self._still_to_ask = []
        if self.tally.needs_a_vote and not self.counts:
            self.stage, self.uncounted, self._correcting = Stage.COUNTING, False, False
            self._fail(Line("tally.needs_a_vote"))
        else:
            self.stage = Stage.COUNTING if self.placed > self.tally.votes else Stage.CONFIRMING
            self._say(self._question())

    def _fail(self, line: Line) -> None:
        self._failures += 1
        self.misses += 1
        if self._failures < FAILURES_ALLOWED or self._by_hand:
            self._say(line)
        elif self._needs_tap or self.hands_only or len(self.tally.candidates) > SMALL_TABLE:
            self.given_up = True
        elif self.stage is Stage.CONFIRMING:
            self._failures, self._needs_tap = 0, True
            self._say(Line("tally.tap_to_confirm", counter=self.counter))
        else:
            self._failures, self._needs_tap, self._correcting = 0, True, False
            self.counts, self._still_to_ask = {}, list(self.tally.candidates)
            self._say(Line("tally.name_by_name"), self._question())

    def _question(self) -> Line:
        if self.stage is not Stage.COUNTING:
            ending = "tally.tap_to_confirm" if self._needs_tap else "tally.is_that_right"
            question = Line(ending, counter=self.counter)
            if self.verdict:
                if self.counts and self.tally.proviso:  # the table may have gone by the most votes
                    question = sentences([self.tally.proviso, question])
                return Line("tally.read_verdict", verdict=self.verdict, question=question)
            if extra := [
                Line("tally.count", player=seat, count=n) for seat, n in self.tally.head_start.items()
            ]:
                question = Line("tally.besides", counts=extra, question=question)
            return Line("tally.read_back", counts=self._counts_in_words(), question=question)
        if self.hands_only:
            return Line(
                "trial.how_many" if self.tally.accused else "tally.how_many_hands", counter=self.counter
            )
        if self.asking is not None:
            return Line("tally.how_many", player=label(self.asking))
        if self.placed > self.tally.votes:
            return Line("tally.which_other", placed=self.placed, votes=self.tally.votes)
        if self._correcting:
            return Line("tally.which_count")
        if self.counts:
            return Line("tally.any_more", placed=self.placed, votes=self.tally.votes)
        return Line("tally.tell_me", counter=self.counter)

    def _counts_in_words(self) -> Line | list[Line]:
        if accused := self.tally.accused:
            return Line("trial.read_back", count=self.placed, votes=self.tally.votes, player=accused)
        if self.hands_only:
            return Line("tally.hands", count=self.placed, votes=self.tally.votes)
        if len(self.counts) > MOST_READ_OUT + 1:
            return in_words(self.counts)
        counts = [Line("tally.count", player=label(each), count=count) for each, count in self.counts.items()]
        return counts or Line("tally.no_votes")

    def _say(self, *lines: Line) -> None:
        self._narration.fall_silent()
        for line in lines:
            self._narration.say(Say(line))
        closing = self.stage is Stage.CLOSING
        self._patience = Countdown(self._clock, LONGEST_HOLD)
        self._wait = Countdown(self._clock, OBJECTION_SECONDS + HEARING_LAG if closing else SILENCE_SECONDS)
