"""What a game puts on the board, in words."""

from collections.abc import Sequence

from narrator.board import Checklist, Gallery, Grid, Panel, Track
from narrator.polls import Counted
from narrator.table.narration import Cast
from narrator.table.protocol.views.shapes import (
    BarView,
    CellView,
    ChecklistView,
    FaceView,
    GalleryView,
    GridView,
    PanelView,
    TrackView,
)
from narrator.words import Line, Text


def panel_view(panel: Panel, cast: Cast) -> PanelView:
    write = cast.write
    match panel:
        case Track(title, cells):
            return TrackView(write(title), [CellView(write(c.label), write(c.note), c.state) for c in cells])
        case Grid(title, head, rows, timeline):
            written, bars = [list(map(write, row)) for row in rows], [_bars(row, cast) for row in rows]
            return GridView(write(title), list(map(write, head)), written, bars, timeline or any(bars))
        case Checklist(title, items):
            return ChecklistView(write(title), list(map(write, items)))


def gallery_view(gallery: Gallery, cast: Cast) -> GalleryView:
    write = cast.write
    faces = [
        FaceView(emblem(each.label) or emblem(each.note), write(each.label), write(each.note), each.count)
        for each in gallery.faces
    ]
    return GalleryView(write(gallery.title), faces, list(map(write, gallery.remarks)))


def emblem(role: "Text | None") -> str | None:
    """A role or a side is pictured by the section of the lines that holds its `name`."""
    return role.key.split(".")[-2] if isinstance(role, Line) and role.key.endswith(".name") else None


def _bars(row: Sequence[Text], cast: Cast) -> list[BarView]:
    """A vote in full is charted, since in words it would be a wall."""
    gaps = [gap for cell in row if isinstance(cell, Line) for gap in cell.gaps.values()]
    counts = [count for gap in gaps if isinstance(gap, Counted) for count in gap]
    return [BarView(**{name: cast.write(text) for name, text in count.gaps.items()}) for count in counts]
