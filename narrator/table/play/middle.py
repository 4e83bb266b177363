"""The screen in the middle: whose turn it is, and whether it is uncovered.

None of this is saved, so an undo or a restart finds it covered.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from narrator.questions import Question, with_its_like
from narrator.refusal import Refusal
from narrator.script import Ask, Say, Until
from narrator.table.clock import Countdown
from narrator.table.narration import Narration
from narrator.table.play.open_ask import OpenAsk
from narrator.table.storage.saved_game import SavedGame
from narrator.words import Line, Seat

LONGEST_TURN = 15
"""Of a timed step, since every player has that time in turn."""
TURN_IN_THE_DARK = 5
LONGEST_BORROWING = 60


class Use(Enum):
    """Only public facts decide it."""

    FREE = auto()
    """It is not needed, so anyone may borrow it, to see their card or to speak up."""
    SHARED = auto()
    """All are asked the same thing in the open, and answer it with one tap."""
    PASSED = auto()
    """It goes to each player who is waited for, until they have answered."""
    TIMED = auto()
    """It goes to everyone in turn, each for the same time."""
    CALLED = auto()
    """It stays where it is, for whoever wakes."""


@dataclass(frozen=True)
class Opening:
    page: str
    """The page that uncovered it. No other may show it, not even the same one reloaded."""
    seat: Seat | None
    """In a call, nobody says who they are."""
    countdown: Countdown | None


class MiddleScreen:
    def __init__(self, saved: SavedGame, narration: Narration, seats: Callable[[], Collection[Seat]]) -> None:
        """`seats` gives those that it does for."""
        self.opening: Opening | None = None
        self._saved = saved
        self._narration = narration
        self._find_seats = seats
        self._seats = seats()
        self._asking: OpenAsk | None = None
        self._in_line: list[Seat] = []
        self._has_had_a_turn: set[Seat] = set()
        self._phones_too = False
        self._summoned: Seat | None = None

    # What everyone may know

    @property
    def use(self) -> Use:
        if not (asking := self._asking) or not self._seats:
            return Use.FREE
        ask = asking.ask
        if self._in_line:
            return Use.TIMED
        if ask.secret and self._saved.board.eyes_closed and not ask.one_by_one:
            return Use.CALLED
        if ask.skippable or not self._awaited():
            return Use.FREE
        return Use.SHARED if _is_open_to_all(ask) else Use.PASSED

    @property
    def next_up(self) -> Seat | None:
        if self.use is Use.PASSED:
            return self._awaited()[0]
        return next(iter(self._still_in_line()), None) if self._have_turns_begun() else None

    @property
    def borrowers(self) -> list[Seat]:
        asking = self._asking
        is_calm = asking and not (asking.tally or asking.ask.secret or self._saved.board.night)
        return sorted(self._seats) if is_calm and self.use in (Use.FREE, Use.SHARED) else []

    @property
    def is_needed(self) -> bool:
        is_dark = self._saved.board.eyes_closed and bool(self._seats)
        return is_dark or self.use is not Use.FREE or self.opening is not None

    def countdown(self, asking: OpenAsk) -> Countdown | None:
        """The clock that the table is waiting on."""
        if self.use is Use.TIMED and (self.opening or not self._phones_too or asking.is_over):
            return self.opening.countdown if self.opening else None
        return asking.countdown

    def prompt(self, line: Line | None) -> Line | None:
        """What to say for the open ask's prompt. Nobody else may be awake while the screen shows a note."""
        if self.use is Use.TIMED and self._saved.board.eyes_closed:
            return None if self._have_turns_begun() else Line("middle.phones_first")
        return line

    def is_over(self, asking: OpenAsk) -> bool:
        if self.use is Use.TIMED:
            return not self._still_in_line() and (asking.is_over or not self._phones_too)
        return asking.is_over

    # What it shows

    @property
    def questions(self) -> Sequence[Question]:
        """Those that it puts now, as one."""
        if not (asking := self._asking):
            return []
        if self.opening and self.opening.seat:
            return list(filter(None, [asking.question_for(self.opening.seat)]))
        asked = list(filter(None, map(asking.question_for, sorted(self._seats))))
        if self.use is Use.SHARED:
            return asked
        if self.opening and asked:
            first = next((each for each in asked if each.id not in self._saved.answers), asked[-1])
            return with_its_like(first, asked)
        return []

    def uncover(self, page: str, seat: Seat | None) -> None:
        if not self._asking or (self.opening and (self.opening.page, self.opening.seat) == (page, seat)):
            return
        if self._saved.board.eyes_closed and self._narration.has_lines_waiting:
            return  # the call is still to come, so this is whoever was awake before
        seconds: float | None = None
        if seat is None and self.use is Use.CALLED:
            pass
        elif seat and seat == self.next_up:
            self._summoned = seat
            seconds = self._turn_seconds(self._asking.ask) if self.use is Use.TIMED else None
        elif seat in self.borrowers:
            # Anyone could tap any name, so everyone hears it.
            self._narration.reply(Line("middle.borrows", player=seat))
            seconds = LONGEST_BORROWING
        else:
            raise Refusal(Line("refused.not_your_turn"))
        self.opening = Opening(
            page, seat, Countdown(self._narration.clock, seconds).run() if seconds else None
        )

    def cover(self) -> None:
        self.opening = None

    # The conductor's cues

    def begin(self, asking: OpenAsk, people: Collection[Seat]) -> None:
        """`people` are the players who are still at the table, and no bots."""
        ask, board = asking.ask, self._saved.board
        seats = self._seats = self._find_seats()
        asked = {question.seat for question in ask.questions}
        involved = [seat for seat in sorted(people) if seat in asked or seat not in board.out]
        is_timed = ask.reading or (ask.secret and (ask.one_by_one or not board.eyes_closed))
        self._asking, self._summoned, self._has_had_a_turn = asking, None, set()
        self._in_line = [seat for seat in involved if seat in seats] if is_timed else []
        self._phones_too = any(seat not in seats for seat in involved)
        if ask.prompt or self.use is not Use.CALLED:  # a result follows its choice with no new call
            self.cover()

    def end(self) -> None:
        if self.use is not Use.CALLED:
            self.cover()
        self._asking, self._in_line = None, []

    def tick(self, paused: bool) -> None:
        if self._seats:  # they can only become fewer
            self._seats = self._find_seats()
        if paused:
            self.opening = self._summoned = None
            return
        if (opening := self.opening) and opening.seat:
            is_up = opening.countdown.is_up if opening.countdown else opening.seat != self.next_up
            if is_up or opening.seat not in self._seats:
                self._has_had_a_turn.add(opening.seat)
                self.cover()
        if (seat := self.next_up) and seat != self._summoned and self._narration.is_quiet:
            self._summon(seat)

    def _summon(self, seat: Seat) -> None:
        assert self._asking
        is_first, self._summoned = self._summoned is None, seat
        if self._saved.board.eyes_closed:
            self._narration.change_subject()  # or a repeat would wake those with phones
            key = "middle.wake_first" if is_first else "middle.wake_next"
        elif len(self._asking.ask.questions) == 1:
            return  # the prompt has named them
        else:
            key = "middle.pass_first" if is_first else "middle.pass_next"
        self._narration.say(Say(Line(key, player=seat)), fleeting=True)

    def _awaited(self) -> list[Seat]:
        return sorted(self._asking.awaited & set(self._seats)) if self._asking else []

    def _still_in_line(self) -> list[Seat]:
        return [seat for seat in self._in_line if seat in self._seats and seat not in self._has_had_a_turn]

    def _have_turns_begun(self) -> bool:
        waits_for_phones = self._saved.board.eyes_closed and self._phones_too
        return self._asking is not None and (self._asking.is_over or not waits_for_phones)

    def _turn_seconds(self, ask: Ask) -> float:
        longest = TURN_IN_THE_DARK if self._saved.board.eyes_closed else LONGEST_TURN
        return min(ask.seconds or longest, longest)


def _is_open_to_all(ask: Ask) -> bool:
    """Such as Ready, or whether to play another round. A ballot that has come to the screen is not."""
    first, *others = ask.questions
    are_alike = all((each.name, repr(each.picks)) == (first.name, repr(first.picks)) for each in others)
    return bool(others) and are_alike and not (first.hidden or ask.tally) and ask.until is Until.ALL
