"""What everyone may know."""

from collections import Counter
from operator import itemgetter
from typing import Any, TypeAlias

from narrator.board import Board
from narrator.table.clock import Countdown
from narrator.table.narration import Cast
from narrator.table.protocol.views.panels import panel_view
from narrator.table.protocol.views.setup import setup_view
from narrator.table.table import Table
from narrator.words import Line, Seat

View: TypeAlias = dict[str, Any]


def public_view(table: Table) -> View:
    conductor, cast = table.conductor, table.cast()
    asking = conductor.asking if conductor else None
    board = conductor.saved.board if conductor else Board()
    outcome = conductor.outcome if conductor else None
    relayed = conductor.saved.game.relayed if conductor else None
    playing = {guest.id for guest in table.players}
    return {
        "stage": "over" if outcome else "playing" if conductor else "lobby",
        "deal": conductor.saved.journal.path.stem if conductor else "",
        "seats": _seats(table, cast, board),
        "bench": [
            {"guest": guest.id, "name": guest.name, "sitting_out": guest.sitting_out}
            for guest in table.evening.guests
            if guest.id not in playing
        ],
        "lined_up": table.evening.guests.lined_up,
        "scores": [] if table.is_playing else _scores(table),
        "locked": table.evening.locked,
        **setup_view(table),
        "board": {
            "phase": cast.write(board.phase),
            "mood": "night" if board.night else "day",
            "panels": [panel_view(panel, cast) for panel in board.panels],
        },
        "caption": table.narration.caption,
        "story": list(conductor.story) if conductor else [],
        "clock": _clock(asking.countdown) if asking and asking.countdown else None,
        "secret": bool(asking and asking.ask.secret),
        "relay": None if relayed is None else {"length": len(relayed)},
        "paused": table.paused,
        "notice": table.notice,
        "undo": cast.write(table.undo_offer) if table.undo_offer else None,
        "hand_over": _hand_over(table),
        "outcome": cast.write(outcome.headline) if outcome else None,
        "help": [{"say": say, "does": does} for say, does in table.room.help()],
    }


def tally_view(table: Table, editable: bool) -> View | None:
    if not (spoken := table.tally):
        return None
    cast = table.cast()
    return {
        "stage": spoken.stage.value,
        "counter": cast.write(spoken.counter),
        "votes": spoken.tally.votes,
        "placed": spoken.placed,
        "rows": [
            {
                "choice": plain(choice),
                "label": cast.write(choice if isinstance(choice, Seat) else Line("tally.in_favour")),
                "number": number(choice),
                "count": spoken.counts.get(choice, 0),
            }
            for choice in spoken.tally.candidates
        ],
        "asking": plain(spoken.asking),
        "editable": editable,
    }


def plain(choice: object) -> object:
    return int(choice) if isinstance(choice, Seat) else choice


def number(choice: object) -> int | None:
    """Players count seats from 1."""
    return choice + 1 if isinstance(choice, Seat) else None


def _seats(table: Table, cast: Cast, board: Board) -> list[View]:
    conductor = table.conductor
    awaited = (
        conductor.asking.awaited
        if conductor and conductor.asking and not conductor.asking.ask.skippable
        else set()
    )
    winners = conductor.outcome.winners if conductor and conductor.outcome else ()
    on_phone = Counter(guest.key for guest in table.evening.guests if guest.key)
    warnings = {} if conductor else table.room.name_warnings(table.names)
    return [
        {
            "guest": guest.id,
            "number": seat + 1,
            "name": guest.name,
            "alias": guest.alias,
            "pronunciation": guest.pronunciation,
            "warning": None if guest.bot else warnings.get(seat + 1),
            "bot": guest.bot,
            "shares_phone": on_phone[guest.key] > 1,
            "host": guest.id == table.evening.guests.host,
            "out": seat in board.out,
            "role": cast.write(board.roles[seat]) if seat in board.roles else None,
            "badges": [cast.write(badge) for badge in board.badges.get(seat, ())],
            "awaited": seat in awaited,
            "won": seat in winners,
        }
        for seat, guest in zip(map(Seat, range(len(cast.names))), table.players, strict=True)
    ]


def _scores(table: Table) -> list[View]:
    scores = [
        {"name": guest.name, "played": len(guest.results), "won": sum(guest.results.values())}
        for guest in table.evening.guests
        if guest.results
    ]
    return sorted(scores, key=itemgetter("won"), reverse=True)


def _clock(countdown: Countdown) -> View:
    """A running clock is sent as its end, so that the view does not change as it runs."""
    if countdown.ends is None:
        return {"total": round(countdown.total), "ends": None, "left": round(countdown.left, 2)}
    return {"total": round(countdown.total), "ends": round(countdown.ends, 2), "left": None}


def _hand_over(table: Table) -> View | None:
    if not (hand_over := table.hand_over):
        return None
    guest = table.evening.guests.by_id(hand_over.guest_id)
    return {"guest": guest.id, "name": guest.name, "stage": "open" if hand_over.is_open else "announced"}
