"""What one viewer knows besides. This is the only way by which a secret leaves the rules."""

from dataclasses import asdict

from narrator.questions import Answer, Manner, Pick, Question
from narrator.table import controls
from narrator.table.guests import Guest
from narrator.table.live import Live
from narrator.table.narration import Cast
from narrator.table.requests import Caller, may_count, open_tally
from narrator.table.table import Table
from narrator.table.turn import Turn
from narrator.table.views.public import View, number, plain, tally_view
from narrator.words import Line, Seat

LONELY_SECONDS = 60


def screen_view(table: Table) -> View:
    """The host plays too, so the table screen holds no secret."""
    invitation, code = table.invitation, table.evening.code
    nobody_came = table.clock.now > LONELY_SECONDS and not table.has_seen_a_phone
    return {
        "join": {
            "url": invitation.url(code),
            "code": code,
            "address": invitation.address,
            "addresses": invitation.addresses,
            "wifi": invitation.network,
            "lonely": nobody_came or not invitation.addresses,
        },
        "sound": asdict(table.room.status()) | {"expecting": table.listening().expecting},
        "tally": tally_view(table, editable=True),
        "controls": controls.available(table),
    }


def phone_view(table: Table, guest: Guest) -> View:
    live, cast, seat = table.live, table.cast(), table.seat_of(guest.id)
    caller = Caller(guest, is_host=guest.id == table.evening.guests.host)
    card = live.match.cards.get(seat) if live and seat else None
    question = live.turn.question_for(seat) if live and live.turn and seat else None
    tally = open_tally(table)
    return {
        "me": {
            "guest": guest.id,
            "name": guest.name,
            "number": number(seat),
            "host": caller.is_host,
            "playing": seat is not None,
            "out": bool(live and seat in live.match.board.out),
        },
        "instruction": cast.write(_instruction(table, seat, question)),
        "card": card
        and {
            "title": cast.write(card.title),
            "text": cast.write(card.text),
            "notes": [cast.write(note) for note in card.notes],
        },
        "question": _question(live, live.turn, question, cast) if live and live.turn and question else None,
        "tally": tally_view(table, editable=bool(tally and may_count(table, caller, tally))),
        "controls": controls.available(table) if caller.is_host else [],
    }


def _instruction(table: Table, seat: Seat | None, question: Question | None) -> Line:
    if not (live := table.live):
        return Line("now.lobby" if seat else "now.sitting_out")
    if seat is None:
        return Line("now.next_game")
    if live.outcome:
        return Line("now.won" if seat in live.outcome.winners else "now.lost")
    if table.paused:
        return Line("now.paused")
    turn = live.turn
    if question and question.id not in live.match.answers:
        return Line("now.choose" if question.has_choices else "now.tap")
    if question and turn:
        if question.manner is Manner.TOGETHER and not turn.ask.is_answered(live.match.answers):
            return Line("now.agree")
        return Line("now.answered_in_secret" if turn.ask.secret else "now.answered")
    if seat in live.match.board.out:
        return Line("now.out")
    if turn and turn.tally:
        return Line("now.count" if seat == turn.tally.counter else "now.point", counter=turn.tally.counter)
    if turn and turn.ask.meanwhile:
        return turn.ask.meanwhile
    if turn and turn.awaited:
        return Line("now.waiting_for", players=sorted(turn.awaited))
    return Line("now.night" if live.match.board.night else "now.listen")


def _question(live: Live, turn: Turn, question: Question, cast: Cast) -> View:
    answered = question.id in live.match.answers
    own = Answer() if answered and question.hidden else turn.picks.get(question.id, Answer())
    together = question.manner is Manner.TOGETHER
    partners = [each for each in turn.ask.questions if together and each.name == question.name]
    picked = {partner.seat: turn.picks.get(partner.id, Answer()) for partner in partners}
    return {
        "id": live.ticket(question),
        "prompt": cast.write(question.prompt),
        "picks": [_pick(pick, picked, cast) for pick in question.picks if pick.choices],
        "confirm": cast.write(
            question.button or Line("button.confirm" if question.has_choices else "button.done")
        ),
        "together": together,
        "hidden": question.hidden,
        "tucked": question.tucked,
        "draft": {name: list(map(plain, chosen)) for name, chosen in own.items()},
        "answered": answered,
    }


def _pick(pick: Pick, picked: dict[Seat, Answer], cast: Cast) -> View:
    return {
        "field": pick.name,
        "label": cast.write(pick.label) if pick.label else None,
        "least": pick.least,
        "most": pick.most,
        "choices": [
            {
                "value": plain(choice),
                "label": cast.write(pick.labels.get(choice, choice)),
                "number": number(choice),
                "picked_by": [
                    cast.write(seat) for seat in picked if choice in picked[seat].get(pick.name, ())
                ],
            }
            for choice in pick.choices
        ],
    }
