from contextlib import closing
from types import SimpleNamespace

import pytest

from narrator import lines
from narrator.cli.room import LaptopRoom, describe
from narrator.table.room import Tuning
from narrator.words import catalogue
from voice.heard import Expectation, Player
from voice.hearing.phrases import Phrases
from voice.speaking.speaker import Speaker


@pytest.fixture
def room(tmp_path):
    with closing(
        LaptopRoom(Speaker("off", tmp_path, tmp_path), Phrases.load(), tmp_path, hears=True)
    ) as room:
        yield room


@pytest.mark.parametrize("sound", ["night", "buzz"])
def test_with_the_voice_off_lines_are_left_to_the_captions(room, sound):
    assert not room.can_speak
    assert room.say("Night falls.", sound).result() is False
    assert not room.status().problems


def test_every_phrase_in_the_help_is_heard_and_shown(room):
    write, players = catalogue().render, (Player(1, "Ben"), Player(2, "Cy"), Player(3, "Anna"))
    expectations = [Expectation(kind, players) for kind in ("tally", "count", "confirm", "second", "thumbs")]
    phrases, shown = Phrases.load(), {}
    for say, does in room.help().values():
        heard, *_ = [each for asked in expectations for each in phrases.parse(write(say), asked)]
        shown[write(say)] = write(describe(heard)), write(does)

    assert len(shown) == 33
    assert shown["Narrator, more time"] == ("more time", "adds time to the clock")
    assert shown["Ben three, Cy two"][0] == "Ben 3 and Cy 2"


def test_the_wake_word_and_the_downloads_follow_the_tables_language(room):
    with lines.read_in(lines.LANGUAGES["es"]):
        room.tune(Tuning(language="es"))
        say, _ = room.help()["pause"]
        assert catalogue().render(say) == "Narrador, pausa"
    room._speaker = SimpleNamespace(wanted=("piper",), close=room._speaker.close)
    assert "63 MB" in catalogue().render(room.arrival().news)
