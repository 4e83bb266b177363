"""The spoken tally: counts, read-back, yes, and a last moment to object. Nothing is decided before that."""

from collections.abc import Sequence
from enum import StrEnum

from narrator.ballot import Counts, Tally
from narrator.questions import Choice
from narrator.refusal import Refusal
from narrator.script import Say
from narrator.table.clock import Countdown
from narrator.table.narration import Narration
from narrator.table.room import Expecting
from narrator.words import Line, Seat

OBJECTION_SECONDS = 3
HEARING_LAG = 1
"""A "no" in the last moment still has to be recognised."""
SILENCE_SECONDS = 20
FAILURES_ALLOWED = 2
SMALL_TABLE = 8


class Stage(StrEnum):
    COUNTING = "counting"
    CONFIRMING = "confirming"
    CLOSING = "closing"


class SpokenTally:
    def __init__(self, tally: Tally, counter: Seat, narration: Narration) -> None:
        self.tally = tally
        self.counter = counter
        self.counts: Counts = {}
        self.stage = Stage.COUNTING
        self.given_up = False
        """Hearing has failed too often, and the phones should take over."""
        self.misses = 0
        self._narration = narration
        self._clock = narration.clock
        self._failures = 0
        self._reopened = False
        """After a "no" the buttons edit the old counts, but spoken ones start afresh."""
        self._doubted = False
        self._by_hand = False
        """Counts that were tapped in are never thrown away for what was misheard."""
        self._name_by_name = False
        self._still_to_ask: list[Choice] = []
        self._wait = Countdown(self._clock, SILENCE_SECONDS)
        narration.say(Say(tally.call, sound="vote"))
        narration.say(Say(self._question()))

    @property
    def placed(self) -> int:
        return sum(self.counts.values())

    @property
    def hands_only(self) -> bool:
        return not any(isinstance(candidate, Seat) for candidate in self.tally.candidates)

    @property
    def asking(self) -> Choice | None:
        """Whose count is wanted now, where only a number need be said."""
        wanted = self.tally.candidates if self.hands_only else self._still_to_ask
        return wanted[0] if wanted and self.stage is Stage.COUNTING else None

    @property
    def expecting(self) -> Expecting:
        if self.stage is not Stage.COUNTING:
            return "confirm"
        return "tally" if self.asking is None else "count"

    @property
    def is_settled(self) -> bool:
        return self.stage is Stage.CLOSING and self._wait.is_up

    def tick(self, paused: bool, can_hear: bool) -> None:
        counts_down = self._narration.is_quiet and (can_hear or self.stage is Stage.CLOSING)
        self._wait.run(counts_down and not paused)
        if self._wait.is_up and self.stage is not Stage.CLOSING:
            self._fail(self._question())

    # Heard in the room

    def hear_counts(self, counts: Counts) -> None:
        if self.expecting != "tally":
            return
        merged = dict(counts) if self._reopened else {**self.counts, **counts}
        if self._accept(merged) and self.placed == self.tally.votes:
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
        if yes and self._name_by_name:
            # Bare numbers and a bare yes can all be chatter, and together they must not put anyone out.
            self._say(Line("tally.tap_to_confirm", counter=self.counter))
        elif yes:
            self.confirm(yes)
        else:
            self.stage, self._reopened = Stage.COUNTING, True
            self._fail(Line("tally.again"))

    def hear_unsure(self, between: Sequence[Seat]) -> None:
        if self.stage is Stage.CLOSING:
            # It may have been a no, but a noisy room must not hold the vote up for ever.
            if not self._doubted:
                self.stage, self._doubted = Stage.CONFIRMING, True
                self._say(self._question())
        elif len(between) > 1:
            rivals = [Line("tally.rival", player=seat, number=seat + 1) for seat in between[:2]]
            self._fail(Line("tally.which", one=rivals[0], other=rivals[1]))
        else:
            self._fail(Line("tally.unclear"))

    # Tapped

    def set_count(self, choice: Choice, count: int) -> None:
        self.counts = self.tally.check({**self.counts, choice: count})
        self._still_to_ask, self._reopened, self._by_hand = [], False, True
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
            self.stage, self._reopened, self._by_hand = Stage.COUNTING, True, True
            self._say(Line("tally.change"))

    # The narrator's side

    def _accept(self, counts: Counts) -> bool:
        try:
            self.counts = self.tally.check(counts)
        except Refusal:
            self._fail(Line("tally.too_many", placed=sum(counts.values()), votes=self.tally.votes))
            return False
        self._reopened = False
        self._wait = Countdown(self._clock, SILENCE_SECONDS)
        return True

    def _read_back(self) -> None:
        self._still_to_ask = []
        if self.tally.needs_a_vote and not self.counts:
            self._fail(Line("tally.needs_a_vote"))
        else:
            self.stage = Stage.CONFIRMING
            self._say(self._question())

    def _fail(self, line: Line) -> None:
        self._failures += 1
        self.misses += 1
        if self._failures < FAILURES_ALLOWED or self._by_hand:
            self._say(line)
        elif self._name_by_name or self.hands_only or len(self.tally.candidates) > SMALL_TABLE:
            self.given_up = True
        elif self.stage is Stage.CONFIRMING:
            self._failures, self._name_by_name = 0, True
            self._say(Line("tally.tap_to_confirm", counter=self.counter))
        else:
            self._failures, self._name_by_name = 0, True
            self.counts, self._still_to_ask = {}, list(self.tally.candidates)
            self._say(Line("tally.name_by_name"), self._question())

    def _question(self) -> Line:
        if self.stage is not Stage.COUNTING:
            ending = "tally.tap_to_confirm" if self._name_by_name else "tally.is_that_right"
            question = Line(ending, counter=self.counter)
            if extra := [
                Line("tally.count", player=seat, count=n) for seat, n in self.tally.head_start.items()
            ]:
                question = Line("tally.besides", counts=extra, question=question)
            return Line("tally.read_back", counts=self._counts_in_words(), question=question)
        if isinstance(self.asking, Seat):
            return Line("tally.how_many", player=self.asking)
        if self.hands_only:
            return Line("tally.how_many_hands", counter=self.counter)
        if self.counts:
            return Line("tally.any_more", placed=self.placed, votes=self.tally.votes)
        return Line("tally.tell_me", counter=self.counter)

    def _counts_in_words(self) -> Line | list[Line]:
        if self.hands_only:
            return Line("tally.hands", count=self.placed, votes=self.tally.votes)
        counts = [Line("tally.count", player=choice, count=count) for choice, count in self.counts.items()]
        return counts or Line("tally.no_votes")

    def _say(self, *lines: Line) -> None:
        self._narration.fall_silent()
        for line in lines:
            self._narration.say(Say(line))
        closing = self.stage is Stage.CLOSING
        self._wait = Countdown(self._clock, OBJECTION_SECONDS + HEARING_LAG if closing else SILENCE_SECONDS)
