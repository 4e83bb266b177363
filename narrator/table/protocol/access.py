"""Who is asking: the table code lets a guest in, a token opens a seat, and the host key the screen."""

import hmac
from dataclasses import dataclass

from narrator.refusal import NotAllowed, Refusal, UnknownToken, WrongCode
from narrator.table.seating.guests import Guest, fingerprint
from narrator.table.seating.names import tidy
from narrator.table.table import Table
from narrator.words import Line, Seat

SHORTEST_TICKET = 16


@dataclass(frozen=True)
class Caller:
    """A phone, the screen in the middle, or the table screen."""

    guests: list[Guest]
    """Usually one. Guests who share a phone share its token."""
    is_host: bool
    is_middle: bool = False
    is_narrator: bool = False

    @property
    def is_screen(self) -> bool:
        """Whether it is the table screen."""
        return not (self.guests or self.is_middle)

    def owns(self, guest_id: str | None) -> bool:
        return any(guest.id == guest_id for guest in self.guests)


def identify(table: Table, token: str) -> Caller:
    key = fingerprint(token)
    if hmac.compare_digest(key, fingerprint(table.store.host_key)):
        return Caller([], is_host=True)
    in_the_middle = table.evening.middle or fingerprint(f"middle:{table.store.host_key}")
    if table.current.way.middle and hmac.compare_digest(key, in_the_middle):
        return Caller([], is_host=True, is_middle=True)
    if guests := table.evening.guests.on_phone(key):
        if guests == [narrator(table)]:
            return Caller(guests, is_host=True, is_narrator=True)
        return Caller(guests, is_host=any(guest.id == table.evening.guests.host for guest in guests))
    raise UnknownToken(Line("refused.no_seat"))


def narrator(table: Table) -> Guest | None:
    """The human narrator of the game that is on the table, or of the next. Never one of its players."""
    guests = table.evening.guests
    if guests.narrator and table.current.way.human and table.current.seat_of(guests.narrator) is None:
        return guests.by_id(guests.narrator)
    return None


def join(table: Table, code: str, name: str, ticket: str, claim: bool = False) -> str:
    """Seat a guest, or `claim` the seat that has this name. The same ticket always gives the same token."""
    if "".join(code.split()).upper() != table.evening.code:
        raise WrongCode(Line("refused.wrong_code"))
    if len(ticket) < SHORTEST_TICKET:
        raise Refusal(f"A ticket has at least {SHORTEST_TICKET} characters.")
    token = hmac.new(table.store.host_key.encode(), ticket.encode(), "sha256").hexdigest()
    key, guests = fingerprint(token), table.evening.guests
    phone, namesake = guests.on_phone(key), guests.called(tidy(name))
    with table.mishaps.safely():
        if key == table.evening.middle and not table.current.way.middle:
            table.evening.middle = ""  # it is a guest's phone again
        if key == table.evening.middle or namesake in phone or (phone and table.is_playing):
            return token
        if namesake and claim:
            take_seat(table, namesake, key)
        elif table.evening.locked and not namesake and not table.hand_over.guest_id:
            raise NotAllowed(Line("refused.locked"))
        elif phone:
            guests.share_phone(phone[0], name)
        else:
            guests.add(name, key)
    return token


def take_seat(table: Table, guest: Guest, key: str) -> None:
    stand_in, old_key = check_claim(table, guest, key), guest.key
    table.hand_over.claim(guest, key, next(iter(table.evening.guests.on_phone(key)), None))
    guest.no_phone = False
    if old_key:  # seats that have lost their phones did not share one
        table.hand_over.replaced[table.current.name, old_key] = key
    if stand_in:
        table.evening.guests.remove(stand_in)


def check_claim(table: Table, guest: Guest, key: str) -> Guest | None:
    """Refuses a phone that cannot have this seat. Returns the guest who joined on it only to get the seat."""
    check_movable(table, guest)
    phone = table.evening.guests.on_phone(key)
    is_seated = any(table.current.seat_of(each.id) for each in phone)
    follows = table.hand_over.replaced.get((table.current.name, guest.key)) == key
    if guest in phone or (is_seated and table.is_playing and not follows):
        raise Refusal(Line("refused.nothing_to_claim"))
    if len(phone) == 1 and table.conductor and not is_seated and not phone[0].results:
        return phone[0]
    table.evening.guests.check_room_on(key)
    return None


def check_movable(table: Table, guest: Guest) -> None:
    if guest.id == table.evening.guests.narrator:  # or a host's phone could pass the page on
        raise Refusal(Line("refused.narrators_phone"))
    if guest.bot or guest.gone:
        raise Refusal(Line("refused.no_phone_to_replace", name=guest.name))
    if table.is_playing and table.current.seat_of(guest.id) and (why := table.current.forbids("hand_over")):
        raise Refusal(why)


def sharers(table: Table, caller: Caller) -> list[Guest]:
    """The players of this game who pass the phone between them, if there are several."""
    playing = [guest for guest in caller.guests if table.current.seat_of(guest.id)]
    return playing if len(playing) > 1 and table.is_playing else []


def holder(table: Table, caller: Caller) -> Guest | None:
    """Whose secrets the phone shows now. A shared one shows nobody's until someone takes it."""
    if (shared := sharers(table, caller)) and table.conductor:
        return next((guest for guest in shared if guest.id in table.conductor.holding), None)
    playing = [guest for guest in caller.guests if table.current.seat_of(guest.id)]
    return next(iter(playing or caller.guests), None)


def may_count(table: Table, caller: Caller) -> bool:
    tally = table.current.tally
    counter = table.players[tally.counter].id if tally and isinstance(tally.counter, Seat) else None
    return tally is not None and (caller.is_host or caller.owns(counter))
