"""The host's own file: as people save it, and as they get it wrong."""

import json
import random
import re
from collections import Counter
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
        pytest.param(lambda text: re.sub(r"(\b[12])\b(?=[,}]| })", r"\1.0", text), id="2.0"),
        pytest.param(lambda text: re.sub(r"(\b[12])\b(?=[,}]| })", r'"\1"', text), id="quoted numbers"),
        pytest.param(lambda text: text.replace(" ", "\N{NO-BREAK SPACE}"), id="from a web page"),
        pytest.param(lambda text: f"```json\n{text}```\n", id="from a chat"),
    ],
)
def test_a_file_as_people_save_it_deals_the_same_game(name, resave, tmp_path):
    text = resave((EXAMPLES / name).read_text(encoding="utf-8"))
    (path := tmp_path / name.upper()).write_bytes(text.encode())
    clean = dealt(mafia.read_config(EXAMPLES / name))
    assert dealt(mafia.read_config(path)) == clean
    assert dealt(mafia.GAME.read_own_file(name, text)) == clean


@pytest.mark.parametrize(
    ("config", "place", "why"),
    [
        ({"tag": []}, "ours.json:", 'Did you mean "tags"?'),
        ({"tags": ["Mafioso", "town_protectiv"]}, "tags:", 'Did you mean "town_protective"?'),
        ({"tags": ["Mafioso", 7]}, "tags:", "text in quotes, not 7"),
        ({"tags": "Mafioso"}, "tags:", "should be a list"),
        ({"tags": []}, "ours.json:", "None of its tags can deal the Mafia"),
        ({"tags": ["Mafioso"] * 101}, "tags:", "100"),
        ({"roles": {"Doctor": {}}}, "ours.json:", "None of its tags can deal the Mafia"),
        ({"roles": {"Doctor": {}, "Docter": {}}}, "roles:", 'Did you mean "Doctor"?'),
        ({"roles": {"Doctor": {}, "doctor": {}}}, "roles:", "given twice"),
        ({"roles": {"Doctor": {"wieght": 1}}}, "roles, Doctor:", 'Did you mean "weight"?'),
        ({"roles": {"Doctor": {"max": 2.5}}}, "Doctor, max:", "a whole number from 0 to 100, not 2.5"),
        ({"roles": {"Doctor": {"weight": -1}}}, "Doctor, weight:", "a number from 0"),
        ({"roles": {"Doctor": {"weight": float("nan")}}}, "Doctor, weight:", "not NaN"),
        ({"roles": {"Doctor": {"weight": None}}}, "Doctor, weight:", "not null"),
        ({"roles": {"Citizen": {"settings": {"maxVest": 1}}}}, "Citizen, settings:", 'mean "maxVests"?'),
        ({"roles": {"Citizen": {"settings": {"maxVests": True}}}}, "settings, maxVests:", "not true"),
        ({"settings": {"clasic": True}}, "settings:", 'Did you mean "classic"?'),
        ({"settings": {"oneKill": "maybe"}}, "settings, oneKill:", "true or false"),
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
        ("ours.json", b'{"tags": [\n"Mafioso" "Doctor"]}', "line 2, column 11: Missing a comma"),
        ("ours.toml", b"\ntags = [Mafioso]", "line 2"),
        ("ours.json", b"[]", "should be a table"),
        ("ours.json", "{}".encode("utf-16"), "Save it again as UTF-8"),
        ("ours.json", None, "No such file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_config_is_refused(name, content, why, tmp_path):
    if content:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(mafia.MafiaError, match=f"{name}.*{why}"):
        mafia.read_config(tmp_path / name)


ORIGINAL = {
    "tags": [
        *("town_government", "town_protective", "town_power", "town_investigative", "town_random"),
        *("town_killing", "town_random", "town_random", "mafia_killing", "mafia_deception", "mafia_support"),
        *("neutral_evil", "neutral_benign", "neutral_random", "any_random"),
    ],
    "settings": {},
    "roles": {
        "Citizen": {"max": 3, "weight": 0.01, "settings": {"maxVests": 1}},
        "Mayor": {"max": 0, "weight": 1, "settings": {}},
        "Doctor": {"max": 1, "weight": 1, "settings": {}},
        "Mafioso": {"max": 1, "weight": 1, "settings": {"promotes": False}},
        "Consort": {"max": 1, "weight": 1, "settings": {}},
        "serial_killer": {"max": 1, "weight": 1, "settings": {"nightImmune": True}},
    },
}


def told(config, players):
    options = {"own_file": mafia.GAME.read_own_file("theirs.json", json.dumps(config))}
    return " ".join(map(mafia.GAME.words().render, mafia.GAME.review({}, players, options)))


@pytest.mark.parametrize("players", [4, 8, 9, 15, 20])
def test_a_config_for_the_original_engine_deals_only_our_roles(players):
    roles = Counter(actor["role"] for actor in mafia.new_game(entrants(players), ORIGINAL).actors)
    assert roles == {"Mafioso": 1, "Doctor": 1, "Citizen": players - 2}


def test_the_host_is_told_what_we_lack():
    warned = told(ORIGINAL, 15)
    assert "We have no Mayor, Consort and serial_killer, so those roles are never dealt." in warned
    assert "mafia_deception, mafia_support, neutral_benign" in warned and "will give Citizens" in warned
    assert "setting promotes does nothing" in warned
    assert "only its first 7 tags are used, and then mafia_killing" in told(ORIGINAL, 8)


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
