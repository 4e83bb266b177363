"""An accusation, from the moment that it is made until it is seconded or dropped."""

from narrator.floor import Accusation, Floor
from narrator.refusal import Refusal
from narrator.script import Say
from narrator.table.clock import Countdown
from narrator.table.narration import Narration
from narrator.table.room import Expecting
from narrator.words import Line, Seat

SECONDER_SECONDS = 15
ACCUSER_SECONDS = 8
LONGEST_HOLD = 6
"""For whoever has begun to speak as the time runs out."""


class OpenFloor:
    """Each accusation is read back, and costs its maker nothing until a third player has seconded it."""

    def __init__(self, floor: Floor, narration: Narration) -> None:
        self.floor = floor
        self.against: Seat | None = None
        self.by: Seat | None = None
        """Unknown for a moment after "I accuse Ben", since voices are not told apart."""
        self.is_seconded = False
        self._narration = narration
        self._wait = self._patience = Countdown(narration.clock, 0)

    @property
    def accusation(self) -> Accusation | None:
        return Accusation(self.by, self.against) if self.by and self.against else None

    @property
    def expecting(self) -> Expecting:
        return "second" if self.accusation else "accuser" if self.against else "accusation"

    def may_second(self, seat: Seat) -> bool:
        return self.accusation is not None and seat in self.floor.seconders(self.accusation)

    def accuse(self, by: Seat | None, against: Seat, *, aloud: bool) -> None:
        """One made `aloud` replaces the last, which may have been misheard."""
        if self.accusation and not aloud:
            if self.accusation == (by, against):
                return  # a double tap
            raise Refusal(Line("refused.quicker"))
        if by is None:
            self.floor.check_suspect(against)
            self._ask(Line("floor.who_accuses", against=against), ACCUSER_SECONDS)
        else:
            self.floor.check(Accusation(by, against), aloud=aloud)
            self._ask(Line("floor.who_seconds", by=by, against=against), SECONDER_SECONDS)
        self.by, self.against = by, against

    def second(self, seat: Seat | None) -> None:
        """With no `seat`, the table vouches that it was a third player."""
        if not self.accusation:
            raise Refusal(Line("floor.nothing_to_second"))
        if seat is not None and not self.may_second(seat):
            self.floor.check_speaker(seat)
            raise Refusal(Line("floor.not_a_third"))
        self.is_seconded = True
        self._narration.fall_silent()

    def drop(self, why: str = "floor.dropped") -> None:
        if self.against and not self.is_seconded:
            self.by = self.against = None
            self._ask(Line(why), 0)

    def tick(self, paused: bool, mid_phrase: bool) -> None:
        is_due = self._wait.run(self._narration.is_quiet and not paused).is_up and not paused
        if is_due and (self._patience.run(mid_phrase).is_up or not mid_phrase):
            self.drop("floor.no_second" if self.accusation else "floor.dropped")

    def _ask(self, line: Line, seconds: float) -> None:
        self._narration.fall_silent()
        self._narration.say(Say(line))
        self._wait = Countdown(self._narration.clock, seconds)
        self._patience = Countdown(self._narration.clock, LONGEST_HOLD)
