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


PLACES = {f"Mill {letter}": ["Miller", "Cat", "Cat"] for letter in "ABCDEFGHIJ"}
BARE = {name: [] for name in PLACES}


def read(filename, text):
    pack = GAME.read_own_file(filename, text if isinstance(text, str) else json.dumps(text))
    return {place["name"]: place["jobs"] for place in pack["locations"]}


def numbered(jobs, prefix=""):
    return {f"{prefix}role{number}": job for number, job in enumerate(jobs, 1)}


def rows(template, heading=""):
    return heading + "".join(template.format(name, number=n) + "\n" for n, name in enumerate(PLACES, 1))


@pytest.mark.parametrize(
    "data",
    [
        {"id": "mine", "name": "Mine", "locations": [{"name": n, "roles": j} for n, j in PLACES.items()]},
        [{"title": name, "image": "mill.png", "roles": jobs} for name, jobs in PLACES.items()],
        [{"location": n, "roles": [{"name": job, "hint": "?"} for job in j]} for n, j in PLACES.items()],
        [{"name": name, "jobs": ", ".join(jobs)} for name, jobs in PLACES.items()],
        PLACES,
        {"places": PLACES},
        {name: numbered([*jobs, ""]) for name, jobs in PLACES.items()},
        {f"id-{name}": {"name": name} | numbered(jobs) for name, jobs in PLACES.items()},
        {"interface.start": "Go"}
        | {f"location.{name[-1]}": name.replace(" ", "&#32;") for name in PLACES}
        | {k: job for n, j in PLACES.items() for k, job in numbered(j, f"location.{n[-1]}.").items()},
        {
            "ui": {"start": "Go"},
            "locations": {name[-1]: name for name in PLACES}
            | {"roles": {name[-1]: dict(zip("xyz", jobs, strict=True)) for name, jobs in PLACES.items()}},
        },
    ],
    ids=["roles", "titles", "hints", "commas", "map", "places", "numbered", "ids", "dotted", "nested"],
)
@pytest.mark.parametrize("filename", ["mine.json", "mine.txt"])
def test_each_published_shape_is_read(filename, data):
    assert read(filename, data) == PLACES


@pytest.mark.parametrize(
    ("filename", "text"),
    [
        ("mine.csv", rows("{},Miller,Cat,Cat")),
        ("mine.csv", rows("{};Miller;Cat;Cat;;\r", "\ufeffsep=;\r\n")),
        ("mine.csv", rows('"{}", "Miller", "Cat", "Cat"', "Our pack,,,\n,,,\n")),
        ("mine.csv", rows("{},Miller,Cat,Cat,new", "Locations\nLocation,Job 1,Job 2,Job 3,Notes\n")),
        ("mine.csv", rows("{number},Miller,{},Cat,Cat", "#,Role 1,Place,Role 2,Role 3\n")),
        ("mine.csv", rows("{};Miller;Cat;Cat", "Ort;Rolle 1;Rolle 2;Rolle 3\n")),
        ("mine.csv", rows("{};Miller, Cat, Cat", "Location;Roles\n")),
        ("mine.csv", rows("{},Miller,Cat,Cat", ",Job 1,Job 2,Job 3\n")),
        ("mine.csv", rows(",{number},{},Miller,Cat,Cat")),
        ("mine.tsv", rows("{}\tMiller\tCat\tCat")),
        ("mine.txt", rows("- {}: Miller, Cat, Cat")),
        ("mine.txt", rows("{},Miller,Cat,Cat", "```csv\n") + "```"),
    ],
    ids=lambda value: value[:24],
)
def test_a_spreadsheet_is_read(filename, text):
    assert read(filename, text) == PLACES


def test_jobs_that_count_up_are_not_taken_for_headings():
    assert read("mine.csv", rows("{},Job 1,Job 2")) == {name: ["Job 1", "Job 2"] for name in PLACES}
    assert len(read("mine.csv", "Inn,Host,Cook\nGate,Guard 1,Guard 2\n" + rows("{},Miller"))) == 12


@pytest.mark.parametrize(
    "text", [rows("{}"), rows("{number}. {}\r\n", "# Ours\n"), rows("{}", "Places:\n"), json.dumps([*PLACES])]
)
def test_a_plain_list_has_no_jobs(text):
    assert read("mine.txt", text) == BARE


