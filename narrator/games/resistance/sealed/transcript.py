"""The public record of a sealed game: its terms, then rounds of signed lists of numbers."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto

from narrator.games.resistance.sealed.cards import Card, Cards, face_up, pairs
from narrator.games.resistance.sealed.group import SECRET_BITS, Group, digest
from narrator.games.resistance.sealed.terms import Terms
from narrator.refusal import Refusal
from narrator.words import Line, Seat

NUMBER = "(?:0|[1-9a-f][0-9a-f]{0,511})"
MESSAGE = re.compile(f"{NUMBER}(?: {NUMBER}){{2,}}")
"""What a seat says, and then the two numbers of its signature."""


class Kind(StrEnum):
    JOIN = auto()
    KEY = auto()
    SHUFFLE = auto()
    DEAL = auto()
    CHECK = auto()
    CHOOSE = auto()
    VOTE = auto()
    REVEAL = auto()
    CARD = auto()
    COUNT = auto()
    CLAIM = auto()
    OPEN = auto()


@dataclass
class Round:
    """One step of the protocol, the deck that lay on the table for it, and what each seat said."""

    place: int
    name: str
    kind: Kind
    id: int
    """Covers the game, the step and all that came before."""
    deck: Sequence[Card]
    said: dict[Seat, list[int]] = field(default_factory=dict)

    @property
    def step(self) -> dict[str, object]:
        return {"place": self.place, "name": self.name, "kind": self.kind}

    def commitment(self, seat: Seat, salt: int, *secrets: int) -> int:
        return digest("commitment", self.id, seat, salt, *secrets)

    def opening_size(self) -> int:
        """How many secrets lie behind a message: a salt, and an order and masks or a card and its mask."""
        return {Kind.SHUFFLE: 1 + 2 * len(self.deck), Kind.CARD: 3}.get(self.kind, 0)


def _numbers(message: str) -> list[int]:
    return [int(word, 16) for word in message.split()]


class Transcript:
    cards: Cards
    """There once the keys are shown."""

    def __init__(self, group: Group, terms: Terms, relayed: list[str]) -> None:
        self.group = group
        self.terms = terms
        self.seats = [Seat(number) for number in range(len(terms.deck))]
        self.rounds: list[Round] = []
        self.deck = [face_up(number) for number in self.seats]
        self._head = terms.id
        self._relayed = relayed
        relayed.append(json.dumps(terms.for_phones()))

    def latest(self, kind: Kind) -> Round:
        return next(each for each in reversed(self.rounds) if each.kind is kind)

    def next(self, name: str, kind: Kind) -> Round:
        return Round(len(self.rounds), name, kind, digest("round", self._head, name, kind), self.deck)

    def unwrap(self, round: Round, seat: Seat, message: str) -> list[int]:
        """What a message says. One that is refused counts against nobody, since anybody may have sent it."""
        if not MESSAGE.fullmatch(message):
            raise Refusal(Line("resistance_refusal.not_sealed"))
        *said, witness, response = _numbers(message)
        key = (said if round.kind is Kind.JOIN else self.rounds[0].said[seat])[-1]
        if not self.group.is_signed(key, digest("message", round.id, seat, *said), (witness, response)):
            raise Refusal(Line("resistance_refusal.not_signed"))
        if not self._is_well_formed(round, seat, said):
            raise Refusal(Line("resistance_refusal.ill_formed"))
        return said

    def add(self, round: Round, messages: Mapping[Seat, str]) -> None:
        """Close a round with messages that `unwrap` has passed, and release them together."""
        signed = sorted(messages.items())
        round.said = {seat: _numbers(message)[:-2] for seat, message in signed}
        if round.kind is Kind.KEY:
            self.cards = Cards(self.group, (key for _, key in round.said.values()))
        if round.kind in (Kind.SHUFFLE, Kind.CARD):
            self.deck = [card for said in round.said.values() for card in pairs(said[1:])]
        self.rounds.append(round)
        self._head = digest("transcript", round.id, *(part for entry in signed for part in entry))
        self._relayed.append(json.dumps({"step": round.step, "messages": signed}))

    def liars(self) -> list[Seat]:
        """Who has just shown a key or a vote other than the one that they were bound to."""
        bound, shown = self.rounds[-2:]
        return [
            seat for seat, said in shown.said.items() if bound.commitment(seat, *said) != bound.said[seat][0]
        ]

    def hand(self, seat: Seat, key: int) -> int | None:
        """Which card of the deck a seat was dealt. It takes that seat's own key."""
        deal = self.latest(Kind.DEAL)
        card = deal.deck[seat]
        # Nobody gives a share of their own card, so each list of shares skips one place.
        shares = [said[seat - (seat > giver)] for giver, said in deal.said.items() if giver != seat]
        return self.cards.read(card, [*shares, self.cards.share(card, key)], range(len(self.seats)))

    def _is_well_formed(self, round: Round, seat: Seat, said: Sequence[int]) -> bool:
        def holds(short: int, in_group: int) -> bool:
            return (
                len(said) == short + in_group
                and all(number.bit_length() <= SECRET_BITS for number in said[:short])
                and all(number in self.group for number in said[short:])
            )

        match round.kind:
            case Kind.JOIN | Kind.KEY:
                return holds(1, 1)
            case Kind.SHUFFLE:
                return holds(1, 2 * len(round.deck))
            case Kind.DEAL:
                return holds(0, len(round.deck) - 1)
            case Kind.CHECK | Kind.CLAIM:
                return said in ([0], [1])
            case Kind.CHOOSE:
                return all(number in self.seats for number in said)
            case Kind.VOTE:
                return holds(1, 0)
            case Kind.REVEAL:
                return holds(2, 0) and said[1] in (0, 1)
            case Kind.CARD:
                return holds(1, 2)
            case Kind.COUNT:
                return holds(0, len(round.deck))
            case Kind.OPEN:
                return holds(1 + sum(each.opening_size() for each in self.rounds if seat in each.said), 0)
