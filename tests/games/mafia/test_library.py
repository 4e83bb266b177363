"""Dealing, saving and loading, as another program would."""

import json
import logging
import random
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import narrator.games.mafia as mafia
from tests.games.mafia.towns import after, dead, entrants, town

EXAMPLES = Path(__file__).parents[3] / "examples"
CONFIG = mafia.read_config(EXAMPLES / "mafia.json")


def line_ups(players, games=100, **config):
    rng = random.Random(0)
    dealt = [mafia.new_game(entrants(players), config, rng=rng) for _ in range(games)]
    assert not any(game.check_for_win() for game in dealt)
    return [Counter(actor["role"] for actor in game.actors) for game in dealt]


def reloaded(game, config, **keywords):
    return mafia.load_game(*json.loads(json.dumps([game.actors, game.dump_state()])), config, **keywords)


def test_actors_and_state_have_their_documented_shapes():
    game = town("Godfather Mafioso! Citizen Doctor>3")
    assert game.actors[0] == {
        "id": "1",
        "name": "Name 1",
        "alias": "Alias 1",
        "role": "Godfather",
        "number": 1,
        "alive": True,
        "possible_targets": [[3, 4]],
        "targets": [],
        "allies": [
            {"alias": "Alias 1", "number": 1, "role": "Godfather", "alive": True},
            {"alias": "Alias 2", "number": 2, "role": "Mafioso", "alive": False},
        ],
        "role_actions": {},
    }
    rest = [(a["possible_targets"], a["targets"], a["role_actions"]) for a in game.actors[1:]]
    assert rest == [([], [], {}), ([[3]], [], {"remainingVests": 2}), ([[1, 3]], [3], {})]
    assert game.actors[2]["allies"] == []
    assert game.state.json["players"][1] == {"number": 2, "alias": "Alias 2", "alive": False}


def test_the_narrowest_tag_is_filled_first_and_a_role_stops_at_its_max():
    roles = {"Doctor": {"max": 1, "weight": 1000}, "Detective": {"max": 1}, "Mafioso": {"max": 1}}
    tags = ["any_random", "town_random", "town_protective", "mafia_random"]
    for dealt in line_ups(5, tags=tags, roles=roles):
        assert dealt == {"Doctor": 1, "Detective": 1, "Mafioso": 1, "Citizen": 2}


def test_roles_are_drawn_by_weight():
    roles = {"Doctor": {"weight": 3}, "Bodyguard": {}, "Detective": {"weight": 0}, "Mafioso": {}}
    dealt = sum(line_ups(4, 400, tags=["town_random", "Mafioso"], roles=roles), Counter())
    assert 270 < dealt["Doctor"] < 330
    assert dealt["Doctor"] + dealt["Bodyguard"] == 400


def test_no_deal_is_already_won():
    assert {dealt["Mafioso"] + dealt["Godfather"] for dealt in line_ups(4, tags=["any_random"] * 4)} == {
        1,
        2,
        3,
    }
    with pytest.raises(mafia.MafiaError, match="won before they begin"):
        mafia.new_game(entrants(4), {"tags": ["town_random"] * 4 + ["Mafioso"]})


def test_both_seats_and_roles_are_shuffled():
    games = [mafia.new_game(entrants(4), {"tags": ["Mafioso"]}, rng=random.Random(n)) for n in range(200)]
    places = {(a["id"], a["number"]) for game in games for a in game.actors if a["role"] == "Mafioso"}
    assert len(places) == 16


def test_vests_are_spent_unattacked_and_do_not_refill_on_loading():
    game = town("Citizen Mafioso Doctor")
    for left in (1, 0):
        game.actors[0]["targets"] = [1]
        game.resolve()
        game = reloaded(game, {})
        assert game.actors[0]["role_actions"] == {"remainingVests": left}
    assert game.actors[0]["possible_targets"] == []


@settings(max_examples=60)
@given(st.integers(4, 30), st.booleans(), st.integers(0, 10**6))
def test_saving_and_loading_at_every_turn_changes_nothing(players, classic, seed):
    config = {"tags": ["mafia_random", *["any_random", "town_random"] * 10], "settings": {"classic": classic}}

    def play(save):
        chance, taps = random.Random(seed), random.Random(seed)
        game = mafia.new_game(entrants(players), config, rng=chance)
        while not game.check_for_win() and len(dead(game)) < players:
            for actor in game.actors:
                actor["targets"] = [taps.choice(s) for s in actor["possible_targets"] if taps.random() < 0.8]
            game = reloaded(game, config, rng=chance) if save else game
            yield game.resolve().dump(), json.dumps(game.actors), game.dump_state()
            game = reloaded(game, config, rng=chance) if save else game
            if living := [actor["number"] for actor in game.actors if actor["alive"]]:
                game.lynch(taps.choice(living))
            assert sorted(grave["number"] for grave in game.dump_state()["graveyard"]) == dead(game)
        yield game.check_for_win()

    assert list(play(save=True)) == list(play(save=False))


