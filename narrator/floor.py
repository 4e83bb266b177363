"""Accusations that may be made in the open during a discussion."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from narrator.questions import Pick, Question
from narrator.refusal import Refusal
from narrator.words import Line, Seat

ACCUSE = "accuse"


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
    silent: Collection[Seat] = ()
    """They can be accused, but cannot second."""

    @property
    def is_open(self) -> bool:
        return any(self._could_be_tried(by, against) for by in self.accusers for against in self.suspects)

    def seconders(self, accusation: Accusation) -> list[Seat]:
        return [each for each in self.present if each not in accusation and each not in self.silent]

    def without(self, seat: Seat) -> "Floor":
        def rest(seats: Sequence[Seat]) -> list[Seat]:
            return [each for each in seats if each != seat]

        return replace(
            self, present=rest(self.present), accusers=rest(self.accusers), suspects=rest(self.suspects)
        )

    def choices(self, by: Seat) -> list[Seat]:
        """Whom this player may accuse, for their eyes only."""
        suspects = self.suspects if by in self.accusers else ()
        return [each for each in suspects if self._could_be_tried(by, each) and self.may_accuse(by, each)]

    def questions(self) -> list[Question]:
        """The choice as bots and records see it."""
        picks = {by: Pick(self.choices(by)) for by in self.accusers}
        return [Question(ACCUSE, by, Line("floor.ask"), [pick]) for by, pick in picks.items() if pick.choices]

    def check_speaker(self, seat: Seat) -> None:
        if seat not in self.present or seat in self.silent:
            raise Refusal(Line("floor.silenced" if seat in self.present else "floor.out", player=seat))

    def check_suspect(self, against: Seat) -> None:
        if not self.is_open:
            raise Refusal(Line("floor.closed"))
        if against not in self.suspects:
            raise Refusal(Line("floor.tried" if against in self.present else "floor.out", player=against))

    def check(self, accusation: Accusation, *, aloud: bool) -> Accusation:
        """Refusing it `aloud` must tell no secret, so `may_accuse` is then left to the accuser's honour."""
        by, against = accusation
        self.check_suspect(against)
        self.check_speaker(by)
        if by not in self.accusers:
            raise Refusal(Line("floor.has_accused", player=by))
        if by == against:
            raise Refusal(Line("floor.oneself"))
        if not self.seconders(accusation):
            raise Refusal(Line("floor.not_a_third"))
        if not (aloud or self.may_accuse(by, against)):
            raise Refusal(Line("refuse.not_a_choice"))
        return accusation

    def _could_be_tried(self, by: Seat, against: Seat) -> bool:
        thirds = (each for each in self.present if each != by and each != against)
        return by != against and any(each not in self.silent for each in thirds)
