"""No slip of a finger chooses anything, steers the game or shows a card."""

import pytest

from tests.browser.clumsy import Clumsy

pytestmark = pytest.mark.browser

TABLES = {
    "mafia": ([["Anna"], ["Ben", "Cy"]], 2, {}),
    "resistance": ([["Anna"], ["Ben"]], 3, {}),
    "spyfall": ([["Anna"], ["Ben"]], 2, {"rounds": 1, "minutes": 4}),
}
"""Who is on each phone, the bots and the options. Werewolf needs a voice, and is played in tests/room."""


@pytest.mark.parametrize("game", TABLES)
def test_double_and_late_taps_do_nothing_that_was_not_meant(open_table, game):
    phones, bots, options = TABLES[game]
    evening = open_table(game, bots=bots)
    for name, value in options.items():
        evening.arrange("option", name=name, value=value)
    players = Clumsy(evening, phones, seed=1)
    players.play()
    assert players.journaled() == players.meant
    assert any(players.meant.values())
    assert {"double", "late", "stale"} <= players.slips.keys()
    again = players.play_again()
    assert again["stage"] == "playing" and not again["paused"]
