import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from narrator.engine.records import BadRecord, replay
from narrator.games import all_games
from narrator.games.spyfall import GAME, packs
from narrator.refusal import Refusal

SAMPLE = (Path(__file__).parents[3] / "examples" / "spyfall-fairy-tales.toml").read_text(encoding="utf-8")
CLEAN = GAME.read_own_file("tales.toml", SAMPLE)


def refusal(text, filename="tales.toml"):
    with pytest.raises(Refusal) as refused:
        GAME.read_own_file(filename, text)
    return str(refused.value)


def test_the_standard_pack_has_forty_places_and_more_with_seven_jobs_each():
    assert len(packs.standard()) >= 40
    assert {len(jobs) for jobs in packs.standard().values()} == {7}


@pytest.mark.parametrize(
    ("filename", "text"),
    [
        ("tales.toml", f"\ufeff{SAMPLE}"),
        ("tales.toml", SAMPLE.replace("\n", "\r\n")),
        ("tales.toml", SAMPLE.replace("\n", "\n\n")),
        ("tales.toml", SAMPLE.replace("[[locations", "[[Locations").replace("jobs =", "JOBS =")),
        ("tales.toml", SAMPLE.replace("Troll Bridge", " Troll\N{NO-BREAK SPACE} Bridge ")),
        ("tales.toml.txt", SAMPLE),
        ("TALES.JSON", f"\ufeff{json.dumps(CLEAN)}"),
    ],
    ids=["bom", "crlf", "blank lines", "case", "spaces", "notepad", "json"],
)
def test_a_pack_as_people_save_it_reads_like_a_clean_one(filename, text):
    assert GAME.read_own_file(filename, text) == CLEAN


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("[[locations", "[[location", ': There is no key "location". Did you mean "locations"?'),
        ("jobs =", "jbos =", ', location 1: There is no key "jbos". Did you mean "jobs"?'),
        ('name = "Troll Bridge"', "", ', location 4: "name" is missing.'),
        ('"Troll Bridge"', "7", ", location 4, name: This should be text in quotes, not a number."),
        (
            '"Angler"',
            "true",
            ", location 4 (Troll Bridge), job 5: This should be text in quotes, not true or false.",
        ),
        ('"Angler"', '" "', ", location 4 (Troll Bridge), job 5: This needs from 1 to 40 characters, not 0."),
        (
            "Angler",
            "x" * 41,
            ", location 4 (Troll Bridge), job 5: This needs from 1 to 40 characters, not 41.",
        ),
        (
            "Angler",
            r"\u001b",
            ", location 4 (Troll Bridge), job 5: This holds a character that cannot be shown.",
        ),
        ("Angler", "TROLL", ', location 4 (Troll Bridge): The job "TROLL" is given twice.'),
        ("Troll Bridge", "ice-palace", ': The location "Ice Palace" is given twice.'),
    ],
)
def test_a_mistake_is_named_with_its_file_and_place(old, new, message):
    assert refusal(SAMPLE.replace(old, new)) == f"tales.toml{message}"


@pytest.mark.parametrize(
    ("locations", "jobs", "message"),
    [
        (9, 3, "Too few locations. Give from 10 to 200, not 9."),
        (201, 3, "Too many locations. Give from 10 to 200, not 201."),
        (10, 2, "location 1 (Place 0): Too few jobs. Give from 3 to 20, not 2."),
        (10, 21, "Too many jobs. Give from 3 to 20, not 21."),
    ],
)
def test_the_limits_are_stated(locations, jobs, message):
    pack = {f"Place {place}": [f"Job {job}" for job in range(jobs)] for place in range(locations)}
    assert refusal(json.dumps(packs.dump(pack)), "mine.json").endswith(message)


def test_bad_syntax_is_named_by_its_line():
    assert "line 2" in refusal("[[locations]]\nname = Bakery\n")
    assert refusal("[" * 50_000, "deep.json").startswith("deep.json cannot be read as JSON")


def test_a_pack_in_a_record_is_checked_again():
    def record(pack):
        return {
            "game": "spyfall",
            "players": [{"name": name} for name in "ABCD"],
            "options": {"own_file": pack},
        }

    assert replay(record(CLEAN), all_games())["rounds"][0]["location"] in SAMPLE
    with pytest.raises(BadRecord, match="own_file, locations: This should be a list, not text"):
        replay(record({"locations": "Bakery"}), all_games())


ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(["name", "jobs", "x"]), inner)
    ),
    max_leaves=8,
)


@given(ANYTHING)
def test_any_last_entry_is_refused_or_read_into_a_pack_that_reads_the_same_again(entry):
    text = json.dumps({"locations": [*CLEAN["locations"], entry]})
    try:
        read = GAME.read_own_file("mine.json", text)
    except Refusal as refused:
        assert str(refused).startswith("mine.json, location 11")
    else:
        assert GAME.read_own_file("again.json", json.dumps(read)) == read
