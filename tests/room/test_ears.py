import contextlib

import pytest

from narrator.words import catalogue
from tests.room.listener import BEN, CONFIRM, STORY, TALLY, TEMPTING_LINES, Listener
from tests.soundcard import Room, wait_until
from voice.heard import Command, Confirm, Expectation, Tally, Unsure
from voice.hearing.ears import Ears
from voice.hearing.phrases import Phrases
from voice.models import MODELS
from voice.soundcheck import SoundCheck

pytestmark = pytest.mark.room


@pytest.fixture
def listener(speaker):
    with Listener(speaker) as listener:
        yield listener


def say_until_heard(card, listener, words):
    """Repeat, as a player would: a busy machine can drop a piece of the sound."""
    for _ in range(8):
        card.say(words)
        with contextlib.suppress(TimeoutError):
            return wait_until(lambda: [each for each in listener.heard if each[0] != Unsure()], seconds=5)[0]
    raise AssertionError(f'"{words}" was never heard')


def test_a_tally_is_heard_with_the_question_that_it_answers(card, listener):
    listener.ears.expect(TALLY)

    assert say_until_heard(card, listener, "Ben three") == (Tally({BEN: 3}), TALLY)
    assert listener.ears.status.engine == "whisper"
    assert listener.ears.knows("Siobhan")


def test_the_narrator_does_not_obey_itself_but_hears_a_player(card, speaker, listener):
    card.feed_back(Room(gain=0.8))
    for line, expectation in TEMPTING_LINES:
        listener.ears.expect(expectation)
        assert speaker.say(line).result()
        wait_until(lambda: not card.sounding(1), "a pause in which the line could be taken for an answer")
    listener.ears.expect(CONFIRM)

    assert say_until_heard(card, listener, "Yes, that's right") == (Confirm(yes=True), CONFIRM)


def test_pause_is_heard_over_the_narration(card, speaker, listener):
    card.feed_back(Room(gain=0.25))
    speaker.say("Listen, villagers, for this is how it all began.").result()
    story = speaker.say(STORY * 12)
    wait_until(card.sounding)

    assert say_until_heard(card, listener, "Narrator, pause") == (Command("pause"), Expectation())
    assert not story.done()


def test_a_muted_microphone_is_a_warning_that_passes(card, listener):
    card.feed_back()  # for the room's hiss
    card.mute()
    assert "Unmute" in catalogue().render(wait_until(lambda: listener.ears.status.problem))
    assert (listener.ears.status.state, listener.ears.status.level) == ("listening", 0)

    card.mute(False)
    wait_until(lambda: listener.ears.status.problem is None, "the warning to pass")


def test_an_unplugged_microphone_is_reported_and_picked_up_again(card, listener):
    listener.ears.expect(TALLY)
    card.unplug()
    wait_until(lambda: listener.ears.status.state == "deaf")
    assert "Plug one in" in catalogue().render(listener.ears.status.problem)

    card.plug_in()
    wait_until(lambda: listener.ears.status.state == "listening", "the microphone to return")
    assert say_until_heard(card, listener, "Ben three") == (Tally({BEN: 3}), TALLY)


def test_a_damaged_model_is_explained(speaker, tmp_path):
    (tmp_path / MODELS["whisper"].folder).mkdir()
    ears = Ears("whisper", tmp_path, Phrases.load(), speaker, print)
    ears.start()
    wait_until(lambda: ears.status.state == "deaf")

    assert "Delete that folder" in catalogue().render(ears.status.problem)
    assert SoundCheck(ears, speaker).run().verdict == ears.status.problem
    ears.close()


def test_a_cancelled_sound_check_gives_the_ears_back(card, speaker, listener):
    check = SoundCheck(listener.ears, speaker)
    check.start()
    assert catalogue().render(wait_until(lambda: check.report.say)) == "narrator, pause"
    check.cancel()
    assert "stopped" in catalogue().render(wait_until(lambda: check.report.verdict))

    listener.ears.expect(TALLY)
    assert say_until_heard(card, listener, "Ben three") == (Tally({BEN: 3}), TALLY)
