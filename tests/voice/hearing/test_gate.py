"""The echo canceller, the turn-taking and Whisper together, in a simulated room and on no clock."""

import numpy as np
import pytest
import soxr

from tests import soundcard
from tests.room.listener import BEN, CONFIRM, STORY, TALLY, TEMPTING_LINES
from tests.soundcard import Room
from voice.heard import Command, Confirm, Expectation, Tally
from voice.hearing.echo import FRAME, Echo, Frame
from voice.hearing.engines import open_recogniser
from voice.hearing.gate import AnswerGate
from voice.hearing.phrases import Phrases
from voice.hearing.recogniser import RATE
from voice.models import models_folder
from voice.samples import loudness

pytestmark = pytest.mark.speech

REPORTED_DELAY = 0.12
LAPTOP = Room(gain=0.25, delay=0.1)
WIRELESS = Room(gain=0.25, delay=0.4, walls=1)


def speech(text, voice="en-us"):
    return soxr.resample(soundcard.speech(text, voice), soundcard.RATE, RATE)


class Scene:
    """A timeline in seconds: what the narrator plays, what players say, and what is asked."""

    def __init__(self, room=LAPTOP, seconds=30):
        self.room = room
        self.played, self.said = np.zeros((2, seconds * RATE), np.float32)
        self.lines = [None] * (seconds * RATE // FRAME)
        self.asked = [Expectation()] * len(self.lines)

    def narrate(self, start, text):
        """Returns when the line ends in the room."""
        end = _place(self.played, start, speech(text, "en-gb"))
        for frame in range(int(start * RATE / FRAME), int(end * RATE / FRAME) + 1):
            self.lines[frame] = text
        return end + self.room.delay

    def say(self, start, text):
        return _place(self.said, start, 0.5 * speech(text))

    def ask(self, start, expectation):
        first = int(start * RATE / FRAME)
        self.asked[first:] = [expectation] * (len(self.asked) - first)

    def frames(self, echo):
        response = soxr.resample(self.room.response(), soundcard.RATE, RATE) * soundcard.RATE / RATE
        size = 2 * len(self.played)
        echoed = np.fft.irfft(np.fft.rfft(self.played, size) * np.fft.rfft(response, size))[: size // 2]
        captured = np.float32(echoed + self.said + np.random.default_rng(0).normal(0, 0.0005, size // 2))
        pairs = zip(self.played.reshape(-1, FRAME), captured.reshape(-1, FRAME), strict=True)
        for line, (played, heard) in zip(self.lines, pairs, strict=True):
            echo.played(Frame(played, line))
            yield echo.captured(heard)

    def heard(self, gate):
        frames = zip(self.frames(Echo(REPORTED_DELAY)), self.asked, strict=True)
        return [each for frame, asked in frames for each in gate.feed(frame, asked)]


def _place(track, start, samples):
    track[int(start * RATE) :][: len(samples)] += samples
    return start + len(samples) / RATE


@pytest.fixture(scope="module")
def recogniser():
    return open_recogniser("whisper", models_folder(), Phrases.load())


@pytest.fixture
def gate(recogniser):
    return AnswerGate(recogniser, Phrases.load())


@pytest.mark.parametrize("room", [LAPTOP, WIRELESS], ids=["laptop", "wireless"])
def test_the_narrator_never_answers_itself(gate, room):
    scene, now = Scene(room), 0.5
    for line, expectation in TEMPTING_LINES:
        scene.ask(now, expectation)
        now = scene.narrate(now, line) + 1.5

    assert scene.heard(gate) == []


def test_it_does_not_even_need_the_echo_to_be_cancelled(gate):
    for line, expectation in TEMPTING_LINES:
        samples = np.concatenate([speech(line, "en-gb"), np.zeros(RATE, np.float32)])
        for start in range(0, len(samples) - FRAME, FRAME):
            frame = Frame(samples[start : start + FRAME], line if start < len(samples) - RATE else None)
            assert gate.feed(frame, expectation) == []


@pytest.mark.parametrize("room", [LAPTOP, WIRELESS], ids=["laptop", "wireless"])
def test_an_answer_is_heard_the_moment_that_the_question_ends(gate, room):
    scene = Scene(room, seconds=10)
    scene.ask(0, CONFIRM)
    scene.say(scene.narrate(0.5, "Ben three, Clara two. Is that right? Yes or no.") + 0.1, "Yes")

    assert scene.heard(gate) == [(Confirm(yes=True), CONFIRM)]


def test_an_answer_over_the_narration_is_not_taken_but_a_command_is(gate):
    scene = Scene(seconds=18)
    scene.ask(0, CONFIRM)
    scene.narrate(0.5, STORY)
    scene.say(5, "Yes")
    scene.say(9, "Narrator, pause")

    assert scene.heard(gate) == [(Command("pause"), Expectation())]


def test_words_begun_before_a_question_do_not_answer_it(gate):
    scene = Scene(seconds=8)
    scene.say(1, "Ben three")
    scene.ask(1.1, TALLY)
    scene.say(4, "Ben four")

    assert scene.heard(gate) == [(Tally({BEN: 4}), TALLY)]


def test_an_answer_keeps_the_question_under_which_it_began(gate):
    scene = Scene(seconds=5)
    scene.ask(0, TALLY)
    scene.say(1, "Ben three")
    scene.ask(1.1, CONFIRM)

    assert scene.heard(gate) == [(Tally({BEN: 3}), TALLY)]


def test_the_echo_is_cancelled_and_its_true_delay_found():
    scene, echo = Scene(WIRELESS, seconds=16), Echo(REPORTED_DELAY)
    scene.narrate(0.5, STORY)
    left = np.concatenate([frame.samples for frame in scene.frames(echo)])

    assert loudness(left[5 * RATE :]) < loudness(scene.played) * WIRELESS.gain / 10
    assert echo.delay == pytest.approx(WIRELESS.delay, abs=0.02)
