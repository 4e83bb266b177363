"""What each screen is told. Views are allow-lists: `shapes` names all that one can hold.

A viewer gets `public_view`, and beside it either `screen_view` or their own `phone_view`.
"""

from narrator.table.protocol.views.phone import phone_view
from narrator.table.protocol.views.public import public_view
from narrator.table.protocol.views.screen import screen_view

__all__ = ["phone_view", "public_view", "screen_view"]
