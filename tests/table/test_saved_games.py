"""Data folders as each released format left them. Every later version must open them all.

Never change one. For a new format or game, `python -m tests.table.test_saved_games VERSION` adds what is
missing.
"""

import json
import shutil
import sqlite3
import sys
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest

from narrator.table.storage.archive import Archive
from narrator.table.storage.journal import VERSION
from tests.conformance.setups import GAMES, phones_only
from tests.middle import Middle
from tests.narrated import NARRATOR, Narrator
from tests.party import Party

FOLDER = Path(__file__).with_name("saved")


def summary(table):
    view = table.public()
    phones = {name: table.phone(name) for name in table.tokens if name != NARRATOR}
    return {
        "key": table.key,
        "seats": [[seat["name"], seat["out"]] for seat in view["seats"]],
        "cards": {name: phone["card"]["title"] for name, phone in phones.items()},
        "answered": [
            name for name, phone in phones.items() if phone["question"] and phone["question"]["answered"]
        ],
        "set-ups": table.screen()["setups"],
    }


def ways(table):
    return [way["name"] for way in table.public()["ways"] if way["on"]]


@pytest.mark.parametrize(
    "saved", sorted(FOLDER.glob("*/*")), ids=lambda path: f"{path.parent.name}-{path.name}"
)
def test_a_saved_evening_opens_whole_and_plays_on(tmp_path, saved):
    shutil.copytree(saved, tmp_path / "data")
    expected = json.loads((saved / "expected.json").read_text())
    table = Party(tmp_path / "data", game=saved.name)
    table.tokens = expected["tokens"]
    assert summary(table) == expected["summary"]
    archive = Archive(table.folder, GAMES)
    assert archive.record(expected["finished"])["moves"] == expected["moves"]
    table.host("resume")
    assert ways(table) == expected.get("ways", [])
    page = Narrator(table) if "human" in ways(table) else Middle(table) if ways(table) else table
    page.play_until(choose=table.at_random)
    assert table.public()["outcome"]
    table.close()


def stored(path):
    with closing(sqlite3.connect(path)) as file:
        return file.execute("PRAGMA user_version").fetchone()[0], file.execute(
            "SELECT * FROM entries"
        ).fetchall()


def test_a_first_version_file_moves_on_only_when_it_is_written_to(tmp_path):
    folder = shutil.copytree(FOLDER / "1" / "werewolf", tmp_path / "data")
    finished, unfinished = sorted(folder.glob("games/*.sqlite"))
    before = {path: stored(path) for path in (finished, unfinished)}
    table = Party(folder)
    assert Archive(folder, GAMES).record(finished.stem)
    assert ways(table) == []
    table.host("lock", locked=True)
    table.close()
    version, entries = stored(unfinished)
    assert version == stored(folder / "table.sqlite")[0] == VERSION
    assert entries[: len(before[unfinished][1])] == before[unfinished][1]
    assert stored(finished) == before[finished] and before[finished][0] == 1


def test_each_game_has_a_saved_evening_in_the_present_format():
    assert {saved.name for saved in FOLDER.glob(f"{VERSION}/*")} >= GAMES.keys()


def save(folder, game):
    """One finished game, and a second that is stopped in the middle of a question. Half have no phone."""
    table = Party(folder, game=game, seed=1, **phones_only(GAMES[game]))
    page = (Narrator if game == "werewolf" else Middle)(table, 8, phones=4)
    table.host("save_setup", name="Ours")
    if game == "werewolf":
        table.host("way", name="real_cards", on=True)
        page.cards = list(Counter(table.table.lobby.setup.deck(8)).elements())
    finished = table.start().public()["deal"]
    page.play_until(choose=table.at_random)
    table.host("rematch")
    asked = set()
    while len(asked) < 9 or not table.key:
        if table.key or game == "werewolf":
            page.take_part(table.at_random)
        table.tick()
        asked.add(table.key)
    moves = json.loads(json.dumps(Archive(folder, GAMES).record(finished)["moves"]))
    expected = {"tokens": table.tokens, "summary": summary(table), "finished": finished, "moves": moves}
    expected["ways"] = ways(table)
    table.close()
    (folder / "expected.json").write_text(json.dumps(expected) + "\n")
    for name in ("lock", "host-key"):
        (folder / name).unlink(missing_ok=True)


if __name__ == "__main__":
    for name in GAMES:
        if not (folder := FOLDER / sys.argv[1] / name).exists():
            save(folder, name)
