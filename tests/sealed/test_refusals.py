"""What a sealed game cannot offer is refused, with the reason."""

import random

import pytest

from narrator.engine.setup import Setup
from narrator.engine.simulation import simulate
from narrator.games.resistance import Resistance
from narrator.refusal import Refusal

pytestmark = pytest.mark.sealed


@pytest.mark.parametrize(
    ("choices", "why"),
    [({"bots": 1}, "no bots"), ({"voting": "voice"}, "votes by phone"), ({"lady": True}, "no Lady")],
)
def test_it_does_not_start_with(party, choices, why):
    table = party(5, game="resistance", sealed=True, **choices)
    with pytest.raises(Refusal, match=why):
        table.start()


def test_it_does_not_start_with_a_shared_phone(party):
    table = party(4, game="resistance", sealed=True)
    table.tap("Ada", "share", name="Zed")
    with pytest.raises(Refusal, match="a phone of their own"):
        table.start()


def test_it_does_not_start_without_a_voice(party):
    table = party(5, game="resistance", sealed=True)
    table.room.can_speak = False
    with pytest.raises(Refusal, match=r"voice|speak"):
        table.start()


def test_nothing_is_undone_and_no_seat_is_handed_over(sealed):
    table = sealed().play_until("mission1/cards1").party
    with pytest.raises(Refusal, match="Nothing can be taken back"):
        table.host("undo")
    with pytest.raises(Refusal, match="cannot move"):
        table.host("hand_over", guest=table.guest("Ben"))


def test_it_is_not_simulated():
    with pytest.raises(Refusal, match="no bots"):
        simulate(Setup(Resistance).with_options({"sealed": True}), 5, random.Random(0))


def test_the_laptop_cannot_deal_it():
    options = Setup(Resistance).with_options({"sealed": True}).options(5)
    with pytest.raises(Refusal, match="the phones deal"):
        Resistance(Setup(Resistance).deal(5, random.Random(0)), options)
