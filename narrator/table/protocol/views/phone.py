"""What one phone is told besides. This is the only way by which a secret leaves the rules."""

from narrator.questions import Answer, Manner, Pick, Question
from narrator.refusal import Refusal
from narrator.script import Until
from narrator.table.narration import Cast
from narrator.table.play.conductor import Conductor
from narrator.table.play.open_ask import OpenAsk
from narrator.table.protocol import access, controls
from narrator.table.protocol.access import Caller
from narrator.table.protocol.views import shapes
from narrator.table.protocol.views.backstage import backstage_view, watches
from narrator.table.protocol.views.card import card_view
from narrator.table.protocol.views.floor import own_floor
from narrator.table.protocol.views.instruction import instruction
from narrator.table.protocol.views.public import number, plain, tally_view
from narrator.table.seating.guests import Guest
from narrator.table.table import Table
from narrator.words import Line, Seat


def phone_view(table: Table, caller: Caller, cast: Cast | None = None) -> shapes.PhoneView:
    """Whoever makes many views at once gives them one `cast`."""
    conductor, cast, holder = table.conductor, cast or table.current.cast(), access.holder(table, caller)
    asking = conductor.asking if conductor else None
    guest = holder or caller.guests[0]
    seat = table.current.seat_of(guest.id)
    card = conductor.saved.cards.get(seat) if conductor and holder and seat else None
    question = asking.question_for(seat) if asking and holder and seat else None
    if table.paused and asking and asking.ask.secret:
        question = None  # eyes are open, and wander
    sharing = _sharing(table, caller, asking)
    next_up = next((each.name for each in sharing if each.wanted), None)
    covered = Line("now.pass_phone", player=next_up) if next_up else Line("now.shared")
    return shapes.PhoneView(
        me=shapes.MeView(
            guest.id,
            guest.name,
            number(seat),
            host=caller.is_host,
            playing=seat is not None,
            out=bool(conductor and holder and seat in conductor.saved.board.out),
            may_keep=caller.owns(table.hand_over.guest_id),
            may_claim=cast.maybe(_claim(table, guest)),
        ),
        sharing=sharing,
        covered=holder is None,
        passing=bool(access.sharers(table, caller)),
        instruction=cast.write(instruction(table, guest, question) if holder else covered),
        card=card_view(card, cast) if card else None,
        backstage=backstage_view(conductor, cast)
        if conductor and holder and watches(conductor, seat)
        else None,
        reading=bool(asking and asking.ask.reading),
        question=question_view(conductor, asking, question, cast)
        if conductor and asking and question
        else None,
        tally=tally_view(table, cast, editable=access.may_count(table, caller)),
        floor=own_floor(table, cast, seat if holder else None, caller.is_host),
        controls=controls.available(table) if caller.is_host else [],
    )


def _claim(table: Table, guest: Guest) -> Line | None:
    if not (table.hand_over.is_open and (moving := table.hand_over.guest_id)):
        return None
    try:
        stand_in = access.check_claim(table, owner := table.evening.guests.by_id(moving), guest.key)
    except Refusal:
        return None
    return Line("cost.claim_instead" if stand_in else "cost.claim_too", name=owner.name, own=guest.name)


def _sharing(table: Table, caller: Caller, asking: OpenAsk | None) -> list[shapes.SharerView]:
    """Everyone on a shared phone. In a secret step every living seat is wanted, whatever its role."""

    def is_wanted(guest: Guest) -> bool:
        seat = table.current.seat_of(guest.id)
        return bool(asking and seat and asking.ask.until is not Until.FIRST and asking.is_waiting_for(seat))

    guests = access.sharers(table, caller) if table.is_playing else caller.guests
    return [shapes.SharerView(each.id, each.name, is_wanted(each)) for each in guests if len(guests) > 1]


def question_view(
    conductor: Conductor, asking: OpenAsk, question: Question, cast: Cast
) -> shapes.QuestionView:
    ask, ticked, answered = asking.ask, asking.ticked, question.id in conductor.saved.answers
    together = question.manner is Manner.TOGETHER
    partners = [each for each in ask.questions if together and each.name == question.name]
    changeable = asking.is_changeable(question)
    picked = {each.seat: ticked.get(each.id, Answer()) for each in partners or [question] * changeable}
    is_hidden = question.parcel or (answered and question.hidden and not changeable)
    own = Answer() if is_hidden else ticked.get(question.id, Answer())
    return shapes.QuestionView(
        id=conductor.ticket(question),
        prompt=cast.write(question.prompt),
        picks=[_pick(pick, question, picked, cast) for pick in question.picks if pick.choices],
        confirm=cast.write(
            question.button or Line("button.confirm" if question.has_choices else "button.done")
        ),
        changeable=changeable,
        hidden=question.hidden,
        tucked=question.tucked,
        draft={name: list(map(plain, chosen)) for name, chosen in own.items()},
        answered=answered,
        confirmed=question.id in asking.confirmed,
        optional=question.optional,
        parcel=question.parcel and question.parcel.step,
    )


def _pick(pick: Pick, question: Question, picked: dict[Seat, Answer], cast: Cast) -> shapes.PickView:
    choices = [
        shapes.ChoiceView(
            plain(choice),
            cast.write(pick.labels.get(choice, choice)),
            number(choice),
            [cast.write(seat) for seat in picked if choice in picked[seat].get(pick.name, ())],
            cast.maybe(pick.hints.get(choice)),
        )
        for choice in pick.choices
    ]
    filler = pick.for_show and not question.tucked
    return shapes.PickView(pick.name, cast.maybe(pick.label), pick.least, pick.most, filler, choices)
