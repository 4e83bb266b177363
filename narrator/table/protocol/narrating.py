"""A human narrator: who may have their page, and what it may ask of the table."""

from narrator.refusal import NotAllowed, Refusal
from narrator.table.narration import Named
from narrator.table.play.prompter import Prompter
from narrator.table.protocol import commands, controls
from narrator.table.protocol.access import Caller
from narrator.table.table import Table
from narrator.words import Line


def appoint(table: Table, caller: Caller, guest_id: str | None) -> None:
    """The page shows every secret, so only the table screen gives it, and everyone is told."""
    guests = table.evening.guests
    if not caller.is_screen:
        raise NotAllowed(Line("refused.only_the_screen"))
    if not table.current.way.human:
        raise Refusal(Line("refused.no_human_wanted"))
    if guest_id == guests.narrator:
        return
    guest = guests.by_id(guest_id) if guest_id else None
    if guest and table.is_playing and table.current.seat_of(guest.id):
        raise Refusal(Line("refused.player_as_narrator", name=guest.name))
    guests.appoint(guest)
    if guest:
        news = Line("human.appointed", name=Named(guest.name, guest.pronounced))
        table.narration.interject(news, insists=True)


def handle(table: Table, caller: Caller, command: commands.NarratorCommand | commands.Answer) -> None:
    if not caller.is_narrator:
        raise NotAllowed(Line("refused.only_the_narrator"))
    if isinstance(command, commands.Speak):
        table.evening.speaks_for_narrator = command.on
        return
    if not isinstance(prompter := table.conductor, Prompter):
        raise Refusal(Line("answer.no_game"))
    match command:
        case commands.Draft():
            pass  # no clock runs, so nothing counts before it is confirmed
        case commands.Answer(ticket, picks):
            prompter.enter(ticket, picks)
        case _ if controls.is_late(table, command.step):
            pass
        case _ if table.paused:
            raise Refusal(Line("refused.paused"))
        case commands.GoOn() if prompter.can_go_on:
            prompter.go_on()
        case commands.StepBack() if prompter.step_back():
            table.narration.start_afresh()
            table.current.reload()
            assert isinstance(table.conductor, Prompter)
            table.conductor.settle_in(prompter.saved.board.eyes_closed)
