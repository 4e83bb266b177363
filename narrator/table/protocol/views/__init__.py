"""What each screen is told. Views are allow-lists: `shapes` names all that one can hold.

A viewer gets `public_view`, and beside it their `own_view`.
"""

from narrator.table.narration import Cast
from narrator.table.protocol.access import Caller
from narrator.table.protocol.views.middle import middle_view
from narrator.table.protocol.views.phone import phone_view
from narrator.table.protocol.views.public import public_view
from narrator.table.protocol.views.screen import screen_view
from narrator.table.protocol.views.script import narrator_view
from narrator.table.protocol.views.shapes import PhoneView, ScreenView
from narrator.table.table import Table

__all__ = ["own_view", "phone_view", "public_view", "screen_view"]


def own_view(table: Table, caller: Caller, cast: Cast | None = None) -> PhoneView | ScreenView:
    if caller.is_middle:
        return middle_view(table)
    if caller.is_narrator:
        return narrator_view(table, caller)
    return screen_view(table) if caller.is_screen else phone_view(table, caller, cast)
