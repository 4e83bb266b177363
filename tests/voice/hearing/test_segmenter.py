import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from voice.hearing.pipeline import RATE
from voice.hearing.segmenter import Segmenter

pytestmark = pytest.mark.speech


def spans(*blocks):
    segmenter = Segmenter()
    utterances = [each for block in blocks for each in segmenter.feed(block)] + segmenter.flush()
    return [(each.start, each.end) for each in utterances]


@pytest.fixture(scope="module")
def two_phrases(say):
    return say("narrator pause", 1.0, "that is all")


def test_a_pause_separates_utterances(two_phrases):
    (start, end), (next_start, _) = spans(two_phrases)
    assert start == pytest.approx(0.7, abs=0.15)
    assert next_start - end == pytest.approx(1.0, abs=0.3)


def test_a_quiet_phrase_is_not_lost_to_a_louder_one_just_before_or_after(say):
    quiet, loud = say("narrator pause")[: -RATE // 2] / 6, say("that is all")[: -RATE // 2]
    assert len(spans(quiet, loud, quiet)) == 3


@settings(max_examples=5)
@given(st.lists(st.integers(0, 4 * RATE)).map(sorted))
def test_the_length_of_the_blocks_does_not_matter(two_phrases, cuts):
    assert spans(*np.split(two_phrases, cuts)) == spans(two_phrases)


def test_it_knows_while_a_phrase_is_still_being_said(two_phrases):
    (start, end), _ = spans(two_phrases)
    segmenter, states = Segmenter(), []
    cuts = [round(at * RATE) for at in (start - 0.3, end, end + 0.8)]
    for block in np.split(two_phrases, cuts)[:3]:
        segmenter.feed(block)
        states.append(segmenter.mid_phrase)
    assert states == [False, True, False]


def test_the_end_of_the_stream_ends_an_utterance(say):
    assert len(spans(say("narrator pause")[: -round(0.8 * RATE)])) == 1


@pytest.mark.parametrize("voice", ["en-us", "en-gb", "en-us+f3"])
def test_a_stream_that_begins_with_a_sentence_keeps_it_whole(say, voice):
    sentence = say("Narrator, we would like you to say all of that again", voice=voice)[round(0.7 * RATE) :]
    assert spans(sentence) == [pytest.approx((0, len(sentence) / RATE - 0.8), abs=0.25)]


def test_silence_and_bangs_are_not_speech():
    bang = np.random.default_rng(0).normal(0, 0.3, RATE) * np.exp(-np.arange(RATE) / 800)
    assert spans(np.zeros(RATE, np.float32), bang.astype(np.float32), np.zeros(RATE, np.float32)) == []


def test_a_voice_is_found_in_a_room_that_never_falls_silent(say):
    talk = np.trim_zeros(say("I really thought it was him all along but nobody ever listens")[RATE:-RATE])
    sound = sum(np.resize(np.roll(talk, shift), 7 * RATE) for shift in (0, 9000, 21000, 33000)) / 10
    phrase = say("narrator pause")
    sound[3 * RATE : 3 * RATE + len(phrase)] += phrase
    spoken = pytest.approx((3.7, 3 + len(phrase) / RATE - 0.8), abs=0.3)
    assert spoken in spans(sound)
