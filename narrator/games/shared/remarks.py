"""What a storyteller would notice in a village or a town. It is told only what the table has been told."""

from collections import Counter
from collections.abc import Sequence

import msgspec

from narrator.ballot import Counts
from narrator.game import REMATCH, Options
from narrator.polls import Poll
from narrator.scenes import remark
from narrator.script import Script
from narrator.words import Seat

FEWEST_FOR_UNANIMITY = 3


class Earlier(msgspec.Struct):
    """What one game leaves for the next."""

    seats: list[int] = []
    """Who went out first."""


class Remarks:
    def __init__(self, options: Options) -> None:
        self._options = options
        self._first_out_before = msgspec.convert(options.get(REMATCH, {}), Earlier).seats
        self._first_out: list[Seat] = []
        self._vote: tuple[Counts, Poll] | None = None
        self._in_danger: set[Seat] = set()
        """Who has been among the two most voted for today."""
        self._escapes: Counter[Seat] = Counter()
        self._condemned: list[Seat] = []
        """Today's, until their cards are turned."""
        self._verdicts: list[tuple[Seat, bool]] = []
        """Today's turned cards, and whether each was a guilty one."""
        self._has_caught_one = False
        self._innocents = self._quiet_nights = 0
        self._has_counted_three = False

    def for_rematch(self) -> object:
        return msgspec.to_builtins(Earlier([int(seat) for seat in self._first_out]))

    def note_vote(self, totals: Counts, poll: Poll) -> None:
        """With no `totals` where the table gave only the result."""
        self._vote = totals, poll
        bar = max([2, *sorted(totals.values())[-2:-1]])
        self._in_danger |= {each for each, count in totals.items() if isinstance(each, Seat) and count >= bar}

    def on_verdict(self, condemned: Seat) -> Script[None]:
        self._condemned.append(condemned)
        if self._vote and condemned in self._vote[0]:
            totals, poll = self._vote
            hands, possible = totals[condemned] - poll.head_start[condemned], poll.without(condemned).votes
            rival = max((count for each, count in totals.items() if each != condemned), default=0)
            if hands >= possible >= FEWEST_FOR_UNANIMITY:
                yield from remark(self._options, "unanimous", player=condemned)
            elif rival and totals[condemned] == rival + 1:
                yield from remark(self._options, "one_vote", player=condemned)

    def on_going_out(self, seat: Seat, all_out: Sequence[Seat], looks_guilty: bool | None) -> Script[None]:
        """`looks_guilty` is what their card has shown, if anything."""
        if looks_guilty is not None and seat in self._condemned:
            self._verdicts.append((seat, looks_guilty))
        elif looks_guilty:
            self._has_caught_one = True
        self._first_out = self._first_out or list(all_out)
        if seat in self._first_out and seat in self._first_out_before:
            yield from remark(self._options, "first_out_again", player=seat)

    def in_the_morning(self, living: Sequence[Seat], *, was_quiet: bool) -> Script[None]:
        self._quiet_nights = self._quiet_nights + 1 if was_quiet else 0
        if self._quiet_nights:
            key = "quiet_night" if self._quiet_nights == 1 else "quiet_nights"
            yield from remark(self._options, key, count=self._quiet_nights)
        yield from self._count_heads(living)

    def in_the_evening(self, living: Sequence[Seat]) -> Script[None]:
        """The day is judged only now, when everyone knows that the game goes on."""
        verdicts, escaped = self._verdicts, [seat for seat in living if seat in self._in_danger]
        self._vote, self._condemned, self._verdicts, self._in_danger = None, [], [], set()
        caught = [seat for seat, looks_guilty in verdicts if looks_guilty]
        self._innocents = 0 if caught else self._innocents + len(verdicts)
        self._escapes.update(escaped)
        luckiest = max(escaped, key=self._escapes.__getitem__, default=None)
        if caught and not self._has_caught_one:
            self._has_caught_one = True
            yield from remark(self._options, "first_caught", player=caught[0])
        elif verdicts and self._innocents > 1:
            yield from remark(self._options, "innocents", count=self._innocents)
        if luckiest and self._escapes[luckiest] > 1:
            yield from remark(self._options, "survivor", player=luckiest, count=self._escapes[luckiest])
        yield from self._count_heads(living)

    def _count_heads(self, living: Sequence[Seat]) -> Script[None]:
        if len(living) == 3 and not self._has_counted_three:
            self._has_counted_three = True
            yield from remark(self._options, "last_three", players=living)
