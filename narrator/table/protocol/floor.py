"""Accusations and seconds, tapped or spoken."""

from narrator.refusal import NotAllowed, Refusal
from narrator.table.play.floor import OpenFloor
from narrator.table.protocol import access, commands
from narrator.table.protocol.access import Caller
from narrator.table.table import Table
from narrator.words import Line, Seat, Text


def tapped(table: Table, caller: Caller, command: commands.FloorCommand) -> None:
    """A phone speaks for its own seat. The host's screen speaks for the table, as a voice does."""
    holder = access.holder(table, caller)
    seat = table.current.seat_of(holder.id) if holder else None
    if seat is None and not caller.is_host:
        raise NotAllowed(Line("refused.not_on_this_phone"))
    try:
        floor = _open_floor(table)
        match command:
            case commands.Accuse(by, against):
                if by != seat and not caller.is_host:
                    raise NotAllowed(Line("refused.not_on_this_phone"))
                floor.accuse(_seat(table, by), _seat(table, against), aloud=by != seat)
            case commands.Second(yes=True):
                floor.second(seat)
            case commands.Second():
                if floor.against and seat != floor.by and not caller.is_host:
                    raise NotAllowed(Line("floor.not_yours"))
                floor.drop()
    except Refusal as refusal:
        raise type(refusal)(_with_names(table, refusal.why)) from None


def heard(table: Table, command: commands.Command) -> None:
    floor = None if table.paused else table.current.floor
    try:
        match command:
            case commands.HeardAccusation(by, against):
                accuser = None if by is None else _seat(table, by - 1)
                _open_floor(table).accuse(accuser, _seat(table, against - 1), aloud=True)
            case commands.HeardAccuser(number) if floor and floor.against:
                floor.accuse(_seat(table, number - 1), floor.against, aloud=True)
            case commands.HeardSecond(number) if floor and floor.accusation:
                floor.second(None if number is None else _seat(table, number - 1))
            case commands.HeardConfirm(yes=False) if floor:
                floor.drop()
            case commands.HeardUnclear() if floor:
                table.conversation.reply(Line("tally.unclear"))
    except Refusal as refusal:
        table.conversation.reply(Line("cannot.because", reason=refusal.why))


def _open_floor(table: Table) -> OpenFloor:
    if not (floor := table.current.floor):
        raise Refusal(Line("floor.closed"))
    if table.paused:
        raise Refusal(Line("refused.paused"))
    return floor


def _with_names(table: Table, why: Text) -> Text:
    """A refusal is put into words far from the seating plan."""
    if not isinstance(why, Line):
        return table.players[why].name if isinstance(why, Seat) else why
    return Line(why.key, **{gap: _with_names(table, text) for gap, text in why.gaps.items()})


def _seat(table: Table, place: int) -> Seat:
    if place not in range(len(table.players)):
        raise Refusal(Line("refused.no_such_seat"))
    return Seat(place)
