"""Whatever reaches a viewer is the same in two games that differ only in what they may not know.

Set GAMES=10000 for a longer run.
"""

import os
import random

import pytest

from tests.conformance.setups import GAMES
from tests.conformance.twins import make_twins

pytestmark = pytest.mark.secrecy

MANY = int(os.environ.get("GAMES", "300"))


def first_difference(one, other):
    return next(((a, b) for a, b in zip(one, other, strict=False) if a != b), (len(one), len(other)))


@pytest.mark.parametrize("name", GAMES)
def test_the_rules_tell_a_viewer_only_what_they_may_know(name):
    game, compared = GAMES[name], 0
    for seed in range(MANY):
        rng = random.Random(seed)
        twins = make_twins(game, rng.choice(game.players), rng)
        for one, other in zip(twins.one.seen, twins.other.seen, strict=True):
            assert one == other, (seed, twins.viewer, first_difference(one, other))
        compared += len(twins.one.seen)
    assert compared > 3 * MANY, "the twins part too early to show anything"
