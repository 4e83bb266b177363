from contextlib import ExitStack, closing

import pytest

from tests.browser.evening import NAMES
from tests.live import live_table
from tests.webkit.evening import Phone, Screen, WebKitEvening

PHONE = 375, 600
LAPTOP = 1366, 800


@pytest.fixture(scope="session")
def window(tmp_path_factory):
    """`window(name, kind, size)` is started once, when it is first needed."""
    started = {}
    with ExitStack() as stack:

        def window(name, kind, size):
            if name not in started:
                started[name] = stack.enter_context(closing(kind(tmp_path_factory.mktemp(name), *size)))
            return started[name]

        yield window


@pytest.fixture
def open_table(window, tmp_path):
    """Opens a table and seats some phones. A console error on any of its pages fails the test."""
    with ExitStack() as stack:

        def leave(evening):
            assert evening.close() == []

        def open_table(game, phones, bots=0):
            live = stack.enter_context(live_table(tmp_path, game=game, bots=bots))
            guests = {name: window(name, Phone, PHONE) for name in NAMES[:phones]}
            evening = WebKitEvening(live, window("laptop", Screen, LAPTOP), guests)
            stack.callback(leave, evening)
            return evening

        yield open_table
