"""Who is at the table, in which order, and under which names."""

import hashlib
import re
import secrets
from collections import Counter
from collections.abc import Iterable, Iterator

import msgspec

from narrator.engine import bots
from narrator.refusal import NameTaken, Refusal
from narrator.table.seating.names import LONGEST_NAME, aloud, are_twins, is_blank, tidy
from narrator.words import Line, catalogue

MOST_SEATS = 30
MOST_GUESTS = 40
MOST_ON_A_PHONE = 3
NAME_BREAKS = re.compile(r"[,;\t\n\uff0c\u3001\u060c]")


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
    no_phone: bool = False
    """They play on a screen that is not their own. A seat that has only lost its phone is waited for."""

    @property
    def pronounced(self) -> str:
        return self.pronunciation or aloud(self.alias or self.name)


def fingerprint(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def most_on_a_phone(players: Iterable[Guest]) -> int:
    return max(Counter(each.key for each in players if each.key and not each.gone).values(), default=1)


class Guests(msgspec.Struct):
    everyone: list[Guest] = []
    """Clockwise round the table."""
    host: str | None = None
    narrator: str | None = None
    """Who has the page that shows every secret. They sit out."""
    lined_up: list[str] | None = None
    """While guests are tapping in turn to set the seat order: those who have."""

    def __iter__(self) -> Iterator[Guest]:
        return (guest for guest in self.everyone if not guest.gone)

    @property
    def seated(self) -> list[Guest]:
        return [guest for guest in self if not guest.sitting_out]

    @property
    def is_full(self) -> bool:
        return len(self.seated) >= MOST_SEATS

    def by_id(self, guest_id: str) -> Guest:
        for guest in self.everyone:
            if guest.id == guest_id:
                return guest
        raise Refusal(Line("refused.no_such_player"))

    def on_phone(self, key: str) -> list[Guest]:
        return [guest for guest in self if guest.key == key]

    def called(self, name: str, besides: Guest | None = None) -> Guest | None:
        """Whoever would be taken for someone of this name."""
        others = (guest for guest in self if guest is not besides)
        twins = [
            each for each in others for known in (each.name, each.alias) if known and are_twins(name, known)
        ]
        return min(twins, key=lambda each: each.name != name, default=None)  # an older table may seat two

    def add(self, name: str, key: str = "", *, bot: bool = False) -> Guest:
        guest = Guest(secrets.token_hex(4), self._free(name), key, bot, sitting_out=self.is_full)
        if len(list(self)) >= MOST_GUESTS:
            raise Refusal(Line("refused.table_full", seats=MOST_SEATS, watchers=MOST_GUESTS - MOST_SEATS))
        for before in self.everyone:
            if before.gone and are_twins(guest.name, before.name):  # back after being removed
                guest.results, guest.introduced_to = dict(before.results), before.introduced_to
        self.everyone.append(guest)
        return guest

    def add_without_phones(self, names: str) -> None:
        """One name or a list of them. If any is refused, nobody is seated."""
        before = list(self.everyone)
        try:
            for name in [each for each in NAME_BREAKS.split(names) if each.strip()] or [""]:
                self.add(name).no_phone = True
        except Refusal:
            self.everyone = before
            raise

    def bring_back(self, players: list[Guest]) -> None:
        """Seat those of a saved game's players whom this list has lost. A namesake must ask for the seat."""
        known, playing = {guest.id for guest in self.everyone}, {each.id for each in players}
        lost = [each for each in players if each.id not in known]
        for player in lost:
            if not player.gone and (namesake := self.called(player.name)) and namesake.id not in playing:
                player.results = dict(namesake.results)
                self.remove(namesake)
        self.everyone[:0] = lost

    def appoint(self, narrator: Guest | None) -> None:
        """The last narrator gets their seat back."""
        if narrator and (narrator.gone or not narrator.key or len(self.on_phone(narrator.key)) > 1):
            raise Refusal(Line("refused.narrator_needs_a_phone", name=narrator.name))
        last, self.narrator = self.narrator, narrator.id if narrator else None
        if narrator:
            narrator.sitting_out = True
        if last:
            self.by_id(last).sitting_out = self.is_full

    def check_room_on(self, key: str) -> None:
        if any(guest.id == self.narrator for guest in self.on_phone(key)):
            raise Refusal(Line("refused.narrators_phone"))
        if len(self.on_phone(key)) >= MOST_ON_A_PHONE:
            raise Refusal(Line("refused.phone_full", most=MOST_ON_A_PHONE))

    def share_phone(self, owner: Guest, name: str) -> None:
        """Seat a guest who has no phone, next to the one whose phone they use."""
        self.check_room_on(owner.key)
        guest = self.add(name, owner.key)
        self.everyone.insert(self.everyone.index(owner) + 1, self.everyone.pop())
        guest.sitting_out |= owner.sitting_out

    def give_up_phone(self, key: str) -> None:
        for guest in self.on_phone(key):
            guest.key, guest.no_phone = "", True
            self.host = None if self.host == guest.id else self.host

    def take_next_seat(self, phone: Iterable[Guest]) -> None:
        if self.lined_up is None:
            raise Refusal(Line("refused.not_lining_up"))
        self.lined_up += [each.id for each in phone if each.id not in self.lined_up and not each.sitting_out]
        if all(guest.bot or guest.no_phone or guest.id in self.lined_up for guest in self.seated):
            self.finish_lining_up()

    def finish_lining_up(self) -> None:
        """Whoever has not tapped sits after those who have."""
        places = {guest_id: place for place, guest_id in enumerate(self.lined_up or ())}
        self.everyone.sort(key=lambda guest: places.get(guest.id, len(places)))
        self.lined_up = None

    def add_bot(self) -> None:
        self._check_free_seat()
        spare_names = (catalogue().render(Line("lobby.bot", number=n + 1)) for n in range(MOST_GUESTS + 1))
        self.add(next(name for name in (*bots.NAMES, *spare_names) if not self.called(name)), bot=True)

    def have_bots(self, count: int) -> None:
        """Those who are here already keep their seats."""
        present = [guest for guest in self if guest.bot]
        for guest in present[count:]:
            self.remove(guest)
        for _ in range(min(count - len(present), MOST_SEATS - len(self.seated))):
            self.add_bot()

    def rename(self, guest: Guest, name: str) -> None:
        guest.name = self._free(name, guest)

    def set_alias(self, guest: Guest, alias: str, pronunciation: str) -> None:
        alias = self._free(alias, guest) if alias.strip() else ""
        guest.alias, guest.pronunciation = alias, tidy(pronunciation, 2 * LONGEST_NAME)

    def sit_out(self, guest: Guest, out: bool) -> None:
        if guest.sitting_out and not out:
            self._check_free_seat()
        guest.sitting_out = out
        if self.narrator == guest.id and not out:
            self.narrator = None

    def move(self, guest: Guest, to: int) -> None:
        if guest.sitting_out or not 0 <= to < len(self.seated):
            raise Refusal(Line("refused.no_such_seat"))
        order = [other for other in self.seated if other is not guest]
        order.insert(to, guest)
        self.everyone = order + [other for other in self.everyone if other not in order]

    def remove(self, guest: Guest) -> None:
        guest.gone = True
        if self.narrator == guest.id:
            self.narrator = None
        if self.host == guest.id:
            self.host = None

    def forget_the_gone(self, still_needed: list[str]) -> None:
        self.everyone = [guest for guest in self.everyone if not guest.gone or guest.id in still_needed]

    def _check_free_seat(self) -> None:
        if self.is_full:
            raise Refusal(Line("refused.seats_taken", seats=MOST_SEATS))

    def _free(self, name: str, owner: Guest | None = None) -> str:
        if is_blank(name := tidy(name)):
            raise Refusal(Line("refused.no_name"))
        if other := self.called(name, besides=owner):
            raise NameTaken(Line("refused.name_taken", name=other.name))
        return name
