"""What the screen in the middle may ask of the table."""

from narrator.questions import as_one
from narrator.refusal import NotAllowed, Refusal
from narrator.table.protocol import commands
from narrator.table.protocol.access import Caller
from narrator.table.table import Table
from narrator.words import Line


def turn_cover(table: Table, caller: Caller, command: commands.CoverCommand) -> None:
    if not (caller.is_middle or (caller.is_screen and not table.evening.middle)):
        raise NotAllowed(Line("refused.not_the_middle"))
    if not (conductor := table.conductor):
        return
    if isinstance(command, commands.Cover):
        conductor.middle.cover()
    elif table.paused:
        raise Refusal(Line("refused.paused"))
    else:
        conductor.middle.uncover(command.page, table.current.seat_of(command.guest))


def answer(table: Table, given: commands.Answer) -> None:
    conductor, is_draft = table.conductor, isinstance(given, commands.Draft)
    alike = conductor.middle.questions if conductor else ()
    if not conductor or not alike or given.question != conductor.ticket_for_seat(alike[0]):
        if is_draft:
            return
        raise Refusal(Line("refused.question_closed"))
    chosen = as_one(alike).check(given.picks, draft=is_draft)
    for question in alike:
        conductor.answer(question.seat, conductor.ticket(question), question.part_of(chosen), draft=is_draft)


def choose_device(table: Table, guest_id: str | None) -> None:
    """Put a guest's phone in the middle, or with no guest the laptop. Those who were on it play on."""
    evening = table.evening
    if guest_id is None:
        evening.middle = ""
        if table.conductor:
            table.conductor.middle.cover()
        return
    if table.is_playing:
        raise Refusal(Line("refused.between_games"))
    if not (key := (owner := evening.guests.by_id(guest_id)).key) or owner.gone:
        raise Refusal(Line("refused.nothing_to_lend", name=owner.name))
    evening.middle, evening.way = key, evening.way.turned("middle", True)
    evening.guests.appoint(None)
    evening.guests.give_up_phone(key)
