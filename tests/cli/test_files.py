"""Files that hosts name on the command line or choose in the lobby: their text, syntax and limits."""

import io
import json
import sys
from pathlib import Path

import pytest

from narrator.cli import main
from narrator.engine import setup_file
from narrator.engine.setup import Setup
from narrator.game import LONGEST_FILE
from narrator.games import all_games
from narrator.refusal import Refusal
from tests.party import Party

EXAMPLES = Path(__file__).parents[2] / "examples"
PACK = EXAMPLES / "spyfall-fairy-tales.toml"


@pytest.fixture
def run(capsys):
    def run(*arguments):
        status = main(list(map(str, arguments)))
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def simulate(run, tmp_path):
    def simulate(name, content, *more, flag="--file"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return run("simulate", *more, flag, tmp_path / name, "--games", 1, "--records")

    return simulate


@pytest.mark.parametrize(("file", "game"), [(PACK, "spyfall"), (EXAMPLES / "mafia.json", "mafia")])
@pytest.mark.parametrize("named", [True, False])
def test_a_file_is_played_by_the_game_that_takes_it(run, file, game, named):
    _, printed, _ = run("simulate", *[game] * named, "--file", file, "--games", 1, "--records")
    record = json.loads(printed)
    assert record["game"] == game
    assert record["options"]["own_file"] == all_games()[game].read_own_file(
        file.name, file.read_text("utf-8")
    )


def test_a_file_that_no_game_takes_is_refused_with_each_games_reason(simulate):
    status, _, refusal = simulate("ours.json", '{"tags": ["Mafiosso"]}')
    assert status == 1 and 'Did you mean "Mafioso"?' in refusal and "As a file for Spyfall" in refusal
    assert "The Resistance takes no file" in simulate("ours.json", "{}", "resistance")[2]


def test_a_config_with_comments_and_trailing_commas_is_played_and_its_warnings_are_told(simulate):
    config = '// ours\n{"tags": ["Mafioso", /* later */ "town_power",],}'
    status, printed, warnings = simulate("ours.json", config, "mafia")
    assert status == 0 and json.loads(printed)["options"]["own_file"] == {"tags": ["Mafioso", "town_power"]}
    assert "town_power, which will give Citizens" in warnings


@pytest.mark.parametrize("game", ["spyfall", "mafia"])
@pytest.mark.parametrize(
    ("name", "content", "why"),
    [
        ("ours.toml", "a = 1\nname = 'Caf\u00e9'".encode("cp1252"), "is not UTF-8 text, from line 2"),
        ("ours.toml", "a = 1\nname = \u201cMill\u201d", "Line 2 has curly quotes"),
        ("ours.json", '{"\u00e9\u00e9\u00e9": 1,\n\u201cname\u201d: 2}', "Line 2 has curly quotes"),
        ("ours.json", '["\u201cMill\u201d" "Inn"]', "line 1, column 11: Missing a comma"),
        ("ours.toml", "a = 1\nname = Mill", "cannot be read as TOML, at line 2"),
        ("ours.toml", "a." * 20_000 + "a=1", "cannot be read as TOML"),
        ("ours.toml", "[" + "a." * 900 + "a]\nb = 1", "cannot be read as TOML"),
        ("ours.json", "[" * 50_000, "cannot be read as JSON"),
        ("ours.json", "[" * 500 + "]" * 500, "nested too deeply"),
        ("ours.toml", "#" * (LONGEST_FILE + 1), "too long: 1,000,000 characters"),
    ],
    ids=[
        "cp1252",
        "curly",
        "curly json",
        "curly in a name",
        "bare",
        "dotted key",
        "dotted table",
        "open",
        "deep",
        "long",
    ],
)
def test_a_refusal_names_the_cause(simulate, game, name, content, why):
    status, _, refusal = simulate(name, content, game)
    assert status == 1 and name in refusal and why in refusal


def opened(**fields):
    return setup_file.parse("friday.json", json.dumps(fields), all_games())


def test_a_set_up_is_read_however_it_is_spelt():
    typed = opened(
        Game="Werewolf",
        comment="for Fridays",
        game_id=7,
        Deck={"Werewolf": 2.0, "Little Girl": "1"},
        Options={"Night": "Quick", "discussion": "120", "lastWords": "true"},
    )
    assert (typed.name, typed.game, typed.deck) == ("friday", "werewolf", {"werewolf": 2, "little_girl": 1})
    assert typed.options == {"night": "quick", "discussion": 120, "last_words": True}


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"optoins": {}}, 'Did you mean "options"?'),
        ({"night": "quick"}, '"night" belongs inside'),
        ({"deck": {"sear": 1}}, 'Did you mean "seer"?'),
        ({"deck": {"seer": 1.5}}, "seer: This should be a whole number"),
        ({"options": {"night": ["quick"]}}, "There is no night setting"),
        ({"version": 2}, "Update Table Narrator"),
    ],
)
def test_a_mistake_in_a_set_up_is_not_passed_over(fields, why):
    with pytest.raises(Refusal) as refusal:
        opened(game="werewolf", **fields)
    assert str(refusal.value).startswith("friday.json") and why in str(refusal.value)


def test_a_deck_with_fewer_than_no_cards_is_refused():
    with pytest.raises(Refusal, match="from 0 to 1 of the Seer card, not -1"):
        Setup(all_games()["werewolf"]).with_deck({"seer": -1})


def test_the_longest_config_is_kept_small_enough_to_open_again():
    junk = {"Mayor": {"settings": {"speech": [[0] * 300_000]}}, "Mafioso": {}}
    config = all_games()["mafia"].read_own_file("ours.json", json.dumps({"tags": ["Mafioso"], "roles": junk}))
    saved = setup_file.SavedSetup("mafia", "Ours", options={"own_file": config})
    assert setup_file.parse("ours.json", saved.text(), all_games()) == saved


def test_the_record_of_a_game_with_the_largest_pack_replays(simulate, run, tmp_path):
    rows = "\n".join(",".join(f"{place:\u0416<80}" for _ in range(21)) for place in range(1000, 1200))
    (tmp_path / "game.json").write_text(simulate("large.csv", rows.replace("1", "\u042f"))[1], "utf-8")
    assert run("replay", tmp_path / "game.json")[0] == 0


def test_names_are_escaped_where_the_output_cannot_carry_them(tmp_path, monkeypatch):
    party = Party(tmp_path, game="spyfall", rounds=1)
    for name in ("\u5218\u6d0b", "\u5218\u82b3", "\u5218\u4f1f", "\u5218\u9759"):
        party.join(name)
    party.start().play_until().close()
    monkeypatch.setattr(sys, "stdout", piped := io.TextIOWrapper(io.BytesIO(), "cp1252", write_through=True))
    assert main(["games", "--data", str(tmp_path)]) == 0
    assert rb"\u5218" in piped.buffer.getvalue()
