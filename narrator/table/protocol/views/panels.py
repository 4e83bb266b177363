"""What a game puts on the board, in words."""

from collections.abc import Sequence
from typing import Any

from narrator.board import Checklist, Grid, Panel, Track
from narrator.table.narration import Cast
from narrator.words import Line, Text


def panel_view(panel: Panel, cast: Cast) -> dict[str, Any]:
    write = cast.write
    match panel:
        case Track(title, cells):
            drawn = [
                {"label": write(cell.label), "note": write(cell.note), "state": cell.state} for cell in cells
            ]
            return {"kind": "track", "title": write(title), "cells": drawn}
        case Grid(title, head, rows):
            return {
                "kind": "table",
                "title": write(title),
                "head": list(map(write, head)),
                "rows": [[write(cell) for cell in row] for row in rows],
                "counts": [_counts(row, cast) for row in rows],
            }
        case Checklist(title, items):
            return {"kind": "checklist", "title": write(title), "items": list(map(write, items))}


def _counts(row: Sequence[Text], cast: Cast) -> list[dict[str, str]]:
    """A row that ends in a vote's `polls.in_full` is charted, since in words it would be a wall."""
    match row:
        case [*_, Line(gaps={"counts": list(counts)})]:
            return [
                {gap: cast.write(text) for gap, text in count.gaps.items()}
                for count in counts
                if isinstance(count, Line)
            ]
    return []
