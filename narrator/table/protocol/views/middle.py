"""What the screen in the middle is told: one seat's own view in that seat's step, and otherwise no secret."""

from narrator.questions import Answer, as_one
from narrator.table.narration import Cast
from narrator.table.play.conductor import Conductor
from narrator.table.play.middle import Use
from narrator.table.protocol import controls
from narrator.table.protocol.views import shapes
from narrator.table.protocol.views.card import card_view
from narrator.table.protocol.views.floor import table_floor
from narrator.table.protocol.views.instruction import instruction
from narrator.table.protocol.views.phone import question_view
from narrator.table.protocol.views.public import number, plain, tally_view
from narrator.table.table import Table
from narrator.words import Line


def middle_view(table: Table) -> shapes.PhoneView:
    conductor, cast = table.conductor, table.current.cast()
    view = shapes.PhoneView(
        me=shapes.MeView("", cast.write(Line("middle.name")), None, True, False, False, False, None),
        sharing=[],
        covered=False,
        passing=False,
        instruction=cast.write(_meanwhile(table)),
        card=None,
        backstage=None,
        reading=False,
        question=None,
        tally=tally_view(table, cast, editable=True),
        floor=table_floor(table, cast),
        controls=controls.available(table),
        cover=shapes.CoverView(None),
    )
    if conductor and not table.paused:
        _uncover(view, table, conductor, cast)
    return view


def _uncover(view: shapes.PhoneView, table: Table, conductor: Conductor, cast: Cast) -> None:
    asking, opening, alike = conductor.asking, conductor.middle.opening, conductor.middle.questions
    view.cover = shapes.CoverView(opening.page if opening else None)
    seat = opening and (opening.seat or (alike[0].seat if len(alike) == 1 else None))
    if seat:
        guest = table.players[seat]
        view.me.guest, view.me.name, view.me.number = guest.id, guest.name, number(seat)
    if asking and opening and opening.seat:
        card = conductor.saved.cards.get(opening.seat)
        view.card, view.reading = card_view(card, cast) if card else None, asking.ask.reading
        view.instruction = cast.write(Line("middle.own_turn"))
    if asking and alike:
        view.question = question_view(conductor, asking, as_one(alike), cast)
        view.question.id = conductor.ticket_for_seat(alike[0])
        if opening:
            view.instruction = cast.write(instruction(table, table.players[alike[0].seat], alike[0]))
        if len(alike) > 1:
            ticked = [asking.ticked.get(each.id, Answer()) for each in alike]
            view.question.draft = {
                pick.name: sorted({plain(choice) for each in ticked for choice in each.get(pick.name, ())})
                for pick in alike[0].picks
            }


def _meanwhile(table: Table) -> Line:
    if not (conductor := table.conductor) or conductor.outcome:
        return Line("middle.between_games")
    if table.paused:
        return Line("now.paused")
    if seat := conductor.middle.next_up:
        return Line("middle.only_for", player=seat)
    if conductor.saved.board.eyes_closed:
        return Line("middle.asleep")
    if conductor.middle.use is Use.SHARED:
        return Line("middle.one_tap")
    return (conductor.asking and conductor.asking.ask.meanwhile) or Line("now.listen")
