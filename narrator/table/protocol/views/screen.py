"""What only the table screen is told."""

from dataclasses import asdict

import msgspec

from narrator.table.protocol import controls
from narrator.table.protocol.views.public import View, tally_view
from narrator.table.table import Table

LONELY_SECONDS = 60
MISSES_BEFORE_OFFER = 3


def screen_view(table: Table) -> View:
    """The host plays too, so the table screen holds no secret."""
    invitation, code = table.invitation, table.evening.code
    nobody_came = table.clock.now > LONELY_SECONDS and not table.has_seen_a_phone
    return {
        "join": {
            "url": invitation.url(code),
            "code": code,
            "address": invitation.address,
            "addresses": invitation.addresses,
            "wifi": invitation.network,
            "lonely": nobody_came or not invitation.addresses,
        },
        "sound": _sound(table),
        "setups": [{"name": saved.name, "game": saved.game} for saved in table.evening.setups],
        "tally": tally_view(table, editable=True),
        "controls": controls.available(table),
    }


def _sound(table: Table) -> View:
    status, equipment = (
        table.room.status(),
        table.room.equipment(look_again=not table.is_playing or table.paused),
    )
    others = [engine for engine in equipment.engines if engine != status.engine]
    struggling = table.conductor is not None and table.conductor.misses >= MISSES_BEFORE_OFFER
    return {
        **asdict(status),
        **asdict(equipment),
        "expecting": table.listening().expecting,
        "tuning": msgspec.to_builtins(table.evening.tuning),
        "offer": others[0] if others and struggling else None,
    }
