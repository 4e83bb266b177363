"""The whole pipeline on the real Whisper model, with synthetic speech."""

from types import SimpleNamespace

import numpy as np
import pytest

from voice.heard import (
    Addressed,
    Command,
    Confirm,
    Correction,
    Count,
    Done,
    Expectation,
    Lost,
    Player,
    Question,
    Tally,
    Unsure,
)
from voice.hearing.engines import open_recogniser
from voice.hearing.phrases import Phrases
from voice.hearing.pipeline import RATE, Pipeline
from voice.hearing.whisper.odds import credit
from voice.models import models_folder

pytestmark = pytest.mark.speech

NAMES = ["Maria", "Oliver", "José", "xX_Wolf_Xx", "Jon", "John"]
MARIA, OLIVER, _, WOLF, JON, JOHN = PLAYERS = tuple(Player(*seat) for seat in enumerate(NAMES, start=1))
TALLY = Expectation("tally", PLAYERS)


@pytest.fixture(scope="module")
def phrases():
    return Phrases.load(models=models_folder())


@pytest.fixture(scope="module")
def pipeline(phrases):
    return Pipeline(open_recogniser("whisper", models_folder(), phrases), phrases)


@pytest.fixture
def hear(pipeline):
    return lambda sound, expectation: pipeline.feed(sound, expectation) + pipeline.flush(expectation)


@pytest.mark.parametrize(
    ("text", "kind", "heard"),
    [
        ("Narrator, pause.", "command", [Command("pause")]),
        ("Narrator, more time.", "tally", [Command("more_time")]),
        ("Narrator, repeat.", "confirm", [Command("repeat")]),
        ("Maria three, Oliver five.", "tally", [Tally({MARIA: 3, OLIVER: 5})]),
        ("Wolf has seven.", "tally", [Tally({WOLF: 7})]),
        ("Number five has three.", "tally", [Tally({JON: 3})]),
        ("John, five.", "tally", [Unsure((JON, JOHN))]),
        ("That's all.", "tally", [Done()]),
        ("Seven.", "count", [Count(7)]),
        ("Yes.", "confirm", [Confirm(yes=True)]),
        ("No.", "confirm", [Confirm(yes=False)]),
        ("No, Oliver has five.", "confirm", [Correction({OLIVER: 5})]),
        ("Maria three, no wait, five.", "tally", [Tally({MARIA: 5})]),
        ("Narrator, which of us are still playing?", "tally", [Question("alive")]),
        ("We need another minute, narrator.", "command", [Command("more_time")]),
        ("Narrator, order us a large pizza.", "command", [Lost()]),
    ],
)
def test_phrases_are_heard(hear, say, text, kind, heard):
    assert hear(say(text), Expectation(kind, PLAYERS)) == heard


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Vote for Maria.", "tally"),
        ("I think Oliver has three cards.", "tally"),
        ("Maria three.", "command"),
        ("The narrator is slow.", "command"),
        ("One of us is lying.", "count"),
        ("You will all regret this.", "confirm"),
    ],
)
def test_talk_is_ignored(hear, say, text, kind):
    assert hear(say(text), Expectation(kind, PLAYERS)) == []


def test_the_wake_word_does_not_make_a_count_of_talk():
    grammar = Phrases.load().grammar(TALLY)
    assert credit(grammar, 2, ("narrator", "maria", "nine")) == credit(grammar, 2, ("maria", "nine"))
    assert credit(grammar, 2, ("narrator", "wait")) > credit(grammar, 2, ("wait",))


def test_a_yes_that_runs_on_is_no_yes(hear, say):
    assert Confirm(yes=True) not in hear(say("Yes but I am the seer."), Expectation("confirm", PLAYERS))


