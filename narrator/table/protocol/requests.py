"""Which page may ask what of the table, and what then happens."""

from narrator.lines import LANGUAGES
from narrator.refusal import NotAllowed, Refusal, unknown
from narrator.table.narration import Named
from narrator.table.protocol import access, commands, controls, floor, middle, narrating
from narrator.table.protocol.access import Caller
from narrator.table.seating.way import Way
from narrator.table.table import Table
from narrator.words import Line, Seat


def handle(table: Table, token: str, command: commands.Command) -> None:
    caller = access.identify(table, token)
    if _is_late(table, command):
        return
    with table.mishaps.safely():
        if caller.is_middle and isinstance(command, commands.Answer):
            middle.answer(table, command)
        elif isinstance(command, commands.Narrator):
            narrating.appoint(table, caller, command.guest)
        elif isinstance(command, commands.NarratorCommand) or (
            caller.is_narrator and isinstance(command, commands.Answer)
        ):
            narrating.handle(table, caller, command)
        elif isinstance(command, commands.CoverCommand):
            middle.turn_cover(table, caller, command)
        elif isinstance(command, commands.SeatCommand):
            _from_seat(table, caller, command)
        elif isinstance(command, commands.FloorCommand):
            floor.tapped(table, caller, command)
        elif isinstance(command, commands.TallyCommand):
            _from_counter(table, caller, command)
        elif not caller.is_host and not _is_own_affair(table, caller, command):
            raise NotAllowed(Line("refused.only_the_host"))
        elif isinstance(command, commands.Control):
            controls.obey(table, command.name, spoken=False)
        elif isinstance(command, commands.HostCommand):
            _from_host(table, command)
        elif isinstance(command, commands.SoundCommand):
            _about_sound(table, command)
        elif table.conductor:
            raise Refusal(Line("refused.between_games"))
        elif isinstance(command, commands.LobbyCommand):
            _in_the_lobby(table, command)


def _is_late(table: Table, command: commands.Command) -> bool:
    """What only holds things up, such as a pause or a no, is never too late."""
    match command:
        case commands.Control(name):
            return controls.is_late(table, command.step, within_deal=name not in commands.STEP_CONTROLS)
        case commands.Uncover() | commands.Counted() | commands.Confirm(yes=True) | commands.Second():
            return controls.is_late(table, command.step)
    return isinstance(command, commands.Play) and controls.is_late(table, command.step, within_deal=True)


def _is_own_affair(table: Table, caller: Caller, command: commands.Command) -> bool:
    """Between games, guests may rename themselves, sit out and leave."""
    match command:
        case commands.Rename(guest) | commands.Alias(guest) | commands.SitOut(guest) | commands.Remove(guest):
            return caller.owns(guest) and not (table.is_playing and table.current.seat_of(guest))
    return False


def _from_seat(table: Table, caller: Caller, command: commands.SeatCommand) -> None:
    if not caller.guests and not (caller.is_middle and isinstance(command, commands.Tap)):
        raise NotAllowed(Line("refused.screen_has_no_seat"))
    guests, moving = table.evening.guests, table.hand_over.guest_id
    match command:
        case commands.Answer():
            _answer(table, caller, command)
        case commands.Hold(guest) if table.conductor:
            if guest and not caller.owns(guest):
                raise NotAllowed(Line("refused.not_on_this_phone"))
            table.conductor.holding -= {each.id for each in caller.guests}
            table.conductor.holding |= {guest} if guest else set()
        case commands.Share(name):
            guests.share_phone(caller.guests[0], name)
        case commands.NextSeat():
            guests.take_next_seat(caller.guests)
        case commands.KeepSeat():
            if not moving or not caller.owns(moving):
                raise Refusal(Line("refused.not_moving"))
            table.hand_over.keep(guests.by_id(moving))
        case commands.ClaimSeat():
            if not moving:
                raise Refusal(Line("refused.nothing_to_claim"))
            access.take_seat(table, guests.by_id(moving), caller.guests[0].key)


def _answer(table: Table, caller: Caller, answer: commands.Answer) -> None:
    guest, conductor = access.holder(table, caller), table.conductor
    if not guest or not conductor or (seat := table.current.seat_of(guest.id)) is None:
        raise Refusal(Line("refused.question_closed"))
    is_draft = isinstance(answer, commands.Draft)
    conductor.answer(seat, answer.question, answer.picks, draft=is_draft)
    if not is_draft and conductor.asking and not conductor.asking.is_waiting_for(seat):
        conductor.holding.discard(guest.id)


