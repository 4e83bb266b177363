"""Nothing is lost or ended unasked, and the table always has a way on."""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from narrator.refusal import Refusal
from narrator.table.protocol import commands
from narrator.table.protocol.views import public_view
from narrator.table.storage.archive import Archive
from tests.live import live_table
from tests.party import Party, Transcript
from tests.table.test_resuming import journal_of, tamper


def names(table):
    return [seat["name"] for seat in table.public()["seats"]]


def played(table):
    return [score["played"] for score in table.public()["scores"]]


@pytest.mark.parametrize("lose", [Path.unlink, lambda path: path.write_bytes(b"")])
def test_a_game_outlives_the_list_of_seats(party, lose):
    table = party(5, bots=2).start().play_until("day1/talk")
    seats, card = names(table), table.phone("Cy")["card"]
    table.close()
    lose(table.folder / "table.sqlite")
    table.open()
    assert (table.key, names(table)) == ("day1/talk", seats) and "scans" in table.public()["notice"]
    for seat in table.public()["seats"]:
        if not seat["bot"]:
            table.host("hand_over", guest=seat["guest"])
            table.join(seat["name"], claim=True)
    assert table.phone("Cy")["card"] == card
    table.host("resume")
    assert table.play_until(choose=table.at_random).public()["outcome"]


def test_a_game_that_was_ended_is_not_offered_again(village):
    table = village("day1/talk")
    table.host("end")
    table.close()
    (table.folder / "table.sqlite").unlink()
    table.open()
    assert table.public()["stage"] == "lobby"


def test_a_game_that_another_has_followed_is_not_offered_again(village):
    table = village("day1/talk")
    path = journal_of(table)
    table.host("redeal")
    table.host("end")
    table.close()
    tamper(path, "DELETE FROM entries WHERE kind = 'abandon'")  # as the first release left it
    path.rename(path.with_stem("20200101-200000-0000"))
    (table.folder / "table.sqlite").unlink()
    table.open()
    assert table.public()["stage"] == "lobby"


def test_a_notice_of_trouble_in_the_lobby_does_not_outstay_it(party):
    table = party(3)
    with closing(sqlite3.connect(table.folder / "table.sqlite")) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(Refusal, match="Another program"):
            table.join("Zed")
    table.join("Zed")
    table.wait(30)
    assert table.public()["notice"] is None


@pytest.mark.parametrize("play_meanwhile", [False, True])
def test_a_game_from_a_newer_release_returns_after_the_update(village, play_meanwhile):
    table = village("day1/vote")
    path = journal_of(table)
    table.close()
    tamper(path, "PRAGMA user_version = 99")
    table.open()
    table.host("lock", locked=True)
    if play_meanwhile:
        table.start().play_until().host("lobby")
    table.close()
    tamper(path, "PRAGMA user_version = 1")
    table.open()
    assert (table.key, table.public()["deal"]) == ("day1/vote", path.stem)


def test_a_game_that_returns_seats_nobody_twice(village):
    table = village("day1/vote")
    path, card = journal_of(table), table.phone("Cy")["card"]
    table.close()
    tamper(path, "PRAGMA user_version = 99")
    table.open()
    table.host("remove", guest=table.guest("Cy"))
    table.join("cy", "a phone that came after the game")
    table.close()
    tamper(path, "PRAGMA user_version = 1")
    table.open()
    assert names(table).count("Cy") == 1 and table.public()["bench"] == []
    table.host("hand_over", guest=table.public()["seats"][2]["guest"])
    table.join("Cy", "a phone that came after the game", claim=True)
    assert table.phone("Cy")["card"] == card


