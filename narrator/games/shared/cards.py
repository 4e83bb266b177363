"""Cards that stay true: each is written from the game as it stands, and dealt again when that changes it."""

from collections.abc import Iterable
from functools import reduce

from narrator.script import Card, Script
from narrator.words import Line, Seat


def sentences(lines: Iterable[Line]) -> Line:
    return reduce(lambda first, second: Line("card.both", first=first, second=second), lines)


class Hands:
    def __init__(self) -> None:
        self._held: dict[Seat, str] = {}

    def update(self, cards: Iterable[Card]) -> Script[None]:
        for card in cards:
            if self._held.get(card.seat) != (face := repr(card)):
                self._held[card.seat] = face
                yield card
