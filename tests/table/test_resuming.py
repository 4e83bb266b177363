"""Nothing that goes wrong with the laptop may lose a game, or tell a secret."""

import os
import sqlite3
import stat
import time
from contextlib import closing

import pytest

from narrator.games.werewolf.roles.seer import Seer
from narrator.refusal import Refusal
from narrator.table.protocol import feed
from narrator.table.storage.archive import Archive
from narrator.table.storage.journal import Journal
from narrator.table.storage.store import Store
from tests.live import live_table


def journal_of(table):
    return table.folder / "games" / f"{table.public()['deal']}.sqlite"


def tamper(path, *statements):
    with closing(sqlite3.connect(path)) as db, db:
        for statement in statements:
            db.execute(statement)


def test_a_game_comes_back_paused_at_the_same_question_with_its_time_left(village):
    table = village("day1/talk")
    table.wait(50)
    table.answer("Ada")
    cards = {name: table.phone(name)["card"] for name in table.tokens}
    table.restart()
    table.wait(30)
    view = table.public()
    assert view["paused"] and "unfinished" in view["notice"] and 90 <= view["clock"]["left"] <= 94
    assert {name: table.phone(name)["card"] for name in reversed(table.tokens)} == cards
    assert table.phone("Ada")["question"]["answered"] and any("Gus" in line for line in view["story"])
    table.host("resume")
    assert table.play_until().public()["outcome"]


def test_news_that_a_crash_cut_off_is_told_again(village):
    table = village("day1/vote")
    table.answer("Cy", "Di")
    table.room.slow = True
    table.host("close")
    table.room.slow = False
    table.restart()
    assert table.out() == ["Gus"]
    table.host("resume")
    table.wait(3)
    assert any("Di" in line and line.endswith("… a villager.") for line in table.room.lines)


def test_seats_and_settings_outlast_a_restart_and_only_settings_outlast_the_night(party, monkeypatch):
    table = party(5, reveal="side")
    code = table.table.evening.code
    table.restart()
    assert (len(table.public()["seats"]), table.table.evening.code) == (5, code)
    table.start().play_until()
    tomorrow = time.time() + 24 * 3600
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    table.restart()
    assert table.public()["seats"] == [] and table.table.lobby.setup.options(8)["reveal"] == "side"


def test_a_saved_game_survives_a_new_step_and_a_new_option(village):
    table = village("day1/vote")
    path = journal_of(table)
    table.close()
    tamper(
        path,
        "DELETE FROM entries WHERE key IN ('deal/look', 'night1/seer/result')",
        "UPDATE entries SET value = json_remove(value, '$.options.last_words') WHERE kind = 'deal'",
    )
    table.open()
    assert (table.key, table.out()) == ("day1/vote", ["Gus"])


def test_a_full_disk_pauses_the_game_and_loses_nothing(village):
    table = village("day1/vote")
    table.answer("Ben", "Ada")
    db = table.table.conductor.saved.journal._db
    db.execute("CREATE TABLE filler (x)")
    (pages,) = db.execute("PRAGMA page_count").fetchone()
    db.execute(f"PRAGMA max_page_count = {pages}")
    with pytest.raises(Refusal, match="disk is full"):
        for name in ["Ada", "Di"] * 100:
            table.answer("Cy", name)
    assert table.public()["paused"] and "Nothing is lost" in table.public()["notice"]
    db.execute("PRAGMA max_page_count = 100000")
    table.host("resume")
    assert table.key == "day1/vote" and table.phone("Ben")["question"]["answered"]
    assert table.play_until().public()["outcome"]


@pytest.mark.skipif(os.name == "nt", reason="needs a limit on file size")
def test_starting_on_a_full_disk_changes_nothing(village):
    import resource

    table = village("day1/vote")
    table.close()
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        with pytest.raises(Refusal, match="Make room on the disk"):
            table.open()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    table.open()
    assert table.key == "day1/vote"


def test_redeal_keeps_to_the_game_on_the_table(village):
    table = village("day1/vote")
    table.restart()
    table.table.lay("spyfall", 0)
    table.host("redeal")
    assert table.public()["title"] == "Werewolf"


