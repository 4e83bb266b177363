"""Who may ask what of the table, and what then happens."""

from narrator.refusal import NotAllowed, Refusal
from narrator.table.play.tally import SpokenTally
from narrator.table.protocol import commands, controls
from narrator.table.protocol.access import Caller, holder, identify, sharers
from narrator.table.seating.hand_over import HandOver
from narrator.table.table import Table
from narrator.words import Line, Seat


def handle(table: Table, token: str, command: commands.Command) -> None:
    caller = identify(table, token)
    with table.safely():
        if isinstance(command, commands.SeatCommand):
            _from_seat(table, caller, command)
        elif isinstance(command, commands.TallyCommand):
            _from_counter(table, caller, command)
        elif not caller.is_host and not _is_own_affair(table, caller, command):
            raise NotAllowed("Only the host can do that.")
        elif isinstance(command, commands.Control):
            controls.obey(table, command.name, spoken=False)
        elif isinstance(command, commands.HostCommand):
            _from_host(table, command)
        elif isinstance(command, commands.SoundCommand):
            _about_sound(table, command)
        elif table.conductor:
            raise Refusal("That can only be changed between games.")
        elif isinstance(command, commands.LobbyCommand):
            table.lobby.handle(command)


def hear(table: Table, command: commands.Command) -> None:
    """Anyone may speak, so nothing here can harm a game."""
    with table.safely():
        if isinstance(command, commands.Control):
            if command.name in commands.SPOKEN_CONTROLS:
                controls.obey(table, command.name, spoken=True)
        elif table.tally and not table.paused:
            _hear_tally(table.tally, command)


def may_count(table: Table, caller: Caller) -> bool:
    return table.tally is not None and (caller.is_host or caller.owns(table.players[table.tally.counter].id))


def _is_own_affair(table: Table, caller: Caller, command: commands.Command) -> bool:
    """Between games, guests may rename themselves, sit out and leave."""
    match command:
        case commands.Rename(guest) | commands.Alias(guest) | commands.SitOut(guest) | commands.Remove(guest):
            return caller.owns(guest) and not (table.is_playing and table.seat_of(guest) is not None)
    return False


def _from_seat(table: Table, caller: Caller, command: commands.SeatCommand) -> None:
    if not caller.guests:
        raise NotAllowed("The table screen has no seat.")
    guests, hand_over = table.evening.guests, table.hand_over
    match command:
        case commands.Answer():
            _answer(table, caller, command)
        case commands.Hold(guest) if table.conductor:
            if guest and not caller.owns(guest):
                raise NotAllowed("That seat is not on this phone.")
            table.conductor.holding -= {each.id for each in caller.guests}
            table.conductor.holding |= {guest} if guest else set()
        case commands.Share(name):
            guests.share_phone(caller.guests[0], name)
        case commands.NextSeat():
            guests.take_next_seat(caller.guests)
        case commands.KeepSeat():
            if not hand_over or not caller.owns(hand_over.guest_id):
                raise Refusal("Your seat is not being handed over.")
            table.hand_over = None
            table.narration.interject(Line("hand_over.refused", name=guests.by_id(hand_over.guest_id).name))
        case commands.ClaimSeat():
            is_playing = table.conductor and any(table.seat_of(each.id) is not None for each in caller.guests)
            if not hand_over or caller.owns(hand_over.guest_id) or is_playing:
                raise Refusal("There is no seat for you to claim.")
            hand_over.complete(guests, caller.guests[0])
            table.hand_over = None


def _answer(table: Table, caller: Caller, answer: commands.Answer) -> None:
    guest, conductor = holder(table, caller), table.conductor
    if not guest or not conductor or (seat := table.seat_of(guest.id)) is None:
        raise Refusal("That question is not open any more.")
    conductor.answer(seat, answer.question, answer.picks, draft=isinstance(answer, commands.Draft))
    if sharers(table, caller) and conductor.asking and not conductor.asking.is_waiting_for(seat):
        conductor.holding.discard(guest.id)


def _from_counter(table: Table, caller: Caller, command: commands.TallyCommand) -> None:
    if not (tally := table.tally):
        raise Refusal("No votes are being counted.")
    if not may_count(table, caller):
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
        case commands.Play(game):
            if table.is_playing:
                raise Refusal("End this game first.")
            table.clear()
            table.lobby.handle(commands.Game(game))
            table.deal()
        case commands.ConfirmUndo(yes):
            table.settle_undo(yes)
        case commands.Rename(guest, name):
            guests.rename(guests.by_id(guest), name)
        case commands.Alias(guest, alias, pronunciation):
            guests.set_alias(guests.by_id(guest), alias, pronunciation)
            if pronunciation and not table.conductor:
                table.narration.interject(Line("sound.name", name=guests.by_id(guest).pronounced))
        case commands.Remove(guest):
            guests.remove(guests.by_id(guest))
            if table.hand_over and table.hand_over.guest_id == guest:
                table.hand_over = None
        case commands.Host(guest):
            if guest and (guests.by_id(guest).bot or guests.by_id(guest).gone):
                raise Refusal("The host needs a phone at the table.")
            guests.host = guest
        case commands.HandOver(guest):
            if guest and (reason := table.forbids("hand_over")):
                raise Refusal(reason)
            table.hand_over = HandOver(guests.by_id(guest), table.narration, table.clock) if guest else None
            table.paused = table.is_playing and (table.paused or bool(guest))
        case commands.Lock(locked):
            table.evening.locked = locked
        case commands.Address(address):
            table.invitation.choose(address)
        case commands.Wifi(network, password):
            table.invitation.share_wifi(network, password)


def _about_sound(table: Table, command: commands.SoundCommand) -> None:
    match command:
        case commands.Tune():
            table.evening.tuning = table.evening.tuning.changed_by(command)
            table.room.tune(table.evening.tuning)
        case _ if table.is_playing:
            raise Refusal("That can only be done between games.")
        case commands.Preview():
            table.narration.interject(Line("sound.preview"))
        case commands.SoundCheck(on):
            table.room.check_sound(on)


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
