"""The host's own file: as people save it, and as they get it wrong."""

import json
import random
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import narrator.games.mafia as mafia
from narrator.refusal import Refusal
from tests.games.mafia.towns import entrants

EXAMPLES = Path(__file__).parents[3] / "examples"


def dealt(config):
    return mafia.new_game(entrants(8), config, rng=random.Random(3)).actors


@pytest.mark.parametrize("name", ["mafia.json", "mafia.toml"])
@pytest.mark.parametrize(
    "resave",
    [
        pytest.param(lambda text: "\ufeff" + text, id="BOM"),
        pytest.param(lambda text: text.replace("\n", "\r\n"), id="CRLF"),
        pytest.param(lambda text: "\n" + text.replace("\n", "\n\n"), id="blank lines"),
        pytest.param(str.lower, id="lower case"),
        pytest.param(lambda text: text.upper().replace("TRUE", "true"), id="upper case"),
        pytest.param(lambda text: text.replace("town_", "Town "), id="spaces"),
        pytest.param(lambda text: text.replace("government", "goverment"), id="goverment"),
    ],
)
def test_a_file_as_people_save_it_deals_the_same_game(name, resave, tmp_path):
    text = resave((EXAMPLES / name).read_text())
    (path := tmp_path / name.upper()).write_bytes(text.encode())
    clean = dealt(mafia.read_config(EXAMPLES / name))
    assert dealt(mafia.read_config(path)) == clean
    assert dealt(mafia.GAME.read_own_file(name, text)) == clean


@pytest.mark.parametrize(
    ("config", "place", "why"),
    [
        ({"tag": []}, "ours.json:", 'Did you mean "tags"?'),
        ({"tags": ["Mafioso", "town_protectiv"]}, "tag 2:", 'Did you mean "town_protective"?'),
        ({"tags": ["Mafioso", 7]}, "tag 2:", "Expected `str`, got `int`"),
        ({"tags": "Mafioso"}, "tags:", "Expected `array`"),
        ({"tags": []}, "tags:", "Too few entries"),
        ({"tags": ["Mafioso"] * 101}, "tags:", "100"),
        ({"roles": {"Doctor": {}}}, "tags:", "none can deal the Mafia"),
        ({"roles": {"Docter": {}}}, "roles:", 'Did you mean "Doctor"?'),
        ({"roles": {"Doctor": {}, "doctor": {}}}, "roles:", "given twice"),
        ({"roles": {"Doctor": {"wieght": 1}}}, "roles.Doctor:", 'Did you mean "weight"?'),
        ({"roles": {"Doctor": {"max": "2"}}}, "roles.Doctor.max:", "Expected `int`, got `str`"),
        ({"roles": {"Doctor": {"weight": -1}}}, "roles.Doctor.weight:", ">= 0"),
        ({"roles": {"Doctor": {"weight": float("nan")}}}, "roles.Doctor.weight:", ">= 0"),
        ({"roles": {"Doctor": {"settings": {"heals": 2}}}}, "roles.Doctor.settings:", "no settings"),
        ({"roles": {"Citizen": {"settings": {"maxVest": 1}}}}, "Citizen.settings:", 'mean "maxVests"?'),
        ({"roles": {"Citizen": {"settings": {"maxVests": True}}}}, "settings.maxVests:", "got `bool`"),
        ({"settings": {"clasic": True}}, "settings:", 'Did you mean "classic"?'),
        ({"settings": {"oneKill": "yes"}}, "settings.oneKill:", "Expected `bool`"),
    ],
)
def test_a_mistake_is_refused_with_the_file_the_place_and_the_way_out(config, place, why):
    with pytest.raises(Refusal) as refusal:
        mafia.GAME.read_own_file("ours.json", json.dumps({"tags": ["mafia_random"]} | config))
    message = str(refusal.value)
    assert message.startswith("ours.json") and place in message and why in message


@pytest.mark.parametrize(
    ("name", "content", "why"),
    [
        ("ours.json", b'{"tags": [\n"Mafioso" "Doctor"]}', "line 2 column 11"),
        ("ours.toml", b"\ntags = [Mafioso]", "line 2"),
        ("ours.json", b"[]", "Expected `object`"),
        ("ours.json", b"[" * 50_000, "cannot be read"),
        ("ours.toml", b"#" * 100_001, "100,000 characters"),
        ("ours.json", "{}".encode("utf-16"), "Save it again as UTF-8"),
        ("ours.txt", b"{}", "ends in .json or .toml"),
        ("ours.json", None, "No such file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_config_is_refused(name, content, why, tmp_path):
    if content:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(mafia.MafiaError, match=f"{name}.*{why}"):
        mafia.read_config(tmp_path / name)


WORDS = st.sampled_from(
    ["max", "weight", "settings", "Citizen", "Mafioso", "maxVests", "any_random", "classic"]
)
ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=6,
)


@given(st.dictionaries(st.sampled_from(["tags", "roles", "settings"]), ANYTHING, max_size=1))
def test_any_config_is_dealt_or_refused(config):
    with suppress(mafia.MafiaError):
        assert len(dealt({"tags": ["Mafioso"]} | config)) == 8
