"""Real cards, from the lobby to the winner."""

from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.any_table.laptop import said
from tests.any_table.sitting import MIDDLE
from tests.browser.evening import NAMES

PLAYERS = NAMES[:5]


def shuffled(table):
    """The deck on the screen, dealt by hand."""
    deck, _ = table.current.deck_and_options()
    return dict(zip(PLAYERS, list(Counter(deck).elements())[::-1], strict=True))


def own_up(table, moment, cards, titles, asleep):
    """Everyone answers the open step of the roll call, on their phone or in the middle."""
    called = moment.key.removeprefix("roll_call/")
    for name in moment.asked:
        device = table.middle if name == MIDDLE else table.phones[name]
        users = [each for each in PLAYERS if each not in table.phones] if name == MIDDLE else [name]
        if called == "each":
            labels = [titles[cards[moment.next_up if name == MIDDLE else name]]]
        else:
            labels = [each for each in users if cards[each] == called and each != asleep]
        if device.is_asleep():
            device.slide()
        expect(device.question).to_have_attribute("data-id", moment.asked[name])
        for label in labels:
            device.tap(device.choice(label))
        with table.once_sent(device, "answer"):
            device.tap(device.question.locator(".confirm"))


def role_titles(table):
    return table.current.game.role_titles()


@pytest.mark.parametrize(("game", "phones", "asleep"), [("werewolf", 2, "Emeka"), ("mafia", 0, None)])
def test_the_cards_are_called_and_played_and_a_kill_in_the_roll_call_loses_none(
    sit_down, game, phones, asleep
):
    table = sit_down(game)
    table.screen.press("Real cards")
    for name in PLAYERS[:phones]:
        table.scan(name)
    table.type_names(*PLAYERS[phones:])
    cards, titles = table.laptop.call(shuffled), table.laptop.call(role_titles)
    table.screen.start()

    def is_asked(moment):
        return moment.asked and moment.key.startswith("roll_call/")

    steps = 0
    while is_asked(
        moment := table.play_until(lambda now: is_asked(now) or (now.key or "").startswith("night"))
    ):
        own_up(table, moment, cards, titles, asleep)
        if (steps := steps + 1) == 3:
            assert moment.eyes_closed
            table.kill_and_restart()
            table.resume()
    assert any("does not add up" in line for line in table.laptop.call(said)) == bool(asleep)
    assert table.finish() == cards
