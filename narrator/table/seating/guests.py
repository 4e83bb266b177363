"""Who is at the table, in which order, and under which names."""

import hashlib
import secrets
from collections import Counter
from collections.abc import Iterable, Iterator

import msgspec

from narrator.engine import bots
from narrator.refusal import Refusal
from narrator.table.seating.names import LONGEST_NAME, is_blank, likeness, tidy

MOST_SEATS = 20
MOST_GUESTS = 30
MOST_ON_A_PHONE = 3


class Guest(msgspec.Struct):
    id: str
    name: str
    key: str = ""
    """The fingerprint of the seat's token. The token itself is never stored."""
    bot: bool = False
    alias: str = ""
    pronunciation: str = ""
    sitting_out: bool = False
    gone: bool = False
    """Removed during a game, which still needs the name."""
    introduced_to: list[str] = []
    results: dict[str, bool] = {}
    """Whether they won each game of the evening, by its journal's name."""

    @property
    def pronounced(self) -> str:
        return self.pronunciation or self.alias or self.name.replace("_", " ")


def fingerprint(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


class Guests(msgspec.Struct):
    everyone: list[Guest] = []
    """Clockwise round the table."""
    host: str | None = None
    lined_up: list[str] | None = None
    """While guests are tapping in turn to set the seat order: those who have."""

    def __iter__(self) -> Iterator[Guest]:
        return (guest for guest in self.everyone if not guest.gone)

    @property
    def seated(self) -> list[Guest]:
        return [guest for guest in self if not guest.sitting_out]

    def by_id(self, guest_id: str) -> Guest:
        for guest in self.everyone:
            if guest.id == guest_id:
                return guest
        raise Refusal("That player is not at the table any more.")

    def on_phone(self, key: str) -> list[Guest]:
        return [guest for guest in self if guest.key == key]

    @staticmethod
    def most_on_a_phone(players: Iterable[Guest]) -> int:
        return max(Counter(each.key for each in players if each.key and not each.gone).values(), default=1)

    def add(self, name: str, key: str = "", *, bot: bool = False) -> Guest:
        if len(self.everyone) >= MOST_GUESTS:
            raise Refusal(f"The table is full: {MOST_SEATS} seats, and {MOST_GUESTS - MOST_SEATS} to watch.")
        guest = Guest(secrets.token_hex(4), self._free(name), key, bot)
        guest.sitting_out = len(self.seated) >= MOST_SEATS
        self.everyone.append(guest)
        return guest

    def share_phone(self, owner: Guest, name: str) -> None:
        """Seat a guest who has no phone, next to the one whose phone they use."""
        if len(self.on_phone(owner.key)) >= MOST_ON_A_PHONE:
            raise Refusal(f"At most {MOST_ON_A_PHONE} players can share a phone.")
        guest = self.add(name, owner.key)
        self.everyone.insert(self.everyone.index(owner) + 1, self.everyone.pop())
        guest.sitting_out |= owner.sitting_out

    def take_next_seat(self, phone: Iterable[Guest]) -> None:
        if self.lined_up is None:
            raise Refusal("The host is not setting the seat order now.")
        for guest in phone:
            if guest.id not in self.lined_up and not guest.sitting_out:
                self.move(guest, sum(each.id in self.lined_up for each in self.seated))
                self.lined_up.append(guest.id)
        if all(guest.bot or guest.id in self.lined_up for guest in self.seated):
            self.lined_up = None

    def add_bot(self) -> None:
        self._check_free_seat()
        taken = {likeness(guest.name) for guest in self.everyone}
        spare_names = (f"Bot {number}" for number in range(1, MOST_GUESTS + 2))
        self.add(next(name for name in (*bots.NAMES, *spare_names) if likeness(name) not in taken), bot=True)

    def rename(self, guest: Guest, name: str) -> None:
        guest.name = self._free(name, guest)

    def set_alias(self, guest: Guest, alias: str, pronunciation: str) -> None:
        alias = self._free(alias, guest) if alias.strip() else ""
        guest.alias, guest.pronunciation = alias, tidy(pronunciation, 2 * LONGEST_NAME)

    def sit_out(self, guest: Guest, out: bool) -> None:
        if guest.sitting_out and not out:
            self._check_free_seat()
        guest.sitting_out = out

    def move(self, guest: Guest, to: int) -> None:
        if guest.sitting_out or not 0 <= to < len(self.seated):
            raise Refusal("There is no such seat.")
        order = [other for other in self.seated if other is not guest]
        order.insert(to, guest)
        self.everyone = order + [other for other in self.everyone if other not in order]

    def remove(self, guest: Guest) -> None:
        guest.gone = True
        if self.host == guest.id:
            self.host = None

    def forget_the_gone(self, still_needed: list[str]) -> None:
        self.everyone = [guest for guest in self.everyone if not guest.gone or guest.id in still_needed]

    def _check_free_seat(self) -> None:
        if len(self.seated) >= MOST_SEATS:
            raise Refusal(f"All {MOST_SEATS} seats are taken.")

    def _free(self, name: str, owner: Guest | None = None) -> str:
        name = tidy(name)
        if is_blank(name):
            raise Refusal("Type a name first.")
        for other in self.everyone:
            if other is not owner and likeness(name) in (likeness(other.name), likeness(other.alias)):
                raise Refusal(
                    f"{other.name} is at the table already. Choose another name. "
                    "If that is you, the host can then hand you your seat."
                )
        return name
