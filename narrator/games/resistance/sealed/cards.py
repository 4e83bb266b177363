"""Face-down cards: ElGamal pairs under the product of all the players' keys."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from narrator.games.resistance.sealed.group import Group

FAIL, SUCCESS = MISSION_CARDS = range(2)


class Card(NamedTuple):
    a: int
    b: int


def face_up(number: int) -> Card:
    """A card that anyone can read, until it is masked. Its face is a square, and so in the group."""
    return Card(1, (number + 2) ** 2)


def pairs(numbers: Sequence[int]) -> list[Card]:
    return [Card(a, b) for a, b in zip(numbers[::2], numbers[1::2], strict=True)]


class Cards:
    def __init__(self, group: Group, keys: Iterable[int]) -> None:
        self._group = group
        self._joint_key = group.powers_of(group.product(keys))

    def masked(self, card: Card, mask: int) -> Card:
        """The same card, unrecognisable to anyone who lacks `mask`."""
        p = self._group.p
        return Card(card.a * self._group.g(mask) % p, card.b * self._joint_key(mask) % p)

    def share(self, card: Card, key: int) -> int:
        """One player's part in turning a card over."""
        return pow(card.a, key, self._group.p)

    def read(self, card: Card, shares: Iterable[int], among: range) -> int | None:
        """Which card this is, given every player's share."""
        cover = self._group.product(shares)
        return next((number for number in among if face_up(number).b * cover % self._group.p == card.b), None)