def _from_counter(table: Table, caller: Caller, command: commands.TallyCommand) -> None:
    if not (tally := table.current.tally):
        raise Refusal(Line("refused.no_count"))
    if not access.may_count(table, caller):
        raise NotAllowed(Line("refused.only_the_counter"))
    match command:
        case commands.Count(choice, count) | commands.AddVote(choice, count):
            candidate = choice if isinstance(choice, bool | str) else Seat(choice)
            if isinstance(command, commands.AddVote):
                count = max(0, tally.hands.get(candidate, 0) + count)
            tally.set_count(candidate, count)
        case commands.Counted():
            tally.finish_counting()
        case commands.Confirm(yes):
            tally.confirm(yes)


def _from_host(table: Table, command: commands.HostCommand) -> None:
    guests, hand_over = table.evening.guests, table.hand_over
    match command:
        case commands.Play(game):
            if table.is_playing:
                raise Refusal(Line("refused.end_first"))
            table.current.deal(game)
        case commands.ConfirmUndo(yes):
            table.undo.settle(yes)
        case commands.Rename(guest, name):
            guests.rename(guests.by_id(guest), name)
        case commands.Alias(guest, alias, pronunciation):
            guests.set_alias(named := guests.by_id(guest), alias, pronunciation)
            if pronunciation and not table.conductor:
                table.narration.interject(Line("sound.name", name=Named(named.name, named.pronounced)))
        case commands.Remove(guest):
            guests.remove(guests.by_id(guest))
        case commands.Host(guest):
            if guest and ((chosen := guests.by_id(guest)).bot or chosen.gone or chosen.no_phone):
                raise Refusal(Line("refused.host_needs_a_phone"))
            guests.host = guest
        case commands.Middle(guest):
            middle.choose_device(table, guest)
        case commands.HandOver(str(guest)):
            access.check_movable(table, guests.by_id(guest))
            hand_over.begin(guests.by_id(guest))
            table.undo.withdraw()
        case commands.HandOver() | commands.RefuseClaim():
            hand_over.refuse(command.guest or hand_over.guest_id)
        case commands.Lock(locked):
            table.evening.locked = locked
        case commands.Address(address):
            table.invitation.choose(address)
        case commands.Wifi(network, password):
            table.invitation.share_wifi(network, password)


def _in_the_lobby(table: Table, command: commands.LobbyCommand) -> None:
    guests, lobby = table.evening.guests, table.lobby
    match command:
        case commands.Move(guest, to):
            guests.move(guests.by_id(guest), to)
        case commands.LineUp(on=False, cancel=False):
            guests.finish_lining_up()
        case commands.LineUp(on):
            guests.lined_up = [] if on else None
        case commands.SitOut(guest, out):
            guests.sit_out(guests.by_id(guest), out)
        case commands.AddBot():
            guests.add_bot()
        case commands.AddPlayers(names):
            guests.add_without_phones(names)
            if lobby.way == Way(real_cards=True):
                table.evening.way = lobby.way.turned("middle", True)
        case commands.Way(name, on):
            table.evening.way = table.evening.way.turned(name, on)
            if not table.evening.way.human:
                guests.appoint(None)
        case commands.Game(name):
            table.evening.game = table.current.lobby(name).game.name
        case commands.Deck(deck):
            lobby.set_deck(deck)
        case commands.AddCard(role, by):
            lobby.add_card(role, by)
        case commands.Option(name, value):
            lobby.set_option(name, value)
        case commands.Upload(filename, text):
            lobby.use_file(filename, text)
        case commands.Make(entry, replacing):
            lobby.make(entry, replacing)
        case commands.SaveSetup(name, replace):
            lobby.save_setup(name, replacing=replace)
        case commands.ImportSetup(filename, text):
            lobby.import_setup(filename, text)
        case commands.LoadSetup(name):
            lobby.load_setup(name)
        case commands.ForgetSetup(name):
            lobby.forget_setup(name)


def _about_sound(table: Table, command: commands.SoundCommand) -> None:
    match command:
        case commands.Tune(language=str(code)) if code not in LANGUAGES:
            raise unknown(Line("language.kind"), code, LANGUAGES)
        case commands.Tune():
            table.tune(table.evening.tuning.changed_by(command))
        case commands.Download(on):
            table.room.download(on)
        case _ if table.is_playing:
            raise Refusal(Line("refused.between_games"))
        case commands.Preview():
            table.narration.interject(Line("sound.preview"))
        case commands.SoundCheck(on):
            table.room.check_sound(on)
