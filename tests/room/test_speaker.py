import signal
from concurrent.futures import Future
from contextlib import closing

import numpy as np
import pytest

from narrator.cli.room import LaptopRoom
from narrator.words import catalogue
from tests.soundcard import RATE, speech, wait_until
from voice.devices import device_names
from voice.hearing.phrases import Phrases
from voice.samples import loudness
from voice.speaking.speaker import Speaker

pytestmark = pytest.mark.room

LONG = "The village sleeps, and the wolves come down from the hills. " * 10


def seconds_of_sound(card, since=0):
    wait_until(lambda: not card.sounding(0.3), "silence")
    return np.count_nonzero(np.abs(card.recording(since)) > 0.003) / RATE


def test_lines_are_played_in_order(card, speaker):
    order = []
    speaker.prepare(["Two."])
    lines = [speaker.say("Night falls on the village."), speaker.say("Two."), speaker.say("", sound="vote")]
    for line in lines:
        line.add_done_callback(order.append)

    assert [line.result() for line in lines] == [True, True, True]
    wait_until(lambda: order == lines)
    assert seconds_of_sound(card) > 1.5
    assert speaker.problem is None


def test_a_hush_cuts_the_line_and_the_queue_but_not_the_next_line(card, speaker):
    lines = [speaker.say(LONG), speaker.say(LONG)]
    wait_until(card.sounding)
    speaker.hush()

    assert all(line.result() for line in lines)
    assert seconds_of_sound(card) < 10
    since = card.mark()
    assert speaker.say("Wake up, everyone.").result()
    assert seconds_of_sound(card, since) > 0.4


def test_the_volume_can_be_turned_down(card, speaker):
    peaks = []
    for volume in (1, 0.5):
        since = card.mark()
        speaker.tune(volume=volume)
        speaker.say("Good morning.").result()
        wait_until(lambda: not card.sounding(0.3))
        peaks.append(np.abs(card.recording(since)).max())

    assert 0 < peaks[1] < peaks[0] / 2


def test_the_ambience_comes_and_goes(card, speaker):
    assert not card.sounding()
    speaker.ambience(True)
    wait_until(lambda: loudness(card.recording(-10)) > 0.02, "the ambience to swell")
    speaker.ambience(False)
    wait_until(lambda: not card.sounding(), "the ambience to end")


def test_an_unplugged_speaker_is_reported_and_picked_up_again(card, speaker):
    line = speaker.say(LONG)
    wait_until(card.sounding)
    card.unplug()

    assert line.result() is False
    assert "Plug one in" in catalogue().render(wait_until(lambda: speaker.problem))
    assert speaker.say("Anyone there?").result() is False
    card.plug_in()
    wait_until(lambda: speaker.problem is None, "the speaker to return")
    assert speaker.say("Here I am.").result()


def test_a_device_that_stops_calling_back_holds_up_nothing(card, speaker):
    line = speaker.say(LONG)
    wait_until(card.sounding)
    card.server.send_signal(signal.SIGSTOP)

    assert line.result() is False
    assert speaker.say("Anyone there?").result() is False
    card.server.send_signal(signal.SIGCONT)
    wait_until(lambda: speaker.problem is None, "the speaker to return")


def test_a_speaker_is_chosen_by_name(card, speaker):
    assert "virtual" in device_names("output")
    speaker.use_device("Gramophone")
    assert speaker.say("Hello.").result() is False
    assert "Gramophone" in catalogue().render(speaker.problem)

    speaker.use_device("virtual")
    assert speaker.say("Hello.").result()
    assert seconds_of_sound(card) > 0.1


def test_an_unknown_sound_costs_only_the_sound(card, speaker):
    assert speaker.say("The bees wake up.", sound="buzz").result()
    assert seconds_of_sound(card) > 0.3


def test_a_cue_plays_while_its_words_are_being_rendered(card, speaker, monkeypatch):
    rendering = Future()
    monkeypatch.setattr(speaker._studio, "request", lambda text: rendering)
    said = speaker.say("Ada is dead.", sound="vote")
    wait_until(card.sounding, "the cue")
    wait_until(lambda: not card.sounding(0.3), "its end")
    assert not said.done()

    since = card.mark()
    rendering.set_result(speech("Ada is dead."))
    assert said.result()
    assert seconds_of_sound(card, since) > 0.3


def room_of(speaker, models):
    return LaptopRoom(speaker, Phrases.load(), models, hears=False)


def test_the_room_can_speak_from_the_start_and_while_it_has_a_speaker(card, speaker, tmp_path):
    room = room_of(speaker, tmp_path)
    assert room.can_speak
    assert room.say("Hello.").result()

    card.unplug()
    wait_until(lambda: not room.can_speak, "the loss to be noticed")
    card.plug_in()
    wait_until(lambda: room.can_speak, "the speaker to return")

    speaker.tune(volume=0)
    assert not room.can_speak


def test_a_broken_engine_and_its_mending_are_noticed_with_no_line_tried(card, tmp_path, monkeypatch):
    (tmp_path / "espeak-ng-data").mkdir()
    monkeypatch.setenv("ESPEAK_DATA_PATH", str(tmp_path))
    with closing(room_of(Speaker("pyttsx3", tmp_path, tmp_path), tmp_path)) as room:
        wait_until(lambda: not room.can_speak, "the broken engine to be noticed")
        monkeypatch.delenv("ESPEAK_DATA_PATH")
        wait_until(lambda: room.can_speak, "the engine to be tried again", seconds=120)

    assert not card.recording().any()


def test_the_room_cannot_speak_after_a_failed_line_until_that_is_mended(speaker, tmp_path):
    room = room_of(speaker, tmp_path)
    assert room.say("Hello.").result()
    (tmp_path / "speech").rename(tmp_path / "moved")
    (tmp_path / "speech").write_text("a file in the folder's place")

    assert room.say("Wolves, wake up.").result() is False
    assert not room.can_speak
    (tmp_path / "speech").unlink()
    wait_until(lambda: room.can_speak, "the engine to be tried again", seconds=120)
