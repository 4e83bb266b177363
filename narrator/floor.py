"""Accusations that may be made in the open during a discussion."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from narrator.questions import Pick, Question
from narrator.refusal import Refusal
from narrator.words import Line, Seat

ACCUSE = "accuse"
QUORUM = 3
"""An accuser, the accused and a seconder."""


class Accusation(NamedTuple):
    by: Seat
    against: Seat


@dataclass(frozen=True)
class Floor:
    """An ask with a floor ends as soon as an accusation has been seconded. The table finds the seconder."""

    present: Sequence[Seat]
    accusers: Sequence[Seat]
    suspects: Sequence[Seat]
    may_accuse: Callable[[Seat, Seat], bool]
    """The one part that may rest on a secret."""

    @property
    def is_open(self) -> bool:
        has_pair = any(by != against for by in self.accusers for against in self.suspects)
        return has_pair and len(self.present) >= QUORUM

    def without(self, seat: Seat) -> "Floor":
        def rest(seats: Sequence[Seat]) -> list[Seat]:
            return [each for each in seats if each != seat]

        return replace(
            self, present=rest(self.present), accusers=rest(self.accusers), suspects=rest(self.suspects)
        )

    def choices(self, by: Seat) -> list[Seat]:
        """Whom this player may accuse, for their eyes only."""
        is_able = self.is_open and by in self.accusers
        return [each for each in self.suspects if is_able and each != by and self.may_accuse(by, each)]

    def questions(self) -> list[Question]:
        """The choice as bots and records see it."""
        able = (by for by in self.accusers if self.choices(by))
        return [Question(ACCUSE, by, Line("floor.ask"), [Pick(self.choices(by))]) for by in able]

    def check_suspect(self, against: Seat) -> None:
        if not self.is_open:
            raise Refusal(Line("floor.closed"))
        if against not in self.suspects:
            raise Refusal(Line("floor.tried" if against in self.present else "floor.out", player=against))

    def check(self, accusation: Accusation, *, aloud: bool) -> Accusation:
        """Refusing it `aloud` must tell no secret, so `may_accuse` is then left to the accuser's honour."""
        by, against = accusation
        self.check_suspect(against)
        if by not in self.accusers:
            raise Refusal(Line("floor.has_accused" if by in self.present else "floor.out", player=by))
        if by == against:
            raise Refusal(Line("floor.oneself"))
        if not (aloud or self.may_accuse(by, against)):
            raise Refusal(Line("refuse.not_a_choice"))
        return accusation