@pytest.mark.parametrize("then", ["wait", "lobby", "lobby too soon"])
def test_a_win_is_counted_once_another_program_lets_go_of_the_file(party, then):
    table = party(5).start().play_until("day1/talk")
    with closing(sqlite3.connect(table.folder / "table.sqlite")) as other:
        other.execute("BEGIN IMMEDIATE")
        table.play_until()
        notice = table.public()["notice"]
        if then == "lobby too soon":
            with pytest.raises(Refusal):
                table.host("lobby")
    table.host("lobby") if then == "lobby" else table.wait(10)
    assert played(table) == [1] * 5
    assert "Another program" in notice and table.public()["notice"] is None


def test_the_end_screen_outlasts_a_restart_and_a_game_that_does_not_fit(party):
    table = party(4).start().play_until()
    before = table.public()
    with pytest.raises(Refusal, match="5 to 10 players"):
        table.host("play", game="resistance")
    table.restart()
    assert [table.public()[part] for part in ("outcome", "board", "scores")] == [
        before[part] for part in ("outcome", "board", "scores")
    ]


def test_no_set_up_is_overwritten_unasked(party):
    table = party(8, night="quick")
    table.host("save_setup", name="Friday")
    table.host("option", name="night", value="called")
    with pytest.raises(Refusal, match="called Friday already"):
        table.host("save_setup", name="friday")
    for _ in range(2):
        table.host("import_setup", filename="friday.json", text='{"game": "spyfall"}')
    assert [each["name"] for each in table.screen()["setups"]] == ["Friday", "friday 2"]
    assert table.public()["setup_name"] == "friday 2"
    table.host("save_setup", name="FRIDAY", replace=True)
    for _ in range(2):
        table.host("forget_setup", name="friday 2")
    assert table.screen()["setups"] == [{"name": "FRIDAY", "game": "spyfall"}]


@pytest.mark.parametrize("bots", [0, 3])
def test_bots_keep_their_seats_through_a_restart(party, bots):
    table = party(3, bots=3)
    table.host("move", guest=table.guest("Ben"), to=1)
    before = names(table)
    table.restart()
    table.table.lay(None, bots)
    assert names(table) == before


class TestWithNoVoice:
    def night(self, table):
        return next(each["value"] for each in table.public()["options"] if each["name"] == "night")

    def test_the_night_is_quick_and_the_host_is_told(self, party):
        table = party(8, night="called")
        table.room.can_speak = False
        assert self.night(table) == "quick" and "cannot speak" in table.public()["warnings"][-1]
        table.room.can_speak = True
        assert self.night(table) == "called"

    @pytest.mark.parametrize("key", ["deal/ready", "night1/seer", "night1/werewolf", "day1/talk"])
    def test_a_game_that_loses_it_pauses_and_goes_on_with_open_eyes(self, village, key):
        table = village(key)
        table.room.can_speak = False
        while not table.paused:
            assert table.table.is_playing
            table.answer_all(None)
            table.tick()
        assert "cannot speak" in table.public()["notice"]
        table.host("resume")
        table.wait(1)
        table.restart()
        table.host("resume")
        while table.table.is_playing:
            assert not table.paused and not table.public()["eyes_closed"]
            table.answer_all(None)
            table.tick()

    def test_a_voice_that_is_mended_calls_the_night_again(self, village):
        table = village("night1/seer")
        table.room.can_speak = False
        table.wait(100)
        table.room.can_speak = True
        table.host("resume")
        table.wait(5)
        assert table.key == "night1/seer" and "open your eyes" in table.room.lines[-1]


@pytest.mark.parametrize(
    ("cancel", "order"), [(False, ["Di", "Ben", "Ada", "Cy"]), (True, ["Ada", "Ben", "Cy", "Di"])]
)
def test_tapping_in_turn_can_be_finished_or_cancelled(party, cancel, order):
    table = party(4)
    table.host("line_up", on=True)
    table.tap("Di", "next_seat"), table.tap("Ben", "next_seat")
    table.host("line_up", on=False, cancel=cancel)
    assert names(table) == order and table.public()["lined_up"] is None