def test_a_fault_in_the_rules_pauses_the_game_and_prints_no_secret(village, monkeypatch, caplog, capsys):
    table = village("night1/seer")
    with monkeypatch.context() as patch:
        patch.setattr(Seer, "act", lambda *_: {}["Ada is the wolf"])
        table.answer("Cy", "Ada")
        table.wait(5)
    told = [caplog.text, *capsys.readouterr(), table.public()["notice"], *table.room.lines[-2:]]
    assert table.public()["paused"] and "KeyError" in caplog.text
    assert not any("Ada" in text or "seer.py" in text for text in told)
    table.host("resume")
    table.play_until("day1/talk")
    assert "Ada is a werewolf" in table.phone("Cy")["card"]["notes"][-1]


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.write_bytes(b"not a database" * 100),
        lambda path: path.write_bytes(path.read_bytes()[:5000]),
        lambda path: path.write_bytes(b""),
        lambda path: tamper(path, "UPDATE entries SET value = '{' WHERE kind = 'answer'"),
        lambda path: tamper(path, "UPDATE entries SET value = '[]' WHERE kind = 'close'"),
        lambda path: tamper(path, "PRAGMA user_version = 99"),
    ],
)
def test_a_damaged_game_is_named_and_harms_nothing_else(village, damage):
    table = village("day1/vote")
    path = journal_of(table)
    table.close()
    damage(path)
    table.open()
    view = table.public()
    assert path.name in view["notice"] and path.exists()
    assert (view["stage"], len(view["seats"])) == ("lobby", 8)
    assert table.start().play_until().public()["outcome"]


def test_a_damaged_past_game_is_listed_as_such_and_can_be_deleted(party):
    table = party(5).start().play_until()
    path = journal_of(table)
    table.host("lobby")
    tamper(path, "UPDATE entries SET value = '[]' WHERE kind = 'close'")
    archive = Archive(table.folder, table.games)
    assert [game.summary for game in archive.list()] == [f"{path.name} is damaged."]
    archive.delete(path.stem)
    assert not path.exists()


def test_no_game_is_deleted_while_it_is_unknown_which_is_on_the_table(village):
    table = village("day1/talk")
    path = journal_of(table)
    tamper(table.folder / "table.sqlite", "UPDATE entries SET value = '{}'")
    with pytest.raises(Refusal, match=r"table\.sqlite is damaged"):
        Archive(table.folder, table.games).delete(path.stem)
    assert path.exists()


def test_a_view_that_cannot_be_drawn_does_not_stop_the_table(tmp_path, monkeypatch, caplog):
    with live_table(tmp_path, bots=5) as live:
        live.runner.act(live.host_key, b'{"do": "start"}')
        with monkeypatch.context() as patch:
            patch.setattr(feed, "public_view", lambda table: {}["a missing line"])
            stream = live.runner.watch(live.host_key)
            for _ in range(3):
                live.runner.act(live.host_key, b'{"do": "lock", "locked": true}')
        assert b"Something went wrong" in stream.next(timeout=60)
    assert caplog.text.count("Something went wrong") == 1


def test_a_damaged_list_of_seats_is_set_aside(party):
    table = party(4)
    table.close()
    (table.folder / "table.sqlite").write_bytes(b"rubbish" * 1000)
    table.open()
    assert "could not be read" in table.public()["notice"] and list(table.folder.glob("damaged-*"))


def test_a_second_copy_is_refused(party):
    with pytest.raises(Refusal, match="Another table is open"):
        Store(party(4).folder)


@pytest.mark.skipif(os.name == "nt", reason="Windows keeps a user's folders private by other means")
def test_only_the_owner_can_read_what_is_saved(village):
    table = village("day1/talk")
    paths = [table.folder, *table.folder.rglob("*")]
    assert len(paths) > 5 and not any(stat.S_IMODE(path.stat().st_mode) & 0o077 for path in paths)


def test_no_token_is_stored(village):
    table = village("day1/talk")
    with closing(Journal(table.folder / "table.sqlite")) as saved:
        assert "Ada" in str(saved.entries()) and table.tokens["Ada"] not in str(saved.entries())
