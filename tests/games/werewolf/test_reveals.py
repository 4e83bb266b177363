"""Whatever gives a card away by day is marked, so that an undo can warn of it."""

import random
from dataclasses import replace
from itertools import chain, zip_longest

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from narrator.engine.stepper import Stepper, chance_from
from narrator.games.werewolf import GAME
from narrator.script import Reply, Say
from tests.conformance.setups import random_setup
from tests.games.werewolf.nights import VILLAGERS, choosing


def heard(setup, deal, seed):
    """The lines between each ask and the next, with nobody acting at night and the votes set by `seed`."""
    rng = random.Random(seed)
    game = Stepper(setup.game(deal, setup.options(len(deal.roles))), chance_from(random.Random(seed)))
    reply, in_the_dark = None, False
    for _ in range(120):
        lines = [cue for cue in game.advance(reply) if isinstance(cue, Say)]
        if not (ask := game.ask):
            return
        yield [*lines, *([Say(ask.prompt)] if ask.prompt else [])], in_the_dark
        reply, in_the_dark = Reply(), ask.secret
        if ask.tally:
            reply = Reply(counts=dict.fromkeys(rng.sample(ask.tally.candidates, rng.choice([1, 1, 2])), 1))


@given(st.integers())
@settings(max_examples=100)
def test_a_line_that_depends_on_who_holds_which_card_is_marked(seed):
    rng = random.Random(seed)
    setup = random_setup(GAME, 9, rng, reveal="nothing", wolves_may_pass=True)
    deal = setup.deal(9, rng)
    shuffled = replace(deal, roles=rng.sample(deal.roles, 9))
    games = heard(setup, deal, seed), heard(setup, shuffled, seed)
    for (one, in_the_dark), (other, _) in zip(*games, strict=False):
        pairs = list(zip_longest(one, other))
        if parting := next((at for at, (a, b) in enumerate(pairs, 1) if repr(a) != repr(b)), None):
            # An undo warns of any secret step as it is.
            assert in_the_dark or any(say and say.reveals for say in chain(*pairs[:parting])), pairs
            return


@pytest.mark.parametrize(("role", "warns"), [("hunter", True), ("cupid", True), ("villager", False)])
def test_an_undo_warns_once_a_vote_has_shown_a_card(party, role, warns):
    table = party(7, reveal="nothing").start(role, "werewolf", "villager", *VILLAGERS)
    table.play_until("day1/vote", choosing(cupid="Ada,Di", werewolves="Gus"))
    table.room.slow = True
    table.answer_all(choosing(vote="Ada"))
    while table.key != "day1/hunter" and table.public()["board"]["mood"] == "day":
        table.room.finish()
        table.wait(0.25)
    table.shout("undo")
    assert ("secret" in table.public()["undo"]) == warns
