"""What everyone may know."""

from msgspec.structs import asdict

from narrator import lines
from narrator.board import Board
from narrator.game import Value
from narrator.questions import Choice
from narrator.table.clock import Countdown
from narrator.table.narration import Cast
from narrator.table.protocol import access, controls
from narrator.table.protocol.views import shapes
from narrator.table.protocol.views.panels import emblem, panel_view
from narrator.table.protocol.views.setup import setup_view
from narrator.table.seating.guests import Guest
from narrator.table.table import Table
from narrator.words import Line, Seat


def public_view(table: Table) -> shapes.PublicView:
    conductor, cast, guests = table.conductor, table.current.cast(), table.evening.guests
    asking = conductor.asking if conductor else None
    countdown = conductor.middle.countdown(asking) if conductor and asking else None
    board = conductor.saved.board if conductor else Board()
    outcome = conductor.outcome if conductor else None
    relayed = conductor.saved.game.relayed if conductor else None
    narrator = access.narrator(table)
    lacks_a_narrator = table.current.is_narrated and table.is_playing and not narrator
    playing = {guest.id for guest in table.players}
    return shapes.PublicView(
        **asdict(setup_view(table, cast.words)),
        language=lines.current().code,
        stage="over" if outcome else "playing" if conductor else "lobby",
        deal=table.current.name or "",
        step=controls.step(table),
        seats=_seats(table, cast),
        bench=[_listed(table, guest, cast) for guest in guests if guest.id not in playing],
        lined_up=guests.lined_up,
        scores=[] if table.is_playing else _scores(table),
        locked=table.evening.locked,
        board=shapes.BoardView(
            cast.write(board.phase),
            "night" if board.night else "day",
            [panel_view(panel, cast) for panel in board.panels],
        ),
        caption=table.narration.caption,
        story=[take.caption for take in conductor.story] if conductor else [],
        clock=_clock(countdown) if countdown else None,
        secret=bool(asking and asking.ask.secret),
        eyes_closed=board.eyes_closed and not outcome,
        middle=_middle(table) if table.current.way.middle else None,
        narrator=shapes.GuestView(narrator.id, narrator.name) if narrator else None,
        relay=None if relayed is None else shapes.RelayView(len(relayed)),
        paused=table.paused,
        notice=cast.maybe(Line("human.missing") if lacks_a_narrator else table.notices.current),
        undo=cast.maybe(table.undo.question),
        starting=cast.maybe(table.start.announcement),
        costs={name: cast.write(cost) for name, cost in controls.costs(table).items()},
        hand_over=_hand_over(table),
        claims=[
            shapes.GuestView(each.id, each.name) for each in guests if each.id in table.hand_over.claimed
        ],
        outcome=cast.write(outcome.headline) if outcome else None,
        help=[shapes.HelpView(cast.write(say), cast.write(does)) for say, does in table.room.help().values()],
    )


def tally_view(table: Table, cast: Cast, editable: bool) -> shapes.TallyView | None:
    if not (spoken := table.current.tally):
        return None
    accused = spoken.tally.accused
    other = Line("tally.in_favour" if spoken.hands_only else "poll.spare_all")
    other = Line("trial.counted", player=accused) if accused else other
    extra: dict[Choice, int] = dict(spoken.tally.head_start.items())
    rows = [
        shapes.CountView(
            plain(choice),
            cast.write(choice if isinstance(choice, Seat) else other),
            number(choice),
            spoken.hands.get(choice, 0),
            extra.get(accused or choice, 0),
        )
        for choice in spoken.tally.candidates
    ]
    counter, asking = cast.write(spoken.counter), None if spoken.asking is None else plain(spoken.asking)
    verdict = cast.maybe(spoken.verdict)
    return shapes.TallyView(
        spoken.stage.value, counter, spoken.tally.votes, spoken.placed, verdict, rows, asking, editable
    )


def plain(choice: Choice) -> Value:
    return int(choice) if isinstance(choice, Seat) else choice


def number(choice: object) -> int | None:
    """Players count seats from 1."""
    return choice + 1 if isinstance(choice, Seat) else None


def _listed(table: Table, guest: Guest, cast: Cast) -> shapes.ListedView:
    guests = table.evening.guests
    return shapes.ListedView(
        guest.id,
        guest.name,
        alias=guest.alias,
        pronunciation=guest.pronunciation,
        bot=guest.bot,
        shares_phone=bool(guest.key) and len(guests.on_phone(guest.key)) > 1,
        no_phone=guest.no_phone,
        host=guest.id == guests.host,
        sitting_out=guest.sitting_out,
        removal=cast.write(Line("cost.removal_with_score" if guest.results else "cost.removal")),
    )


def _seats(table: Table, cast: Cast) -> list[shapes.ListedView]:
    conductor = table.conductor
    asking = conductor.asking if conductor else None
    awaited = asking.awaited if asking and not asking.ask.skippable else set()
    warnings = {} if conductor else table.room.name_warnings(table.current.names)
    leaving = conductor.leaving if conductor else set()
    seats, cost = [], "cost.may_end" if leaving else "cost.leaves"
    for place, guest in enumerate(table.players):
        seats.append(view := _listed(table, guest, cast))
        seat, view.number = Seat(place), place + 1
        view.warning = None if guest.bot else cast.maybe(warnings.get(view.number))
        if conductor:
            board = conductor.saved.board
            view.out, view.awaited = seat in board.out, seat in awaited
            view.role, view.emblem = cast.maybe(board.roles.get(seat)), emblem(board.roles.get(seat))
            view.badges = [cast.write(badge) for badge in board.badges.get(seat, ())]
        if conductor and conductor.outcome:
            view.won = seat in conductor.outcome.winners
        elif conductor:
            view.leaving = seat in leaving
            view.removal = cast.write(Line("cost.ends" if seat in conductor.indispensable else cost))
    return seats


def _scores(table: Table) -> list[shapes.ScoreView]:
    guests = [guest for guest in table.evening.guests if guest.results]
    scores = [shapes.ScoreView(each.name, len(each.results), sum(each.results.values())) for each in guests]
    return sorted(scores, key=lambda score: -score.won)


def _clock(countdown: Countdown) -> shapes.ClockView:
    if countdown.ends is None:
        return shapes.ClockView(round(countdown.total), left=round(countdown.left, 2))
    return shapes.ClockView(round(countdown.total), ends=round(countdown.ends, 2))


def _middle(table: Table) -> shapes.MiddleView:
    view = shapes.MiddleView(on_laptop=not table.evening.middle)
    if table.conductor and table.is_playing and not table.paused:
        middle, guests = (
            table.conductor.middle,
            [shapes.GuestView(each.id, each.name) for each in table.players],
        )
        view.needed, view.borrowers = middle.is_needed, [guests[seat] for seat in middle.borrowers]
        view.next_up = guests[seat] if (seat := middle.next_up) else None
    return view


def _hand_over(table: Table) -> shapes.HandOverView | None:
    if not (moving := table.hand_over.guest_id):
        return None
    name = table.evening.guests.by_id(moving).name
    return shapes.HandOverView(moving, name, "open" if table.hand_over.is_open else "announced")
