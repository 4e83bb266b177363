"""What one phone is told besides. This is the only way by which a secret leaves the rules."""

from narrator.questions import Answer, Manner, Pick, Question
from narrator.script import Card, Until
from narrator.table.narration import Cast
from narrator.table.play.conductor import Conductor
from narrator.table.play.open_ask import OpenAsk
from narrator.table.protocol import controls
from narrator.table.protocol.access import Caller, holder, sharers
from narrator.table.protocol.requests import may_count
from narrator.table.protocol.views.public import View, number, plain, tally_view
from narrator.table.seating.guests import Guest
from narrator.table.table import Table
from narrator.words import Line, Seat


def phone_view(table: Table, caller: Caller) -> View:
    conductor, cast, held_by = table.conductor, table.cast(), holder(table, caller)
    guest = held_by or caller.guests[0]
    seat = table.seat_of(guest.id)
    card = conductor.saved.cards.get(seat) if conductor and held_by and seat else None
    question = (
        conductor.asking.question_for(seat) if conductor and conductor.asking and held_by and seat else None
    )
    if table.paused and conductor and conductor.asking and conductor.asking.ask.secret:
        question = None  # eyes are open, and wander
    sharing = _sharing(table, caller)
    next_up = next((each["name"] for each in sharing if each["wanted"]), None)
    covered = Line("now.pass_phone", player=next_up) if next_up else Line("now.shared")
    return {
        "me": {
            "guest": guest.id,
            "name": guest.name,
            "number": number(seat),
            "host": caller.is_host,
            "playing": seat is not None,
            "out": bool(conductor and held_by and seat in conductor.saved.board.out),
        },
        "sharing": sharing,
        "covered": held_by is None,
        "passing": bool(sharers(table, caller)),
        "instruction": cast.write(_instruction(table, seat, question) if held_by else covered),
        "card": card and _card(card, cast),
        "reading": bool(conductor and conductor.asking and conductor.asking.ask.key.endswith("/look")),
        "question": _question(conductor, conductor.asking, question, cast)
        if conductor and conductor.asking and question
        else None,
        "tally": tally_view(table, editable=may_count(table, caller)),
        "controls": controls.available(table) if caller.is_host else [],
    }


def _sharing(table: Table, caller: Caller) -> list[View]:
    """Everyone on a shared phone. In a secret step every living seat is wanted, whatever its role."""
    asking = table.conductor.asking if table.conductor else None

    def is_wanted(guest: Guest) -> bool:
        seat = table.seat_of(guest.id)
        return bool(asking and seat and asking.ask.until is not Until.FIRST and asking.is_waiting_for(seat))

    guests = sharers(table, caller) if table.is_playing else caller.guests
    return [
        {"guest": each.id, "name": each.name, "wanted": is_wanted(each)} for each in guests if len(guests) > 1
    ]


def _card(card: Card, cast: Cast) -> View:
    return {
        "title": cast.write(card.title),
        "text": cast.write(card.text),
        "notes": list(map(cast.write, card.notes)),
    }


def _instruction(table: Table, seat: Seat | None, question: Question | None) -> Line:
    if not (conductor := table.conductor):
        hosts = seat and seat == table.seat_of(table.evening.guests.host)
        return Line("now.host" if hosts else "now.lobby" if seat else "now.sitting_out")
    if seat is None:
        return Line("now.next_game")
    if conductor.outcome:
        return Line("now.won" if seat in conductor.outcome.winners else "now.lost")
    if table.paused:
        return Line("now.paused")
    asking = conductor.asking
    if question and (question.optional or question.tucked):
        question = None  # nothing that must be done
    if question and question.id not in conductor.saved.answers:
        if asking and asking.ask.skippable:
            return Line("now.talk")
        return Line("now.choose" if question.has_choices else "now.tap")
    if question and asking:
        if question.manner is Manner.TOGETHER and asking.awaits_agreement:
            return Line("now.agree")
        return Line("now.answered_in_secret" if asking.ask.secret else "now.answered")
    if seat in conductor.saved.board.out:
        return Line("now.out")
    if asking and asking.tally:
        return Line(
            "now.count" if seat == asking.tally.counter else "now.point", counter=asking.tally.counter
        )
    if asking and asking.ask.meanwhile:
        return asking.ask.meanwhile
    if asking and asking.awaited:
        return Line("now.waiting_for", players=sorted(asking.awaited))
    return Line("now.night" if conductor.saved.board.night else "now.listen")


def _question(conductor: Conductor, asking: OpenAsk, question: Question, cast: Cast) -> View:
    answered = question.id in conductor.saved.answers
    together = question.manner is Manner.TOGETHER
    partners = [each for each in asking.ask.questions if together and each.name == question.name]
    # While a pack's list may be open to change, so is everyone's, or a glance would find the pack.
    changeable = together or (asking.ask.secret and asking.ask.until is Until.CLOCK and question.has_choices)
    partners = partners or [question] * changeable
    own = (
        Answer()
        if question.parcel or (answered and question.hidden and not changeable)
        else asking.picks.get(question.id, Answer())
    )
    picked = {partner.seat: asking.picks.get(partner.id, Answer()) for partner in partners}
    return {
        "id": conductor.ticket(question),
        "prompt": cast.write(question.prompt),
        "picks": [
            _pick(pick, picked, cast) | {"filler": pick.for_show and not question.tucked}
            for pick in question.picks
            if pick.choices
        ],
        "confirm": cast.write(
            question.button or Line("button.confirm" if question.has_choices else "button.done")
        ),
        "changeable": changeable,
        "hidden": question.hidden,
        "tucked": question.tucked,
        "draft": {name: list(map(plain, chosen)) for name, chosen in own.items()},
        "answered": answered,
        "optional": question.optional,
        "parcel": question.parcel and question.parcel.step,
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
