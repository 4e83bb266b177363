"""What each screen is told. Views are allow-lists: nothing is in one unless a line here puts it there.

A viewer gets `public_view`, and beside it either `screen_view` or their own `phone_view`.
"""

from narrator.table.protocol.views.phone import phone_view
from narrator.table.protocol.views.public import View, public_view
from narrator.table.protocol.views.screen import screen_view

__all__ = ["View", "phone_view", "public_view", "screen_view"]
