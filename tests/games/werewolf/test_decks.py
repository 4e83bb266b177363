import random
from collections import Counter

import pytest

from narrator.engine.setup import Setup
from narrator.games.werewolf import GAME
from narrator.games.werewolf.decks import PRESETS, wolves_in
from narrator.refusal import Refusal

SETUP = Setup(GAME)


@pytest.mark.parametrize(
    ("deck", "reason"),
    [
        ({"villager": 8}, "no werewolf"),
        ({"werewolf": 8}, "nobody to hunt"),
        ({"werewolf": 4, "villager": 4}, "would win at once"),
        ({"werewolf": 3, "wolf_hound": 1, "villager": 4}, "would win at once"),
        ({"werewolf": 1, "thief": 1, "villager": 8}, "only werewolf could be among them"),
        ({"werewolf": 2, "thief": 1, "villager": 5}, "8 players need 10"),
        ({"werewolf": 2, "villager": 5}, "has 7 cards"),
        ({"werewolf": 2, "sister": 1, "villager": 5}, "set of 2"),
        ({"werewolf": 2, "seer": 2, "villager": 4}, "from 0 to 1 of the Seer"),
        ({"wherewolf": 2, "villager": 6}, 'Did you mean "werewolf"'),
    ],
)
def test_a_broken_deck_is_refused_with_the_reason(deck, reason):
    with pytest.raises(Refusal, match=reason):
        SETUP.with_deck(deck).review(8)


def test_a_thief_game_always_starts_with_a_wolf_in_play():
    setup, rng = SETUP.with_deck({"werewolf": 2, "thief": 1, "villager": 4}), random.Random(0)
    assert {setup.deal(5, rng).roles.count("werewolf") for _ in range(300)} == {1, 2}


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("players", GAME.players)
def test_every_preset_suits_every_size(preset, players):
    setup = SETUP.with_options({"preset": preset})
    assert [line.key for line in setup.review(players)] == []
    assert min(setup.deck(players).values()) > 0
    wolves = [1] * 3 + [2] * 5 + [3] * 6 + [4] * 5 + [5] * 4 + [6] * 4
    assert wolves_in(GAME.roles, setup.deck(players)) == wolves[players - 4]


def test_the_presets_use_every_role_between_them():
    assert {role for preset in PRESETS.values() for role in preset} | {"villager", "werewolf"} == set(
        GAME.cards
    )


def test_warnings_give_their_reasons():
    deck = {"big_bad_wolf": 1, "werewolf": 2, "villager": 5}
    warnings = [GAME.words().render(line) for line in SETUP.with_deck(deck).review(8)]
    assert warnings[0] == "The Big Bad Wolf card suits 15 or more players."
    assert "favours the wolves" in warnings[1]


def test_every_seat_is_a_wolf_equally_often():
    rng = random.Random(0)
    seats = Counter(SETUP.deal(5, rng).roles.index("werewolf") for _ in range(3000))
    assert all(520 < seats[seat] < 680 for seat in range(5))
