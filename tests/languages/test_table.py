"""The table has one language and each phone its own, and neither changes the game."""

import json

import pytest

from narrator import lines
from narrator.cli import main
from narrator.games import all_games
from narrator.refusal import Refusal
from narrator.table.protocol.feed import Feed
from tests.party import NAMES

pytestmark = pytest.mark.languages


def frames(table, codes):
    feed = Feed(table.table)
    streams = [
        feed.open(table.tokens[name], lines.find(code)) for name, code in zip(NAMES, codes, strict=False)
    ]
    feed.publish()
    return [stream.next(timeout=0) for stream in streams]


def test_each_phone_reads_its_card_and_the_captions_in_its_own(party):
    table = party(8).start("werewolf", *["villager"] * 7).play_until("night1/werewolf")
    views = [json.loads(frame) for frame in frames(table, [None, "de", "fr", "es"])]
    assert [view["language"] for view in views] == ["en", "de", "fr", "es"]
    assert [view["card"]["title"] for view in views[:2]] == ["Werewolf", "Dorfbewohner"]
    assert len({view["caption"] for view in views}) == len({view["story"][-1] for view in views}) == 4


@pytest.mark.parametrize("code", lines.LANGUAGES)
def test_a_frames_size_tells_only_its_language(party, code):
    table = party(8).start("werewolf", "witch", "seer", *["villager"] * 5).play_until("night1/werewolf")
    assert len(set(map(len, frames(table, [code] * 8)))) == 1


def test_the_language_changes_in_mid_game_and_is_remembered(party):
    table = party(8).start("werewolf", *["villager"] * 7).play_until("night1/werewolf")
    table.host("tune", language="de")
    table.shout("repeat")
    table.wait(15)
    assert "Werwölfe" in table.room.lines[-1]
    lines.use(lines.ENGLISH)
    table.restart()
    assert table.public()["title"] == "Werwolf"
    with pytest.raises(Refusal, match="de, en, es, fr"):
        table.host("tune", language="../klingon")


@pytest.mark.parametrize("game", all_games())
def test_records_are_the_same_in_every_language(capsys, game):
    def records(code):
        assert main(["simulate", game, "--games", "3", "--records", "--language", code]) == 0
        return capsys.readouterr().out

    assert len(set(map(records, lines.LANGUAGES))) == 1
