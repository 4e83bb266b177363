"""Every game in Safari's engine, from the join form to the winner."""

import pytest

from narrator.games import all_games
from tests.browser.evening import shared_view

pytestmark = pytest.mark.webkit


def play_through_mishaps(evening):
    """One phone reloads with a question open, and another loses its Wi-Fi while the game moves on."""
    reloading, cut_off, *_ = evening.phones
    evening.deal()
    cards = {phone.name: phone.read_card() for phone in evening.phones}

    reloading.load()
    assert reloading.read_card() == cards[reloading.name]

    cut_off.wifi.is_up = False
    reloading.answer()
    cut_off.find(".out-of-touch")
    assert cut_off.all(".question, .hold") == []
    cut_off.regain_wifi()
    assert cut_off.read_card() == cards[cut_off.name]

    evening.play_to_the_end()
    outcome = evening.live.runner.call(shared_view)["outcome"]
    assert evening.screen.find(".screen[data-stage=over] h1").text == outcome
    assert {phone.text(".outcome") for phone in evening.phones} == {outcome}
    return cards


@pytest.mark.parametrize("game", all_games())
def test_a_whole_game_through_a_reload_and_a_lost_connection(open_table, game):
    play_through_mishaps(open_table(game, phones=2, bots=3))


def test_a_whole_sealed_game_through_a_reload_and_a_lost_connection(open_table):
    evening = open_table("resistance", phones=5)
    evening.arrange("option", name="sealed", value=True)
    cards = play_through_mishaps(evening)
    assert list(cards.values()).count("Spy") == 2
    for phone in evening.phones:
        phone.until(lambda phone=phone: "Nobody cheated" in phone.text(".banner"), "the audit")