def test_the_names_in_a_plain_list_keep_their_punctuation():
    odd = ["Paris, Texas", '"Big Top" Circus', "Level 3: Cellar", "Rock | Roll", "é" * 80]
    assert list(read("mine.txt", rows("{}") + "\n".join(odd)))[10:] == odd


def test_the_host_is_told_of_a_few_places_without_jobs():
    def told(text):
        warnings = packs.warnings({"own_file": GAME.read_own_file("mine.csv", text)})
        return list(map(GAME.words().render, warnings))

    assert told(rows("{},Miller") + "Made by Ada") == [
        '1 of its locations has no jobs, starting with "Made by Ada".'
    ]
    assert told(rows("{},Miller")) == told(rows("{}")) == []


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("[[locations", "[[location", ': There is no key "location". Did you mean "locations"?'),
        (
            "jobs =",
            "jbos =",
            ', location 1, Gingerbread Cottage: There is no key "jbos". Did you mean "jobs"?',
        ),
        ('name = "Troll Bridge"', "id = 4", ", location 4: Its name is missing."),
        ('"Angler"', "true", ", location 4, Troll Bridge: This should be text in quotes, not true."),
        ("Angler", "x" * 81, ", location 4, Troll Bridge: This needs from 1 to 80 characters, not 81."),
        ("Angler", r"\u001b", ", location 4, Troll Bridge: This holds a character that cannot be shown."),
        ("Troll Bridge", "ice-palace", ', location 9: The location "Ice Palace" is given twice.'),
    ],
)
def test_a_mistake_is_named_with_its_file_and_place(old, new, message):
    assert refusal(SAMPLE.replace(old, new)) == f"tales.toml{message}"


@pytest.mark.parametrize(
    ("filename", "text", "message"),
    [
        ("mine.csv", rows("{},Miller") + ",Cat", "line 11: Its name is missing."),
        ("mine.csv", "Job 1,Job 2\n" + rows("{},Miller"), "line 2: Its name is missing."),
        ("mine.json", json.dumps(PLACES | {"id": "mine"}), 'id: This should be a list, not "mine".'),
        ("mine.json", json.dumps(PLACES | {"Inn": {"Wirt": 1}}), 'Inn: There is no key "Wirt".'),
        ("mine.json", json.dumps(PLACES).replace("Mill B", "Mill A"), 'The key "Mill A" is given twice.'),
        ("mine.txt", " \n", "mine.txt is empty."),
    ],
    ids=["no name", "only jobs", "stray key", "unknown jobs", "twice", "empty"],
)
def test_what_could_be_misread_is_refused(filename, text, message):
    assert message in refusal(text, filename)


@pytest.mark.parametrize(
    ("locations", "jobs", "message"),
    [
        (9, 3, "A pack needs from 10 to 200 locations, not 9."),
        (201, 3, "200 at most, not 201."),
        (10, 21, "Place 0: There are too many jobs: 20 at most, not 21."),
    ],
)
def test_the_limits_are_stated(locations, jobs, message):
    pack = {f"Place {place}": [f"Job {job}" for job in range(jobs)] for place in range(locations)}
    assert refusal(json.dumps(packs.dump(pack)), "mine.json").endswith(message)


def test_a_pack_in_a_record_is_checked_again():
    def record(pack):
        return {
            "game": "spyfall",
            "players": [{"name": name} for name in "ABCD"],
            "options": {"own_file": pack},
        }

    assert replay(record(CLEAN), all_games())["rounds"][0]["location"] in SAMPLE
    with pytest.raises(BadRecord, match="own_file, locations: This should be a list"):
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


@given(st.sampled_from(["mine.csv", "mine.txt"]), st.text('ab1,;\t" \n#[{=', max_size=30))
def test_any_rows_are_refused_or_read_into_a_pack_that_reads_the_same_again(filename, text):
    try:
        pack = read(filename, text + "\n" + rows("{},Miller"))
    except Refusal as refused:
        assert str(refused).startswith(filename)
    else:
        assert packs.check(packs.dump(pack), "again") == pack
