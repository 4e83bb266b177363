"""Giving a seat to a new phone, in a way that nobody can do on the quiet."""

from narrator.refusal import Refusal
from narrator.table.clock import Clock, Countdown
from narrator.table.narration import Narration
from narrator.table.seating.guests import Guest, Guests
from narrator.words import Line

OBJECTION_SECONDS = 8


class HandOver:
    def __init__(self, guest: Guest, narration: Narration, clock: Clock) -> None:
        if guest.bot or guest.gone:
            raise Refusal(f"{guest.name} has no phone to replace.")
        self.guest_id = guest.id
        self._narration = narration
        self._objection = Countdown(clock, OBJECTION_SECONDS)
        narration.interject(Line("hand_over.announce", name=guest.name))

    @property
    def is_open(self) -> bool:
        return self._objection.is_up

    def tick(self) -> None:
        if not self._narration.current:  # the old phone's time starts once the announcement is over
            self._objection.run()

    def complete(self, guests: Guests, newcomer: Guest) -> None:
        """The seat, and any that shared its phone, take the newcomer's token, so the old one dies."""
        if not self.is_open:
            raise Refusal("Wait a moment: the old phone may still object.")
        guest = guests.by_id(self.guest_id)
        for sharer in guests.on_phone(guest.key):
            sharer.key = newcomer.key
        guests.remove(newcomer)
        self._narration.interject(Line("hand_over.done", name=guest.name, newcomer=newcomer.name))
