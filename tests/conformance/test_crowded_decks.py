"""Werewolf decks full of the roles that change hands, deceive or are the host's own, so that they meet."""

import json
import os
import random
from collections import Counter

import pytest

from narrator.engine.records import replay
from narrator.engine.simulation import simulate
from narrator.game import OWN_FILE
from narrator.games.werewolf import GAME
from narrator.games.werewolf.written.format import FIELDS, POWERS
from narrator.refusal import Refusal
from tests.conformance import twins
from tests.conformance.by_hand import call_the_roll, with_real_cards
from tests.conformance.onlooker import Onlooker, first_difference, ways_of_telling_apart
from tests.conformance.setups import GAMES, lay, random_own_file, random_setup
from tests.conformance.test_play import play_with_strays_and_restarts

RARE = ("actor", "devoted_servant", "manipulator", "tanner", "minion", "lycan", "mason", "cursed", "prince")
MANY = int(os.environ.get("GAMES", "250"))


def crowded_setup(game, players, rng, **options):
    """A random set-up in which half of the cards are rare ones, or the host's own."""
    while True:
        setup = random_setup(game, players, rng, **options)
        plain = [role for role in Counter(setup.deck(players)).elements() if role in GAME.cards]
        setup = setup.with_options({OWN_FILE: random_own_file(game.own_form({}), rng)})
        cards = [*RARE, *sorted(setup.game.cards.keys() - GAME.cards.keys()), "seer"]
        chosen = {
            role: min(setup.game.cards[role], 2) for role in rng.sample(cards, min(players // 2, len(cards)))
        }
        rest = sorted((role for role in plain if role not in chosen), key=lambda role: role != "werewolf")
        deck = Counter(chosen) + Counter(rest[: players - sum(chosen.values())])
        deck["villager"] += setup.game.deck_size(deck, players) - deck.total()
        try:
            (setup := setup.with_deck(+deck)).review(players)
        except Refusal:
            continue
        return setup


def traits(setup, players):
    for name in setup.deck(players):
        yield name
        yield from getattr(setup.game.roles[name], "written", {}).items()


@pytest.mark.long
@pytest.mark.secrecy
@pytest.mark.parametrize("night", ["called", "quick"])
def test_a_viewer_is_told_only_what_they_may_know(monkeypatch, night):
    monkeypatch.setattr(twins, "random_setup", crowded_setup)
    compared, leaks = Counter(), []
    for seed in range(MANY):
        rng = random.Random(seed)
        players = rng.choice([6, 7, 8, 9, 10, 12, 16, 23, 30])
        pair = twins.make_twins(GAME, players, rng, night=night)
        for one, other in zip(pair.one.seen, pair.other.seen, strict=True):
            leaks += [(seed, pair.viewer, first_difference(one, other))] if one != other else []
        compared.update(dict.fromkeys(traits(pair.setup, players), len(pair.one.seen)))
    assert leaks == []
    wanted = [*RARE, *((field.name, value) for field in FIELDS for value in field.values)]
    assert [each for each in wanted if compared[each] < 30] == []


def fullest_setup(players, rng, **options):
    """Of many crowded set-ups, the one with the most kinds of rare card and of night power."""
    wanted = {*RARE, *(("power", each) for each in POWERS)}
    setups = (crowded_setup(GAME, players, rng, voting="phone", **options) for _ in range(300))
    setup = max(setups, key=lambda each: len(wanted & set(traits(each, players))))
    assert set(RARE) <= setup.deck(players).keys()
    return setup


@pytest.mark.long
@pytest.mark.secrecy
@pytest.mark.parametrize("night", ["called", "quick"])
def test_a_table_of_thirty_keeps_every_rare_role_secret_through_a_night(party, monkeypatch, night):
    rng = random.Random(0)
    setup = fullest_setup(30, rng, night=night)
    monkeypatch.setattr(twins, "random_setup", lambda *_, **__: setup)
    steps = []
    while not any("'day1/" in each for each in steps):
        pair = twins.make_twins(GAME, 30, rng)
        steps = [str(each) for each in pair.one.seen]
    morning = next(n for n, each in enumerate(steps) if "'day1/" in each)
    for twin in pair:
        del twin.seen[morning + 1 :]
    one, other = (Onlooker(party(30), pair, twin, rng).watch() for twin in pair)
    assert one["views"] and one["speech"]
    assert ways_of_telling_apart(one, other) == []


@pytest.mark.long
def test_every_rare_role_takes_only_offered_moves_and_outlasts_restarts(party):
    table = party(30)
    lay(table, fullest_setup(30, table.rng, night="called")).start()
    checked = play_with_strays_and_restarts(table, restarts=0.2, until="day2/")
    assert any(key.startswith("night2/") for key in checked)


@pytest.mark.long
@pytest.mark.parametrize("players", [5, 8, 12, 20, 30])
def test_play_ends_and_replays_alike_in_both_nights(players):
    rng = random.Random(players)
    for _ in range(max(MANY // players // 2, 2)):
        game = simulate(crowded_setup(GAME, players, rng), players, rng)
        record = json.loads(json.dumps(game.record))
        for night in ("called", "quick"):
            record["options"]["night"] = night
            assert replay(record, GAMES)["winner"] == game.outcome.winner


@pytest.mark.long
@pytest.mark.parametrize("seed", range(3))
def test_they_are_played_with_real_cards(party, seed):
    table = party(9, seed=seed)
    setup = crowded_setup(GAME, 9, table.rng, voting="phone", verdict="plurality")
    deal = setup.deal(9, table.rng)
    call_the_roll(with_real_cards(lay(table, setup), [*deal.roles, *deal.spare]), deal.roles)
    saved = table.play_until(choose=table.at_random).table.conductor.saved
    record = json.loads(json.dumps(saved.recorder.record))
    assert [player["role"] for player in record["players"]] == deal.roles
    assert replay(record, GAMES)["winner"] == saved.stepper.outcome.winner
