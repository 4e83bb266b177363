"""Counting votes, from ballots or from counts said aloud."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeAlias, TypeVar

from narrator.questions import Choice, same
from narrator.refusal import Refusal
from narrator.words import Line, Seat, Text

Counts: TypeAlias = Mapping[Choice, int]
T = TypeVar("T")

NOBODY = "nobody"
"""The choice of those who vote to put no one out."""


@dataclass(frozen=True)
class Tally:
    """How a vote may be taken by a show of hands instead of by phone."""

    candidates: Sequence[Choice]
    """Players and perhaps `NOBODY`, or just `True` where only the hands in favour are counted."""
    votes: int
    call: Line
    """Has the table show its hands."""
    verdict: Callable[[Counts], Line]
    """Says what these counts would decide."""
    needs_a_vote: bool = False
    double: Seat | None = None
    """The voter whose hand counts two."""
    head_start: Mapping[Seat, int] = field(default_factory=dict)
    """Votes that stand before any hand is raised."""
    proviso: Line | None = None
    """What it takes to win, where the most votes are not enough."""
    accused: Seat | None = None
    """In a trial, where the hands that are counted are those for guilty."""

    def without(self, seat: Seat, voted: bool) -> "Tally":
        candidates = [candidate for candidate in self.candidates if not same(candidate, seat)]
        head_start = {each: count for each, count in self.head_start.items() if each != seat}
        votes = self.votes - voted - (seat == self.double)
        return replace(self, candidates=candidates, votes=votes, head_start=head_start)

    def check(self, counts: Counts) -> Counts:
        for choice, count in counts.items():
            if not any(same(choice, candidate) for candidate in self.candidates):
                raise Refusal(Line("refuse.not_a_candidate"))
            if count < 0:
                raise Refusal(Line("refuse.below_zero"))
        if (placed := sum(counts.values())) > self.votes:
            raise Refusal(Line("refuse.too_many_votes", placed=placed, votes=self.votes))
        return {choice: counts[choice] for choice in self.candidates if counts.get(choice)}

    def check_final(self, counts: Counts) -> Counts:
        counts = self.check(counts)
        if self.needs_a_vote and not counts:
            raise Refusal(Line("refuse.no_votes"))
        return counts


def count(ballots: Mapping[Seat, T], double: Seat | None = None) -> Counter[T]:
    """Add up the ballots. The `double` seat's counts two."""
    counts: Counter[T] = Counter()
    for voter, choice in ballots.items():
        counts[choice] += 2 if voter == double else 1
    return counts


def majority(votes: int) -> int:
    return votes // 2 + 1


def label(choice: Choice) -> Text:
    return Line("poll.nobody") if choice == NOBODY else choice


def by_seat(counts: Counts) -> Counter[Seat]:
    return Counter({choice: number for choice, number in counts.items() if isinstance(choice, Seat)})


def leaders(counts: Mapping[Seat, int]) -> list[Seat]:
    """Who has the most votes, in seat order: nobody, one player, or a tie."""
    most = max(counts.values(), default=0)
    return sorted(seat for seat, number in counts.items() if number == most > 0)
