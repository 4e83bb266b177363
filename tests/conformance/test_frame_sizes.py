"""Whoever watches the Wi-Fi learns nothing from the size of a frame, whatever the names and the pack."""

import random

import pytest

from narrator import lines
from narrator.engine.setup import Setup
from narrator.game import OWN_FILE
from narrator.games.spyfall import packs
from narrator.table.protocol.feed import Feed
from tests.conformance.onlooker import Onlooker, first_difference
from tests.conformance.own_words import random_pack, rename_everyone, some_of
from tests.conformance.setups import GAMES, lay, phones_only, random_setup
from tests.conformance.twins import make_twins

pytestmark = pytest.mark.secrecy

SPYFALL = GAMES["spyfall"]


def seeds(quick, in_all):
    return [pytest.param(seed, marks=() if seed < quick else pytest.mark.long) for seed in range(in_all)]


def sizes_now(table):
    """Of the frame that each phone would get on connecting."""
    feed = Feed(table.table)
    streams = [feed.open(token) for token in table.tokens.values()]
    feed.publish()
    return {len(stream.next(timeout=0)) for stream in streams}


def check_every_step(table, steps):
    """As each step opens, and again when about half have answered."""
    seen = set()
    while table.table.is_playing and len(seen) < steps:
        table.tick()
        if table.key and table.key not in seen and table.table.narration.is_quiet:
            seen.add(key := table.key)
            assert len(sizes_now(table)) == 1, key
            table.answer_all(table.at_random, share=0.5)
            assert len(sizes_now(table)) == 1, key
        elif table.key in seen:
            table.answer_all(table.at_random)
    assert len(seen) > 2


def spyfall_with(pack):
    return Setup(SPYFALL).with_options({OWN_FILE: packs.dump(pack), "rounds": 1, "last_guess": True})


def test_the_spys_frame_is_no_longer_where_the_places_just_fill_the_others(party):
    pack = {f"Станция{number:02}": ["a", "b", "c"] for number in range(24)}
    check_every_step(lay(party(4, game="spyfall"), spyfall_with(pack)).start(), steps=3)


@pytest.mark.parametrize("seed", seeds(6, 24))
def test_all_phones_get_frames_of_one_size_with_any_pack(party, seed):
    rng = random.Random(seed)
    table = party(some_of(SPYFALL.players, rng), game="spyfall", seed=seed)
    rename_everyone(table, rng)
    check_every_step(lay(table, spyfall_with(random_pack(rng))).start(), steps=4)


@pytest.mark.parametrize("seed", seeds(2, 3))
@pytest.mark.parametrize("name", GAMES)
def test_all_phones_get_frames_of_one_size_with_any_names(party, name, seed):
    game, rng = GAMES[name], random.Random(seed)
    players = [game.players[0], game.players[-1], rng.choice(game.players)][seed]
    table = party(players, game=name, seed=seed)
    rename_everyone(table, rng)
    check_every_step(lay(table, random_setup(game, players, rng, **phones_only(game))).start(), steps=20)


class Eavesdropper(Onlooker):
    """Also notes when each phone gets a frame, and how long it is."""

    def watch(self):
        self.streams = [self.feed.open(token) for token in self.table.tokens.values()]
        self.traffic = []
        super().watch()
        return self.traffic

    def wait(self, seconds):
        super().wait(seconds)
        sizes = [len(stream.next(timeout=0) or b"") for stream in self.streams]
        self.traffic.append((self.table.key, self.table.table.clock.now, sizes))


def differing_twins(game, rng):
    options = phones_only(game)
    if game is SPYFALL:
        options |= {OWN_FILE: packs.dump(random_pack(rng)), "rounds": 1, "same_draws": 0.5}
    while True:
        twins = make_twins(game, rng.choice(game.players[:4]), rng, **options)
        if len(twins.one.seen) > 2 and twins.differ:
            return twins


@pytest.mark.languages
@pytest.mark.parametrize("seed", seeds(2, 6))
@pytest.mark.parametrize("name", GAMES)
def test_games_that_differ_only_in_their_secrets_look_alike_on_the_network(party, name, seed):
    lines.use(list(lines.LANGUAGES.values())[seed % len(lines.LANGUAGES)])
    rng = random.Random(seed)
    twins = differing_twins(GAMES[name], rng)

    def traffic(twin):
        table = party(len(twin.deal.roles), game=name)
        rename_everyone(table, random.Random(seed))
        return Eavesdropper(table, twins, twin, rng).watch()

    one, other = traffic(twins.one), traffic(twins.other)
    assert any(all(sizes) for _, _, sizes in one)
    assert one == other, first_difference(one, other)
