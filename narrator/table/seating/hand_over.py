"""Giving a seat to a new phone, in a way that nobody can do on the quiet.

The new phone asks and the host agrees, in either order. The old phone then has time to object.
"""

from dataclasses import dataclass

from narrator.refusal import NotAllowed, Refusal, Waiting
from narrator.table.clock import Countdown
from narrator.table.narration import Named, Narration
from narrator.table.seating.guests import Guest, Guests
from narrator.words import Line

OBJECTION_SECONDS = 8
CLAIM_SECONDS = 30
"""A phone that has not asked again for this long has given up."""


@dataclass
class Claim:
    key: str
    lasts: Countdown
    is_refused: bool = False


class HandOver:
    def __init__(self, narration: Narration) -> None:
        self.guest_id: str | None = None
        """Whose seat the host is moving."""
        self.replaced: dict[tuple[str | None, str], str] = {}
        """By game, and the key of a phone that a seat left in it: the key of the phone that it went to."""
        self._claims: dict[str, Claim] = {}
        self._narration = narration
        self._objection = Countdown(narration.clock, OBJECTION_SECONDS)

    @property
    def is_open(self) -> bool:
        return self.guest_id is not None and self._objection.is_up

    @property
    def claimed(self) -> list[str]:
        """The guests whose seats are asked for, until the host answers."""
        return [
            each for each, claim in self._claims.items() if not claim.is_refused and each != self.guest_id
        ]

    def tick(self, guests: Guests) -> None:
        here = {guest.id for guest in guests}
        self._claims = {each: c for each, c in self._claims.items() if each in here and not c.lasts.is_up}
        if self.guest_id not in here:
            self.guest_id = None
        elif not self._narration.is_insisting:  # the old phone's time starts once the warning is over
            self._objection.run()

    def begin(self, guest: Guest) -> None:
        self.guest_id = guest.id
        self._objection = Countdown(self._narration.clock, OBJECTION_SECONDS if guest.key else 0)
        if guest.key:
            self._narration.interject(Line("hand_over.announce", name=_name(guest)), insists=True)

    def refuse(self, guest_id: str | None) -> None:
        if guest_id in self._claims:
            self._claims[guest_id].is_refused = True
        if guest_id == self.guest_id:
            self.guest_id = None

    def keep(self, guest: Guest) -> None:
        self.refuse(guest.id)
        self._narration.interject(Line("hand_over.refused", name=_name(guest)))

    def claim(self, guest: Guest, key: str, newcomer: Guest | None = None) -> None:
        """Raises `Waiting` until the seat can take this phone's key. The old token then loses it."""
        claim = self._claims.get(guest.id)
        if claim and claim.is_refused and claim.key == key:
            del self._claims[guest.id]
            raise NotAllowed(Line("refused.claim", name=guest.name))
        if claim and not claim.is_refused and claim.key != key:
            raise Refusal(Line("refused.claimed_already", name=guest.name))
        self._claims[guest.id] = Claim(key, Countdown(self._narration.clock, CLAIM_SECONDS).run())
        if self.guest_id != guest.id:
            raise Waiting(Line("hand_over.wait_for_host"))
        if not self.is_open:
            raise Waiting(Line("hand_over.wait_for_old_phone"))
        del self._claims[guest.id]
        guest.key, self.guest_id = key, None
        done = Line("hand_over.done", name=_name(guest))
        if newcomer:
            done = Line("hand_over.done_by", name=_name(guest), newcomer=_name(newcomer))
        self._narration.interject(done, insists=True)


def _name(guest: Guest) -> Named:
    return Named(guest.name, guest.pronounced)
