"""What a page may do about an accusation."""

from narrator.table.narration import Cast
from narrator.table.protocol.views.shapes import FloorView
from narrator.table.table import Table
from narrator.words import Line, Seat


def table_floor(table: Table, cast: Cast) -> FloorView | None:
    """For a screen that enters what anyone says aloud. It knows no secret."""
    if not (open_floor := table.current.floor) or not (floor := open_floor.floor).is_open or table.paused:
        return None
    accusation = open_floor.accusation
    waiting = cast.write(Line("floor.waiting", **accusation._asdict())) if accusation else None
    return FloorView(list(map(int, floor.accusers)), list(map(int, floor.suspects)), waiting, True, True)


def own_floor(table: Table, cast: Cast, seat: Seat | None, is_host: bool) -> FloorView | None:
    if not (view := table_floor(table, cast)) or not (open_floor := table.current.floor):
        return None
    suspects = open_floor.floor.choices(seat) if seat else []
    return FloorView(
        [int(seat)] if seat and suspects else [],
        list(map(int, suspects)),
        view.waiting,
        may_second=seat is not None and open_floor.may_second(seat),
        may_drop=is_host or seat == open_floor.by,
        is_own=True,
    )
