"""`narrator replay`, `simulate` and `games`."""

import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from narrator.cli import main
from narrator.engine.records import BadRecord, replay
from narrator.engine.simulation import simulate
from tests.conformance.setups import GAMES, random_setup
from tests.games.werewolf.records import eat, pick, record, vote

WON = record(
    "seer werewolf villager villager", pick("seer", "Ben"), eat("Cy"), vote(Ada="Ben", Di="Ben", Ben="Ada")
)
RESULT = {
    "alive": ["Ada", "Di"],
    "sheriff": None,
    "next": None,
    "winner": "village",
    "winners": ["Ada", "Cy", "Di"],
}


@pytest.fixture
def run(capsys):
    def run(*arguments):
        status = main(list(map(str, arguments)))
        printed = capsys.readouterr()
        return status, printed.out.splitlines(), printed.err

    return run


@pytest.fixture
def replayed(run, tmp_path):
    def replayed(text):
        (tmp_path / "game.json").write_bytes(text.encode())
        status, lines, _ = run("replay", tmp_path / "game.json")
        return status, list(map(json.loads, lines))

    return replayed


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(WON),
        "\ufeff\r\n" + json.dumps(WON, indent=2).replace("\n", "\r\n") + "\r\n\r\n",
        json.dumps(WON)
        .replace('"seer"', '"Seer"')
        .replace('["Cy"]', '[" cy "]')
        .replace("werewolf", "WEREWOLF"),
        json.dumps(WON).replace('"moves"', '"Moves"'),
        json.dumps(WON | {"options": {"wolves win": "last-villager", "sheriff": "False"}})
        .upper()
        .replace("ADA", "Ada")
        .replace("CY", "Cy")
        .replace("DI", "Di"),
        json.dumps(WON | {"game_id": 7, "num_players": 4, "move": "first", "host": None, "draws": None}),
    ],
)
def test_a_record_as_people_save_it(replayed, text):
    assert replayed(text) == (0, [RESULT])


def test_a_bad_record_is_reported_and_later_ones_still_run(replayed):
    late = WON | {"moves": [*WON["moves"], eat("Ada")]}
    status, results = replayed("\n".join(["{oops", json.dumps(late), "", "[]", json.dumps(WON)]))
    assert status == 1 and results[-1] == RESULT
    assert [result["move"] for result in results[:3]] == [None, 3, None]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"game": "warewolf"}, 'Did you mean "werewolf"'),
        ({"version": 2}, "update Table Narrator"),
        ({"options": {"sherif": False}}, 'Did you mean "sheriff"'),
        ({"options": {"sheriff": "day 1"}}, 'Did you mean "day1"'),
        ({"players": WON["players"][:3]}, "4 to 30 players, not 3"),
        ({"players": WON["players"][:1] * 4}, "a name of their own"),
        ({"spare": ["sear"]}, 'Did you mean "seer"'),
        ({"moves": [{"ask": "seer", "target": ["Ben"]}]}, 'Did you mean "targets"'),
        ({"moves": [{"ask": "seer", "whom": ["Ben"]}]}, "only: targets"),
        ({"moves": [{"ask": "seer", "timed_out": {"Ada": {"tragets": ["Ben"]}}}]}, 'Did you mean "targets"'),
        ({"moves": [{"ask": "leave", "targets": ["Cy"], "durring": "day1/vote"}]}, 'Did you mean "during"'),
        ({"hots": "Ben"}, 'Did you mean "host"'),
        ({"Moves": []}, "given twice"),
        ({"players": [{"name": "Ed", "rloe": "seer"}, *WON["players"]]}, 'Did you mean "role"'),
        ({"moves": [pick("seer", "Bem")]}, 'Did you mean "Ben"'),
        ({"moves": [eat("Cy")]}, 'The open question is "seer"'),
        ({"notes": "x" * 1_000_000}, "at most 1,000,000 characters"),
    ],
)
def test_the_error_names_the_cause(replayed, change, reason):
    status, [result] = replayed(json.dumps(WON | change))
    assert status == 1 and reason in result["error"]


