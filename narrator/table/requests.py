"""Who may ask what of the table, and what then happens."""

import hmac
from dataclasses import dataclass

from narrator.refusal import NotAllowed, Refusal, UnknownToken, WrongCode
from narrator.table import commands, controls
from narrator.table.guests import Guest, fingerprint
from narrator.table.hand_over import HandOver
from narrator.table.table import Table
from narrator.table.tally import SpokenTally
from narrator.words import Line, Seat

SHORTEST_TICKET = 16


@dataclass(frozen=True)
class Caller:
    """A guest's phone, or with no guest the table screen."""

    guest: Guest | None
    is_host: bool


def identify(table: Table, token: str) -> Caller:
    if hmac.compare_digest(fingerprint(token), fingerprint(table.store.host_key)):
        return Caller(None, is_host=True)
    if guest := table.evening.guests.by_key(fingerprint(token)):
        return Caller(guest, is_host=guest.id == table.evening.guests.host)
    raise UnknownToken("You have no seat at this table. Scan the code to join.")


def join(table: Table, code: str, name: str, ticket: str) -> str:
    """Seat a guest, and return their token. The same ticket always gives the same seat."""
    if "".join(code.split()).upper() != table.evening.code:
        raise WrongCode("That is not this table's code. Scan the code on the laptop.")
    if len(ticket) < SHORTEST_TICKET:
        raise Refusal(f"A ticket has at least {SHORTEST_TICKET} characters.")
    token = hmac.new(table.store.host_key.encode(), ticket.encode(), "sha256").hexdigest()
    with table.safely():
        if not table.evening.guests.by_key(fingerprint(token)):
            if table.evening.locked and not table.hand_over:
                raise NotAllowed("The host has locked the table.")
            table.evening.guests.add(name, fingerprint(token))
    return token


def handle(table: Table, token: str, command: commands.Command) -> None:
    caller = identify(table, token)
    with table.safely():
        if isinstance(command, commands.SeatCommand):
            _from_seat(table, caller, command)
        elif isinstance(command, commands.TallyCommand):
            _from_counter(table, caller, command)
        elif not caller.is_host and not _is_about_self(table, caller, command):
            raise NotAllowed("Only the host can do that.")
        elif isinstance(command, commands.Control):
            controls.obey(table, command.name, spoken=False)
        elif isinstance(command, commands.HostCommand):
            _from_host(table, command)
        elif table.live:
            raise Refusal("That can only be changed between games.")
        elif isinstance(command, commands.LobbyCommand):
            table.lobby.handle(command)


def hear(table: Table, command: commands.Command) -> None:
    """Anyone may speak, so nothing here can harm a game."""
    with table.safely():
        if isinstance(command, commands.Control):
            if command.name in commands.SPOKEN_CONTROLS:
                controls.obey(table, command.name, spoken=True)
        elif (tally := open_tally(table)) and not table.paused:
            _hear_tally(tally, command)


def qr_text(table: Table, token: str, wifi: bool) -> str:
    if not identify(table, token).is_host:
        raise NotAllowed("Only the host can do that.")
    return table.invitation.wifi_text() if wifi else table.invitation.url(table.evening.code)


def open_tally(table: Table) -> SpokenTally | None:
    return table.live.turn.tally if table.live and table.live.turn else None


def may_count(table: Table, caller: Caller, tally: SpokenTally) -> bool:
    return caller.is_host or (caller.guest is not None and table.seat_of(caller.guest.id) == tally.counter)


def _is_about_self(table: Table, caller: Caller, command: commands.Command) -> bool:
    if table.live or not caller.guest:
        return False
    return (
        isinstance(command, commands.Rename | commands.Alias | commands.SitOut)
        and command.guest == caller.guest.id
    )


def _from_seat(table: Table, caller: Caller, command: commands.SeatCommand) -> None:
    if not (guest := caller.guest):
        raise NotAllowed("The table screen has no seat.")
    seat, hand_over = table.seat_of(guest.id), table.hand_over
    match command:
        case commands.Answer(ticket, picks):
            if not table.live or seat is None:
                raise Refusal("That question is not open any more.")
            table.live.answer(seat, ticket, picks, draft=isinstance(command, commands.Draft))
        case commands.KeepSeat():
            if not hand_over or hand_over.guest_id != guest.id:
                raise Refusal("Your seat is not being handed over.")
            table.hand_over = None
            table.narration.interject(Line("hand_over.refused", name=guest.name))
        case commands.ClaimSeat():
            if not hand_over or hand_over.guest_id == guest.id or (table.live and seat is not None):
                raise Refusal("There is no seat for you to claim.")
            hand_over.complete(table.evening.guests, guest)
            table.hand_over = None


def _from_counter(table: Table, caller: Caller, command: commands.TallyCommand) -> None:
    if not (tally := open_tally(table)):
        raise Refusal("No votes are being counted.")
    if not may_count(table, caller, tally):
        raise NotAllowed("Only the counter or the host can change the counts.")
    match command:
        case commands.Count(choice, count):
            tally.set_count(choice if isinstance(choice, bool) else Seat(choice), count)
        case commands.Counted():
            tally.finish_counting()
        case commands.Confirm(yes):
            tally.confirm(yes)


def _from_host(table: Table, command: commands.HostCommand) -> None:
    guests = table.evening.guests
    match command:
        case commands.ConfirmUndo(yes):
            table.settle_undo(yes)
        case commands.Rename(guest, name):
            guests.rename(guests.by_id(guest), name)
        case commands.Alias(guest, alias, pronunciation):
            guests.set_alias(guests.by_id(guest), alias, pronunciation)
        case commands.Remove(guest):
            guests.remove(guests.by_id(guest))
            table.hand_over = None
        case commands.Host(guest):
            if guest and (guests.by_id(guest).bot or guests.by_id(guest).gone):
                raise Refusal("The host needs a phone at the table.")
            guests.host = guest
        case commands.HandOver(guest):
            table.hand_over = HandOver(guests.by_id(guest), table.narration, table.clock) if guest else None
            table.paused = table.is_playing and (table.paused or bool(guest))
        case commands.Lock(locked):
            table.evening.locked = locked
        case commands.Address(address):
            table.invitation.choose(address)
        case commands.Wifi(network, password):
            table.invitation.share_wifi(network, password)


def _hear_tally(tally: SpokenTally, command: commands.Command) -> None:
    match command:
        case commands.HeardCounts(by_number):
            tally.hear_counts({Seat(number - 1): count for number, count in by_number.items()})
        case commands.HeardNumber(number):
            tally.hear_number(number)
        case commands.HeardDone():
            tally.hear_done()
        case commands.HeardConfirm(yes):
            tally.hear_confirm(yes)
        case commands.HeardUnclear(numbers):
            tally.hear_unsure([Seat(number - 1) for number in numbers])
