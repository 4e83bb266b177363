"""The echo canceller alone, on noise that swells and fades like speech."""

import numpy as np
import pytest

from voice.hearing.canceller import Canceller
from voice.hearing.echo import FRAME, ROOM
from voice.hearing.recogniser import RATE
from voice.samples import loudness

SECONDS = np.arange(10 * RATE) / RATE
LATE = SECONDS > 8


def voice(seed):
    syllables = np.maximum(0, np.sin(2 * np.pi * (2 + 0.7 * seed) * SECONDS))
    return np.float32(0.1 * syllables * np.random.default_rng(seed).standard_normal(len(SECONDS)))


def echo_of(played):
    room = 0.03 * np.random.default_rng(9).standard_normal(1500) * np.exp(-np.arange(1500) / 300)
    return np.convolve(played, np.pad(room, (100, 0)))[: len(played)]


def cancelled(captured, played):
    canceller = Canceller(FRAME, ROOM)
    pairs = zip(np.float32(captured).reshape(-1, FRAME), played.reshape(-1, FRAME), strict=True)
    return np.concatenate([canceller.cancel(*pair) for pair in pairs])


@pytest.mark.parametrize(
    "volume",
    [1, 0.05, 5, np.where(SECONDS > 4, 3, 1), SECONDS > 4],
    ids=["steady", "faint", "loud", "turned up", "unmuted"],
)
def test_an_echo_falls_by_twenty_decibels(volume):
    echo = volume * echo_of(played := voice(0))
    assert loudness(cancelled(echo, played)[LATE]) < loudness(echo[LATE]) / 10


def test_whoever_talks_over_the_narrator_comes_through_whole():
    played, player = voice(0), voice(1) * LATE
    left = cancelled(echo_of(played) + player, played)
    assert loudness((left - player)[LATE]) < loudness(player[LATE]) / 10


def test_sound_is_untouched_while_nothing_is_played():
    player = voice(1)
    assert np.array_equal(cancelled(player, np.zeros_like(player)), player)