def test_a_speaker_may_hesitate_after_the_wake_word_or_a_name(hear, say):
    assert hear(say("Narrator,", 0.9, "repeat."), Expectation()) == [Addressed(), Command("repeat")]
    assert hear(say("Oliver,", 0.9, "seven."), TALLY) == [Tally({OLIVER: 7})]
    assert hear(say("Oliver,", 3.0, "seven."), TALLY) == []


def test_the_wake_word_alone_opens_a_few_seconds_for_the_request(hear, say):
    request = "could you talk more slowly?"
    assert hear(say("Narrator.", 3.0, request), Expectation()) == [Addressed(), Command("slower")]
    assert hear(say("Narrator.", 7.0, request), Expectation()) == [Addressed()]


def test_a_second_thought_after_a_breath_changes_the_last_count(hear, say):
    assert hear(say("Oliver seven.", 1.0, "No wait, five."), TALLY) == [
        Tally({OLIVER: 7}),
        Tally({OLIVER: 5}),
    ]


def test_a_phrase_is_heard_once_and_without_a_flush(pipeline, say):
    blocks = np.array_split(say("Maria three."), 100)
    assert [each for block in blocks for each in pipeline.feed(block, TALLY)] == [Tally({MARIA: 3})]
    assert pipeline.flush(TALLY) == []


def test_a_reset_forgets_what_was_being_said(pipeline, say):
    assert pipeline.feed(say("Maria three.")[: -round(0.7 * RATE)], TALLY) == []
    pipeline.reset()
    assert pipeline.flush(TALLY) == []


def test_a_long_tally_of_unusual_names_is_heard_whole(hear, say):
    counts = {"Priya": 6, "Kwame": 3, "Hiroshi": 7, "Tariq": 4}
    players = [Player(*seat) for seat in enumerate([*counts, "Anna", "Nguyen", "Ben"], start=1)]
    text = ", ".join(f"{count} votes for {name}" for name, count in counts.items())
    heard = hear(say(text), Expectation("tally", tuple(players)))
    assert heard == [Tally({player: counts[player.name] for player in players[:4]})]


def puff(rng):
    """Noise through a vocal tract, as when someone breathes on the microphone."""
    length = round(rng.uniform(0.15, 0.7) * RATE)
    hertz = np.fft.rfftfreq(length, 1 / RATE)
    formants = sum(np.exp(-(((hertz - centre * rng.uniform(0.7, 1.3)) / 200) ** 2)) for centre in (600, 1300))
    tract = 1 / (1 + (hertz / rng.uniform(100, 1500)) ** 2) + rng.random() * formants
    breath = np.fft.irfft(np.fft.rfft(rng.standard_normal(length)) * tract, length) * np.hanning(length)
    sound = np.pad(0.05 * breath / breath.std(), RATE)
    return np.float32(sound + rng.normal(0, 0.0005, len(sound)))


def test_a_puff_of_breath_is_no_count(hear):
    rng = np.random.default_rng(0)
    heard = [each for _ in range(15) for each in hear(puff(rng), Expectation("count"))]
    assert set(heard) <= {Unsure()}


@pytest.mark.parametrize(
    ("text", "kind", "clearly", "through_noise"),
    [
        ("Narrator, could we take a little break?", "command", [Command("pause")], [Lost()]),
        ("This is very true.", "confirm", [Confirm(yes=True)], []),
        ("That is not what I said.", "confirm", [Confirm(yes=False)], [Confirm(yes=False)]),
    ],
)
def test_free_words_that_came_through_noise_decide_nothing(phrases, say, text, kind, clearly, through_noise):
    inventor = SimpleNamespace(read=lambda *_: {}, transcribe=lambda *_: text)
    pipeline, expectation = Pipeline(inventor, phrases), Expectation(kind)
    voice = say("Good morning, all of you.")
    hum = np.float32(0.8 * voice.std() * np.sin(np.arange(len(voice)) / 25))
    for sound, heard in [(voice, clearly), (voice + hum, through_noise)]:
        assert pipeline.feed(sound, expectation) + pipeline.flush(expectation) == heard
