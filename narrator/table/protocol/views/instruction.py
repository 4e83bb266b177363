"""What a phone tells its owner to do now."""

from narrator.questions import Manner, Question
from narrator.table.play.conductor import Conductor
from narrator.table.protocol.views.backstage import watches
from narrator.table.seating.guests import MOST_SEATS, Guest
from narrator.table.table import Table
from narrator.words import Line, Seat


def instruction(table: Table, guest: Guest, question: Question | None) -> Line:
    conductor, seat = table.conductor, table.current.seat_of(guest.id)
    if seat is None:
        if guest.sitting_out:
            return Line(
                "now.no_seat" if table.evening.guests.is_full else "now.sitting_out", seats=MOST_SEATS
            )
        return Line("now.next_game" if table.is_playing else "now.next_deal")
    if not conductor:
        return Line("now.host" if guest.id == table.evening.guests.host else "now.lobby")
    if outcome := conductor.outcome:
        return Line("now.void" if outcome.void else "now.won" if seat in outcome.winners else "now.lost")
    return Line("now.paused") if table.paused else _in_play(conductor, seat, question)


def _in_play(conductor: Conductor, seat: Seat, question: Question | None) -> Line:
    asking = conductor.asking
    if asking and question and not (question.optional or question.tucked):
        if question.id not in conductor.saved.answers and asking.ask.skippable:
            return Line("now.talk")
        if question.id not in conductor.saved.answers:
            return Line("now.choose" if question.has_choices else "now.tap")
        if question.manner is Manner.TOGETHER and asking.awaits_agreement:
            return Line("now.agree")
        if question.id not in asking.confirmed:
            return Line("now.choose")
        return Line("now.answered_in_secret" if asking.ask.secret else "now.answered")
    if seat in conductor.saved.board.out:
        return Line("now.watching" if watches(conductor, seat) else "now.out")
    if asking and (tally := asking.tally) and any(each.seat == seat for each in asking.ask.questions):
        return Line("now.count" if seat == tally.counter else "now.point", counter=tally.counter)
    if asking and asking.ask.meanwhile:
        return asking.ask.meanwhile
    if asking and asking.awaited:
        return Line("now.waiting_for", players=sorted(asking.awaited))
    return Line("now.night" if conductor.saved.board.night else "now.listen")
