from contextlib import ExitStack

import pytest

from tests.any_table.sitting import Sitting
from tests.browser.conftest import browser  # noqa: F401


@pytest.fixture
def sit_down(browser, tmp_path):  # noqa: F811
    """Opens a table for a game. A console error on any of its pages fails the test."""
    with ExitStack() as closing:

        def leave(sitting):
            assert sitting.close() == []

        def sit_down(game):
            closing.callback(leave, sitting := Sitting(browser, tmp_path, game))
            return sitting

        yield sit_down