@pytest.mark.parametrize(
    ("cast", "why"),
    [
        ("Doctor>1 Mafioso Citizen", r"Player 1 \(Alias 1, Doctor\) cannot target 1. .* are \[2, 3\]"),
        ("Mafioso>2 Godfather Citizen", "cannot target 2"),
        ("Mafioso>2 Citizen! Citizen", "cannot target 2"),
        ("Citizen>2 Mafioso Citizen", "cannot target 2"),
        ("Mafioso>9 Citizen Citizen", "cannot target 9"),
        ("Doctor>2! Mafioso Citizen", "They are dead"),
        ("Mafioso>2>3 Citizen Citizen", "one target a night"),
        ("Docter Mafioso Citizen", 'Player 1: .* Did you mean "Doctor"'),
    ],
)
def test_a_bad_player_is_refused_on_loading(cast, why):
    with pytest.raises(mafia.MafiaError, match=why):
        town(cast)


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"id": "2"}, "2 players have the id"),
        ({"id": "*"}, "stands for everyone"),
        ({"number": 2}, "2 players have the number"),
        ({"targets": "3"}, r"got `str` - at `\[0\].targets`"),
    ],
)
def test_a_bad_save_is_refused(change, why):
    game = town("Mafioso Citizen Citizen")
    game.actors[0] |= change
    with pytest.raises(mafia.MafiaError, match=why):
        reloaded(game, {})


def test_a_state_from_another_moment_is_refused():
    cast = "Mafioso>2 Citizen Citizen"
    with pytest.raises(mafia.MafiaError, match="Player 2 is alive, and yet in the graveyard"):
        mafia.load_game(town(cast).actors, after(cast).dump_state(), {})


def test_graves_as_the_original_engine_writes_them_are_filled_in():
    graves = [
        {"number": 2, "alias": "Alias 2", "deathReason": "Fell ill", "will": "Avenge me"},
        {"number": 8, "alias": "Gone", "deathReason": "Went home"},
        {"number": 9, "alias": "Old", "role": "Mayor", "cod": "Struck by lightning", "dod": 2},
    ]
    game = mafia.load_game(
        town("Mafioso Doctor! Citizen Citizen").actors, {"day": 3, "graveyard": graves}, {}
    )
    assert [tuple(grave.values()) for grave in reloaded(game, {}).dump_state()["graveyard"]] == [
        (2, "Alias 2", "Doctor", "Fell ill", 0),
        (8, "Gone", "", "Went home", 0),
        (9, "Old", "Mayor", "Struck by lightning", 2),
    ]


def test_vests_saved_under_the_original_engines_key_do_not_refill():
    game = town("Citizen Mafioso Doctor")
    game.actors[0] |= {"role_actions": None, "roleActions": {"remainingVests": 0}}
    assert reloaded(game, {}).actors[0]["role_actions"] == {"remainingVests": 0}


def test_a_refused_night_changes_nothing():
    game = town("Citizen>1 Mafioso Doctor")
    game.actors[2]["targets"] = [3]
    with pytest.raises(ValueError, match="cannot target 3"):
        game.resolve()
    game.actors[2]["targets"] = []
    game.resolve()
    assert (game.state.json["day"], game.actors[0]["role_actions"]) == (2, {"remainingVests": 1})


def test_a_lynched_player_is_buried_once_and_is_nobodys_target():
    game = town("Mafioso>2 Citizen Doctor>1 Citizen")
    game.lynch(2)
    assert [actor["targets"] for actor in game.actors] == [[], [], [1], []]
    assert game.dump_state()["graveyard"][0]["deathReason"] == "Lynched by the town"
    for number, why in ((2, "dead already"), (9, "no player number 9"), ("1", "Expected `int`")):
        with pytest.raises(mafia.MafiaError, match=why):
            game.lynch(number)


def test_the_line_up_and_the_night_are_logged(caplog):
    caplog.set_level(logging.INFO, "narrator.games.mafia")
    mafia.new_game(entrants(8), CONFIG)
    after("Mafioso>2 Citizen Citizen")
    assert "Line-up: 1 Alias" in caplog.text
    assert "killed_by_mafia > 2" in caplog.text


@pytest.mark.parametrize(
    ("example", "prints"),
    [
        ("new", '"possible_targets"'),
        ("load", "{'remainingVests': 1}"),
        ("resolve", "You followed Flo, who visited Cy."),
        ("simulate", "Winners:"),
    ],
)
def test_the_examples_run(example, prints, tmp_path):
    ran = subprocess.run(
        [sys.executable, EXAMPLES / f"{example}.py"], capture_output=True, encoding="utf-8", cwd=tmp_path
    )
    assert ran.returncode == 0, ran.stderr
    assert prints in ran.stdout
