from contextlib import ExitStack

import pytest

from tests.browser.evening import Evening
from tests.browser.pages import chromium
from tests.live import live_table


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def open_table(browser, tmp_path):
    """Opens a table with `live_table`'s arguments. A console error on any of its pages fails the test."""
    with ExitStack() as closing:

        def leave(evening):
            assert evening.close() == []

        def open_table(game="werewolf", **arguments):
            evening = Evening(browser, closing.enter_context(live_table(tmp_path, game=game, **arguments)))
            closing.callback(leave, evening)
            return evening

        yield open_table
