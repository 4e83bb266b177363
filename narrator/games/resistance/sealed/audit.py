"""The audit: every seat's messages are worked out again from the secrets that it opened.

Each phone does the same for itself, in phone_ui/static/js/sealed/audit.js.
"""

from collections.abc import Iterator, Sequence
from enum import StrEnum, auto
from itertools import islice

from narrator.games.resistance.dealer import Truth
from narrator.games.resistance.roles import Side
from narrator.games.resistance.sealed.cards import FAIL, MISSION_CARDS, face_up
from narrator.games.resistance.sealed.transcript import Kind, Round, Transcript
from narrator.words import Seat


class Fault(StrEnum):
    """Each has its line under `[sealed.fault]`."""

    LEFT = auto()
    WITHHELD = auto()
    KEY = auto()
    VOTE = auto()
    SHUFFLE = auto()
    SHARE = auto()
    CARD = auto()
    FALSE_ALARM = auto()
    LOYAL_FAIL = auto()
    CLAIM = auto()


class Void(Exception):
    """The game cannot stand, because of these seats."""

    def __init__(self, faults: dict[Seat, Fault]) -> None:
        self.faults = faults


def audit(transcript: Transcript) -> Truth:
    """What really happened. Raises `Void` unless everyone played fair."""
    return _Audit(transcript).truth()


class _Audit:
    def __init__(self, transcript: Transcript) -> None:
        self.transcript = transcript
        self.openings = transcript.latest(Kind.OPEN).said
        self.failed: dict[int, list[Seat]] = {each.place: [] for each in self._rounds(Kind.CARD)}
        """Who played a fail, for each mission's round of cards."""

    def truth(self) -> Truth:
        seats, deck = self.transcript.seats, self.transcript.terms.deck
        if faults := {seat: fault for seat in seats if (fault := self._false_step(seat))}:
            raise Void(faults)
        # Only now is conduct judged: a player who was slipped a false card is not to blame for acting on it.
        hands = [self._hand(seat) for seat in seats]
        if faults := {seat: fault for seat in seats if (fault := self._misconduct(seat, hands[seat]))}:
            raise Void(faults)
        return Truth([deck[hand] for hand in hands], list(self.failed.values()))

    def _false_step(self, seat: Seat) -> Fault | None:
        if seat not in self.openings:
            return Fault.WITHHELD
        key, *rest = self.openings[seat]
        secrets = iter(rest)
        for round in self.transcript.rounds:
            if seat in round.said:
                opened = list(islice(secrets, round.opening_size()))
                if fault := self._recompute(round, seat, key, opened):
                    return fault
        return None

    def _recompute(self, round: Round, seat: Seat, key: int, opened: Sequence[int]) -> Fault | None:
        cards, said, deck = self.transcript.cards, round.said[seat], round.deck
        match round.kind:
            case Kind.KEY if said[1] != self.transcript.group.g(key):
                return Fault.KEY
            case Kind.SHUFFLE if said != self._shuffle(round, seat, opened):
                return Fault.SHUFFLE
            case Kind.DEAL if said != [cards.share(card, key) for card in (*deck[:seat], *deck[seat + 1 :])]:
                return Fault.SHARE
            case Kind.COUNT if said != [cards.share(card, key) for card in deck]:
                return Fault.SHARE
            case Kind.CARD:
                _, played, mask = opened
                honest = [round.commitment(seat, *opened), *cards.masked(face_up(played), mask)]
                if played not in MISSION_CARDS or said != honest:
                    return Fault.CARD
                if played == FAIL:
                    self.failed[round.place].append(seat)
        return None

    def _shuffle(self, round: Round, seat: Seat, opened: Sequence[int]) -> list[int] | None:
        """The message that these secrets make, if they are a shuffle at all."""
        size = len(round.deck)
        order, masks = opened[1 : 1 + size], opened[1 + size :]
        if sorted(order) != list(range(size)):
            return None
        deck = map(self.transcript.cards.masked, (round.deck[place] for place in order), masks)
        return [round.commitment(seat, *opened), *(number for card in deck for number in card)]

    def _hand(self, seat: Seat) -> int:
        hand = self.transcript.hand(seat, self.openings[seat][0])
        assert hand is not None, "true shuffles and true shares leave every card readable"
        return hand

    def _misconduct(self, seat: Seat, hand: int) -> Fault | None:
        terms = self.transcript.terms
        if self.transcript.latest(Kind.CHECK).said[seat] != [True]:
            return Fault.FALSE_ALARM
        if terms.deck[hand].side is Side.RESISTANCE and any(seat in each for each in self.failed.values()):
            return Fault.LOYAL_FAIL
        if any(claims.said[seat] != [hand == terms.gun] for claims in self._rounds(Kind.CLAIM)):
            return Fault.CLAIM
        return None

    def _rounds(self, kind: Kind) -> Iterator[Round]:
        return (each for each in self.transcript.rounds if each.kind is kind)
