from contextlib import ExitStack, closing

import pytest

from narrator.games.resistance.sealed.dealer import SealedDealer
from narrator.games.resistance.sealed.group import Group
from tests.sealed.node import SMALL_PRIME, Phones
from tests.sealed.table import SealedTable


@pytest.fixture
def sealed(party, monkeypatch):
    """Starts sealed games, in the small group unless another prime is given."""
    with ExitStack() as stack:

        def start(players=5, deck=None, prime=SMALL_PRIME):
            monkeypatch.setattr(SealedDealer, "group", Group(prime))
            table = party(players, game="resistance", sealed=True, first_leader="first_seat")
            table.host("deck", deck=deck)
            return SealedTable(table.start(), stack.enter_context(closing(Phones(prime))))

        yield start
