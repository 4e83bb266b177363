"""Who is asking: the table code lets a guest in, a token opens a seat, and the host key the screen."""

import hmac
from dataclasses import dataclass

from narrator.refusal import NotAllowed, Refusal, UnknownToken, WrongCode
from narrator.table.seating.guests import Guest, fingerprint
from narrator.table.table import Table

SHORTEST_TICKET = 16


@dataclass(frozen=True)
class Caller:
    """A phone, or with no guests the table screen."""

    guests: list[Guest]
    """Usually one. Guests who share a phone share its token."""
    is_host: bool

    def owns(self, guest_id: str | None) -> bool:
        return any(guest.id == guest_id for guest in self.guests)


def identify(table: Table, token: str) -> Caller:
    key = fingerprint(token)
    if hmac.compare_digest(key, fingerprint(table.store.host_key)):
        return Caller([], is_host=True)
    if guests := table.evening.guests.on_phone(key):
        return Caller(guests, is_host=any(guest.id == table.evening.guests.host for guest in guests))
    raise UnknownToken("You have no seat at this table. Scan the code to join.")


def require_host(table: Table, token: str) -> None:
    if not identify(table, token).is_host:
        raise NotAllowed("Only the host can do that.")


def join(table: Table, code: str, name: str, ticket: str) -> str:
    """Seat a guest, and return their token. The same ticket always gives the same seat."""
    if "".join(code.split()).upper() != table.evening.code:
        raise WrongCode("That is not this table's code. Scan the code on the laptop.")
    if len(ticket) < SHORTEST_TICKET:
        raise Refusal(f"A ticket has at least {SHORTEST_TICKET} characters.")
    token = hmac.new(table.store.host_key.encode(), ticket.encode(), "sha256").hexdigest()
    with table.safely():
        if not table.evening.guests.on_phone(fingerprint(token)):
            if table.evening.locked and not table.hand_over:
                raise NotAllowed("The host has locked the table.")
            table.evening.guests.add(name, fingerprint(token))
    return token


def sharers(table: Table, caller: Caller) -> list[Guest]:
    """The players of this game who pass the phone between them, if there are several."""
    playing = [guest for guest in caller.guests if table.seat_of(guest.id)]
    return playing if len(playing) > 1 and table.is_playing else []


def holder(table: Table, caller: Caller) -> Guest | None:
    """Whose secrets the phone shows now. A shared one shows nobody's until someone takes it."""
    if shared := sharers(table, caller):
        return next(
            (guest for guest in shared if table.conductor and guest.id in table.conductor.holding), None
        )
    playing = [guest for guest in caller.guests if table.seat_of(guest.id) is not None]
    return next(iter(playing or caller.guests), None)