def test_a_missing_file_is_named(run):
    assert (
        run("replay", "nowhere.json")[2] == "narrator: Cannot read nowhere.json: No such file or directory.\n"
    )


junk = st.recursive(
    st.one_of(
        st.none(),
        st.booleans(),
        st.integers(-2, 30),
        st.floats(),
        st.text(max_size=5),
        st.sampled_from(["Agnes", "Bruno", "leave", "vote", "thief"]),
    ),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from(["ask", "by", "count", "counts", "timed_out", "Agnes", "targets"]),
            inner,
            max_size=3,
        )
    ),
    max_leaves=4,
)


@pytest.mark.long
@settings(max_examples=500)
@given(st.sampled_from(sorted(GAMES)), st.integers(0, 30), st.data())
def test_a_record_damaged_anywhere_is_played_or_refused(name, seed, data):
    rng = random.Random(seed)
    whole = part = json.loads(json.dumps(simulate(random_setup(GAMES[name], 6, rng), 6, rng).record))
    while True:
        keys = [*part, "own_file", "counts", "timed_out"] if isinstance(part, dict) else range(len(part))
        key = data.draw(st.sampled_from(keys))
        inner = part.get(key) if isinstance(part, dict) else part[key]
        if not (inner and isinstance(inner, dict | list)) or data.draw(st.integers(0, 4)) == 0:
            break
        part = inner
    part[key] = data.draw(junk)
    try:
        assert {"alive", "next", "winner", "winners"} <= replay(whole, GAMES).keys()
    except BadRecord as refusal:
        assert str(refusal)


def test_simulate_prints_win_rates_that_follow_the_seed_and_the_deck(run):
    plain = ("simulate", "werewolf", "--players", 8, "--games", 40, "--seed", 3)
    status, lines, _ = run(*plain)
    assert status == 0 and "bots" in lines[-1] and run(*plain)[1] == lines
    assert sum(float(line.split()[1].rstrip("%")) for line in lines[1:-1]) == pytest.approx(100)
    assert run(*plain, "--deck", "werewolf=3,villager=5", "--option", "night=quick")[1][1].startswith(
        "werewolves"
    )


def test_simulate_prints_records_or_what_the_table_hears(run, replayed):
    _, records, _ = run("simulate", "werewolf", "--games", 3, "--records")
    status, results = replayed("\n".join(records))
    assert status == 0 and [bool(result["winner"]) for result in results] == [True] * 3
    assert "Seer, close your eyes." in run("simulate", "werewolf", "--games", 1, "--transcript")[1]


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["--players", 3], "4 to 30"),
        (["--deck", "villager=8"], "no werewolf"),
        (["--deck", "seer=x"], "needs a number"),
        (["--option", "night=fast"], "called, quick"),
    ],
)
def test_simulate_refuses_with_the_reason(run, arguments, reason):
    status, _, error = run("simulate", "werewolf", *arguments)
    assert status == 1 and reason in error


def test_a_refusal_offers_no_empty_list_of_choices(run, tmp_path):
    assert run("simulate", "mafia", "--deck", "doctor")[2] == "narrator: Mafia has no deck to choose.\n"
    assert run("games", "--data", tmp_path, "--export", "x")[2] == 'narrator: There is no saved game "x".\n'


def test_past_games_are_listed_exported_and_deleted(run, replayed, party):
    table = party(5).start().play_until()
    name, headline = table.public()["deal"], table.public()["outcome"]
    table.host("lobby")
    games = ("games", "--data", table.folder)
    assert run(*games)[1] == [f"{name}  Werewolf, 5 players: {headline}"]
    assert replayed(run(*games, "--export", name)[1][0])[1][0]["winner"] in headline
    assert run(*games, "--delete", name)[0] == 0 and run(*games)[1] == ["No games are saved yet."]
