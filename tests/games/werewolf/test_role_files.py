"""A file of roles, as people write it and get it wrong."""

import pytest

from narrator.engine.setup import Setup
from narrator.game import OWN_FILE
from narrator.games.werewolf import GAME
from narrator.games.werewolf.written.format import FIELDS
from narrator.refusal import Refusal
from tests.process import ROOT

OWL = '[[role]]\nname = "Owl"\ncard = "You hoot."\n'


def read(text):
    return GAME.read_own_file("ours.toml", text)


@pytest.mark.parametrize(
    "text",
    [
        OWL + 'side = "werewolves"\npower = "kill"\nuses = 2',
        OWL.replace("[[role]]", "[[Roles]]") + 'Side = "Wolf"\nPOWER = " Kill"\nuses = "2"\nknows = ""',
        OWL.replace("[[role]]", "[role]") + 'side = "wolves"\npower = "kill"\nuses = 2.0',
        OWL.replace("[[role]]", "") + 'side = "werewolf"\npower = "kill"\nuses = 2\n"voted out" = "dies"',
    ],
)
def test_it_is_read_however_it_is_typed(text):
    owl = {"name": "Owl", "card": "You hoot.", "side": "werewolves", "power": "kill", "uses": 2}
    assert read(text) == {"roles": [owl]}


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (OWL + 'side = "werewolves"\nattacked = "turns"', "ours.toml, Owl: The pack never attacks a wolf"),
        (OWL + 'side = "werewolves"\nwins = "alive"', "must win with the wolves"),
        (
            OWL + 'voted_out = "survives"\nwins = "voted_out"',
            "cannot win by being voted out and also be spared",
        ),
        (OWL + 'attacked = "turns"\nwins = "alive"', "cannot also have a goal of its own"),
        (OWL + "uses = 1", "It has uses, but no power"),
        (OWL + 'power = "kill"\nlearns = "role"', 'its power is not "learn"'),
        (OWL + 'power = "kill"\nuses = 0', "Choose from: every_night, 1, 2, 3"),
        (OWL + 'power = "kill"\nuses = -1', 'There is no setting "-1"'),
        (OWL + 'power = "sheild"', 'Did you mean "shield"?'),
        (OWL + 'powr = "kill"', 'role 1: There is no key "powr". Did you mean "power"?'),
        (OWL + OWL.replace("Owl", "OWL"), "given twice"),
        (OWL.replace("Owl", "Little girl"), "has a role called"),
        (OWL.replace("Owl", "???"), "needs a letter"),
        (OWL.replace("Owl", "O" * 25), "from 1 to 24 characters"),
        ('[[role]]\nname = "Owl"', "It needs a card"),
        ('[[role]]\ncard = "You hoot."', "It needs a name"),
        ('title = "Ours"', "It has no roles"),
        (OWL * 21, "20 at most"),
    ],
)
def test_a_mistake_is_refused_with_the_reason(text, why):
    with pytest.raises(Refusal) as refusal:
        read(text)
    assert why in str(refusal.value)


def test_the_examples_join_the_suggested_deck():
    setup = Setup(GAME).with_options({OWN_FILE: read((ROOT / "examples" / "roles.toml").read_text("utf-8"))})
    assert {"dowser", "locksmith", "poacher", "librarian"} <= setup.deck(12).keys()
    assert all(setup.review(players) is not None for players in GAME.players)


def test_a_name_that_the_game_uses_changes_none_of_its_lines():
    box = GAME.for_options({OWN_FILE: read(OWL.replace("Owl", "Vote") + 'power = "kill"')})
    assert "own_vote" in box.cards and GAME.words().lines.items() <= box.words().lines.items()


def test_fellows_come_in_twos_at_least():
    with pytest.raises(Refusal, match="at least two"):
        Setup(GAME).with_deck({"werewolf": 1, "mason": 1, "villager": 5}).review(7)


def test_the_docs_have_every_key_and_value():
    page = (ROOT / "docs" / "roles.md").read_text("utf-8")
    assert [word for field in FIELDS for word in (field.name, *field.values) if f"`{word}`" not in page] == []
