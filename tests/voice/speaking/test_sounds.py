import numpy as np
import pytest

from narrator.games import all_games
from voice.devices import BLOCK, RATE
from voice.samples import loudness
from voice.speaking import sounds
from voice.speaking.mixer import Clip, Mixer


def play(mixer, seconds):
    blocks = np.ones((round(seconds * RATE / BLOCK), BLOCK), np.float32)
    for block in blocks:
        mixer.fill(block)
    return blocks.ravel()


@pytest.mark.parametrize(
    ("name", "scenery"),
    [(name, scenery) for scenery, own in sounds.SCENERIES.items() for name in own or sounds.CUES],
)
def test_a_cue_is_short_audible_and_fades_out(name, scenery):
    cue = sounds.cue(name, scenery)

    assert len(cue) <= 3 * RATE
    assert loudness(cue) > 0.02
    assert np.abs(cue).max() < 1
    assert np.abs(cue[-100:]).max() < 0.001


def test_each_game_has_its_own_cues_and_an_unknown_scenery_the_villages():
    endings = {sounds.cue("victory", game.scenery).tobytes() for game in all_games().values()}

    assert len(endings) == len(all_games())
    assert np.array_equal(sounds.cue("victory", "moon"), sounds.cue("victory"))


@pytest.mark.parametrize("scenery", ["village", "city"])
def test_the_ambience_never_falls_still_and_loops_without_a_click(scenery):
    loop = sounds.night_ambience(scenery)

    assert min(map(loudness, loop.reshape(-1, RATE // 10))) > loudness(loop) / 3
    assert abs(loop[0] - loop[-1]) < 4 * np.diff(loop).std()


def test_the_ambience_ducks_under_speech_and_returns():
    mixer = Mixer()
    mixer.loop, mixer.ambience = np.full(RATE, 0.1, np.float32), True
    before = play(mixer, 2)
    mixer.clip = Clip(np.zeros(RATE, np.float32), "Wolves, wake up.")
    under, after = play(mixer, 1), play(mixer, 2)

    assert under[-1] < before[-1] / 2
    assert after[-1] == before[-1]
    assert np.abs(np.diff(np.concatenate([before, under, after]))).max() < 0.001


def test_the_monitor_is_shown_what_goes_out_and_the_words_in_it():
    mixer, shown = Mixer(), []
    mixer.monitor = lambda block, text: shown.append((block, text))
    mixer.clip = Clip(np.full(BLOCK + 1, 0.5, np.float32), "Hello.")
    played = play(mixer, 3 * BLOCK / RATE)

    assert [text for _, text in shown] == ["Hello.", "Hello.", None]
    assert np.array_equal(np.concatenate([block for block, _ in shown]), played)
