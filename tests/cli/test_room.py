from contextlib import closing

import pytest

from narrator.cli.room import LaptopRoom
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
