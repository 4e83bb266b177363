"""Twin games still look alike through pauses, offers to undo, removals, ways out and a lost voice."""

import random

import pytest

from narrator.refusal import Refusal
from narrator.table.play.conductor import Conductor
from tests.conformance.meddler import Meddler
from tests.conformance.onlooker import first_difference, ways_of_telling_apart
from tests.conformance.setups import GAMES, phones_only
from tests.conformance.twins import make_twins

pytestmark = pytest.mark.secrecy

MANY = 100
AT_THE_TABLE = 6
UPSETS = 0.2
EVERYWHERE = {"pause", "undo", "remove"}
INTERRUPTIONS = {
    "werewolf": EVERYWHERE | {"draft", "lost voice", "open_eyes"},
    "mafia": EVERYWHERE | {"draft"},
    "resistance": EVERYWHERE | {"close"},
    "spyfall": EVERYWHERE | {"redeal_round"},
}


@pytest.mark.parametrize("name", GAMES)
def test_the_rules_give_nothing_away_however_an_ask_ends(name):
    game, upsets = GAMES[name], 0
    for seed in range(MANY):
        rng = random.Random(seed)
        twins = make_twins(game, rng.choice(game.players), rng, upsets=UPSETS)
        one, other = twins.one, twins.other
        assert one.seen == other.seen, (seed, twins.viewer, first_difference(one.seen[-1], other.seen[-1]))
        upsets += sum(reply.left is not None or bool(reply.way_out) for reply in one.replies[:-1])
    assert upsets > MANY / 5, "the twins part too early to show anything"


def differences(party, name, pairs, wanted=frozenset()):
    """Plays at least so many pairs, and on until each wanted interruption has been met."""
    game, rng, met = GAMES[name], random.Random(0), set()
    for _ in range(200):
        players = rng.choice(game.players[:4])
        twins = make_twins(game, players, rng, same_draws=0.7, upsets=UPSETS, **phones_only(game))
        if len(twins.one.seen) > 4 and twins.differ:
            first, second = (Meddler(party(players, game=name), twins, each, rng) for each in twins)
            one, other = first.watch(), second.watch()
            yield from ways_of_telling_apart(one, other)
            met |= first.met
            pairs -= 1
        if pairs <= 0 and met >= wanted:
            return
    raise AssertionError(f"never met: {wanted - met}")


@pytest.mark.parametrize("name", GAMES)
def test_the_table_gives_nothing_away_however_it_is_interrupted(party, name):
    assert next(differences(party, name, AT_THE_TABLE, INTERRUPTIONS.get(name, EVERYWHERE)), None) is None


def test_a_pause_that_refuses_the_spy_alone_is_found(party, monkeypatch):
    def answer(self, seat, *arguments, real=Conductor.answer, **more):
        if not self._pause.is_on or seat == self.saved.game.series.round.spy:
            real(self, seat, *arguments, **more)
        else:
            raise Refusal("Not now.")

    monkeypatch.setattr(Conductor, "answer", answer)
    assert "errors" in (way for way, _ in differences(party, "spyfall", 40))