@pytest.mark.parametrize(
    ("offer", "label", "players"),
    [("fill_deck", "Add 1 Villager card", 9), ("same_players", "Play without Zed", 8)],
)
def test_a_deck_that_no_longer_fits_comes_with_offers(village, offer, label, players):
    table = village("day1/talk")
    table.join("Zed")
    assert {"do": offer, "label": label} in table.play_until().public()["misfit"]["offers"]
    table.table.current.games = {**table.games, "werewolf": table.games["werewolf"].__base__}
    table.host(offer)
    assert (table.public()["stage"], len(names(table))) == ("playing", players)
    assert table.table.conductor.saved.dealt.deal.deck["hunter"] == 1


def test_a_removal_shows_at_once_in_a_pause(village):
    table = village("day1/talk")
    table.host("pause")
    table.host("remove", guest=table.guest("Cy"))
    assert [seat["name"] for seat in table.public()["seats"] if seat["leaving"]] == ["Cy"]


def test_a_watcher_is_told_why(party):
    table = party(30)
    table.join("Zed")
    assert "All 30 seats are taken" in table.phone("Zed")["instruction"]
    table = party(5).start()
    table.join("Zed")
    assert "is over" in table.play_until().phone("Zed")["instruction"]


@pytest.mark.parametrize("call", ["set_night", "listen", "say", "hush"])
def test_a_fault_in_the_room_is_a_notice_and_stops_no_request(tmp_path, call):
    room = Transcript(slow=True)
    with live_table(tmp_path, bots=5, room=room) as live:
        live.runner.act(live.host_key, b'{"do": "start"}')
        setattr(room, call, lambda *_: 1 / 0)
        for _ in range(2):
            live.runner.hear(commands.Control("time"))
        noticed = live.runner.submit(lambda table: public_view(table)).result(timeout=60)
        assert "ZeroDivisionError" in noticed.notice
        delattr(room, call)


@pytest.fixture
def ordinary_folder():
    """Root may write anywhere, so root plays as another user."""
    is_root = os.geteuid() == 0
    if is_root:
        os.seteuid(65534)
    try:
        with tempfile.TemporaryDirectory() as folder:
            yield Path(folder)
    finally:
        if is_root:
            os.seteuid(0)


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX permissions")
@pytest.mark.parametrize("doing", ["open", "start", "delete", "write"])
def test_a_read_only_file_gets_a_sentence_about_permissions(party, request, doing):
    party(5).start().play_until()  # so that nothing is left to import
    folder = request.getfixturevalue("ordinary_folder")
    with closing(Party(folder, 5)) as table:
        played = table.start().play_until().public()["deal"]
        table.host("lobby")
        door = table.table.store.write_private("table-screen.html", "")
        if doing == "open":
            table.close()
        locked, act = {
            "open": (folder, table.open),
            "start": (folder / "games", table.start),
            "delete": (folder / "games", lambda: Archive(folder, table.games).delete(played)),
            "write": (door, lambda: table.table.store.write_private(door.name, "")),
        }[doing]
        locked.chmod(0o500)
        with pytest.raises(Refusal, match=r"(?i)permission") as refusal:
            act()
        locked.chmod(0o700)
    assert "disk" not in str(refusal.value)


def test_a_game_that_ends_at_night_leaves_nobody_asleep(village):
    table, nights = village("night1/seer"), []
    table.room.set_night = nights.append
    for wolf in ("Ada", "Hal"):
        table.host("remove", guest=table.guest(wolf))
    assert not table.play_until().public()["eyes_closed"] and not nights[-1]


@pytest.mark.parametrize("ending", ["end", "redeal"])
@pytest.mark.parametrize("key", ["night1/seer", "day1/talk"])
def test_a_game_that_the_host_drops_wakes_whoever_sleeps(village, ending, key):
    table = village(key)
    table.room.lines.clear()
    table.host(ending)
    table.wait(5)
    assert ("Everyone, open your eyes." in table.room.lines) == key.startswith("night")
