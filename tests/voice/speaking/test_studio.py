import sys
from contextlib import closing
from types import SimpleNamespace

import numpy as np
import pytest
import soundfile

from narrator.lines import ENGLISH
from narrator.words import catalogue
from tests.soundcard import wait_until
from voice.devices import RATE
from voice.models import MODELS, models_folder
from voice.speaking import speaker, takes
from voice.speaking import studio as module
from voice.speaking.engines import Engines, best_first, between_beats, piper_voices, speakable
from voice.speaking.studio import Studio

LINDA, _, CORI = piper_voices(ENGLISH)


@pytest.fixture
def studio(tmp_path):
    studio = Studio(models_folder(), tmp_path, piper=False)
    yield studio
    studio.close()


@pytest.mark.speech
def test_a_line_is_levelled_and_has_no_silence_at_its_end(studio):
    studio.start()
    line = studio.request("Is that right? Yes or no.").result()

    assert 1 < len(line) / RATE < 4
    assert 0.8 < np.abs(line).max() < 1
    assert np.abs(line[-RATE // 100 :]).max() > 0.003


@pytest.mark.speech
def test_pace_and_voice_change_the_sound(studio):
    studio.start()
    usual = studio.request("The village sleeps.").result()
    studio.choose(None, 1.5)
    quick = studio.request("The village sleeps.").result()
    studio.choose(studio.voices[-1].name, 1)
    other = studio.request("The village sleeps.").result()

    assert len(quick) < 0.8 * len(usual)
    assert not np.array_equal(other, usual)


@pytest.mark.speech
@pytest.mark.parametrize("pace", [1, 2])
def test_a_beat_is_a_silence_that_follows_the_pace(studio, pace):
    studio.start()
    studio.choose(None, pace)
    audible = np.flatnonzero(np.abs(studio.request("Ada was… a werewolf.").result()) > 0.003)

    assert np.diff(audible).max() / RATE == pytest.approx(module.BEAT_SECONDS / pace, abs=0.02)


@pytest.mark.parametrize(("rest", "heard"), [(0.1, 0.1), (0.9, 0.35)])
def test_a_voice_rests_no_longer_than_a_breath_and_loses_no_sound(tmp_path, rest, heard):
    word, part, line = np.full(RATE // 4, 0.5), tmp_path / "part.wav", tmp_path / "line.wav"
    soundfile.write(part, np.concatenate([word, np.zeros(round(rest * RATE)), word]), RATE)
    takes.splice([part], line, pause=0.7, breath=0.35)
    audible = np.flatnonzero(takes.load(line))

    assert len(audible) == 2 * len(word)
    assert np.diff(audible).max() / RATE == pytest.approx(heard, abs=0.001)


@pytest.mark.parametrize(
    ("line", "parts"),
    [
        ("Ada was… a werewolf.", ["Ada was,", "a werewolf."]),
        ("The card is turned.… Ada.", ["The card is turned.", "Ada."]),
        ("Hm………… is out.", ["Hm,", "is out."]),
        ("…", ["…"]),
    ],
)
def test_a_line_is_read_in_parts_between_its_beats(line, parts):
    assert between_beats(speakable(line)) == parts


@pytest.mark.speech
def test_lines_to_say_come_first_then_the_newest_prepared(studio, monkeypatch):
    rendered, render = [], Engines.render
    monkeypatch.setattr(Engines, "render", lambda *given: (render(*given), rendered.append(given[1])))
    studio.prepare(["Stock one.", "Stock two."])
    studio.prepare(["Coming soon."])
    now = studio.request("Now.")
    studio.start()
    wait_until(lambda: len(rendered) == 4, seconds=600)

    assert rendered == ["Now.", "Coming soon.", "Stock one.", "Stock two."]
    assert np.array_equal(studio.cached("Now."), now.result())


@pytest.mark.speech
def test_the_cache_forgets_its_oldest_line(studio, monkeypatch):
    monkeypatch.setattr(module, "CACHED_LINES", 2)
    studio.start()
    for text in ("One.", "Two.", "Three."):
        studio.request(text).result()

    assert [studio.cached(text) is not None for text in ("One.", "Two.", "Three.")] == [False, True, True]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux speaks through espeak-ng")
@pytest.mark.speech
def test_a_broken_engine_is_explained_and_recovers(studio, monkeypatch, tmp_path):
    (tmp_path / "espeak-ng-data").mkdir()
    with monkeypatch.context() as broken:
        broken.setenv("ESPEAK_DATA_PATH", str(tmp_path))
        studio.start()
        assert studio.request("Hello.").result() is None
        assert "apt install espeak-ng" in catalogue().render(studio.problem)

    assert studio.request("Hello.").result() is not None
    assert studio.problem is None


@pytest.mark.speech
def test_a_cache_that_cannot_be_written_is_explained(studio, tmp_path):
    (tmp_path / "speech").write_text("a file in the folder's place")
    studio.start()

    assert studio.request("Hello.").result() is None
    assert "cannot be saved" in catalogue().render(studio.problem)


@pytest.mark.speech
def test_a_damaged_line_is_rendered_again(studio, tmp_path):
    studio.start()
    studio.request("Hello.").result()
    for line in tmp_path.glob("speech/*.wav"):
        line.write_bytes(b"")

    assert studio.request("Hello.").result() is not None


@pytest.mark.speech
def test_a_natural_voice_takes_over_only_when_it_is_taken_up(tmp_path):
    with closing(Studio(tmp_path, tmp_path, piper=True)) as studio:
        studio.start()
        system = studio.request("The village sleeps.").result()
        (tmp_path / MODELS["piper"].folder).symlink_to(MODELS["piper"].fetch(models_folder()))
        assert (studio.wanted, studio.voice.model, studio.problem) == (("piper",), None, None)

        studio.take_up_arrivals()
        piper = studio.request("The village sleeps.").result()
        assert (studio.voice, studio.problem) == (LINDA, None)

    assert 0.5 < len(piper) / RATE < 4
    assert not np.array_equal(piper, system)


@pytest.mark.speech
def test_the_systems_voice_stands_in_for_a_natural_one_that_fails(tmp_path):
    (tmp_path / MODELS["piper"].folder).mkdir()
    with closing(Studio(tmp_path, tmp_path, piper=True)) as studio:
        studio.start()
        assert studio.request("The village sleeps.").result() is not None
        assert studio.failure is None
        assert "the system's voice stands in" in catalogue().render(studio.problem)


@pytest.mark.speech
def test_a_voice_that_arrives_at_night_waits_for_the_day(tmp_path, monkeypatch):
    lulls, taken_up = [], []
    monkeypatch.setattr(speaker, "LULL_SECONDS", 0.01)
    with closing(speaker.Speaker(None, tmp_path, tmp_path)) as narrator:
        narrator.ambience(True)
        get = narrator._lines.get
        narrator._lines = SimpleNamespace(get=lambda timeout: lulls.append(1) or get(timeout=timeout), put=id)
        wait_until(lambda: lulls)
        monkeypatch.setattr(Studio, "take_up_arrivals", lambda _: taken_up.append(1))
        wait_until(lambda: len(lulls) > 5)
        assert narrator.wanted == ("piper",) and not taken_up

        narrator.ambience(False)
        wait_until(lambda: taken_up)
        narrator._lines.get = lambda timeout: None


def test_only_the_chosen_voice_is_downloaded_and_another_stands_in_meanwhile(tmp_path, monkeypatch):
    monkeypatch.setattr(module.engines, "piper_installed", lambda: True)
    (tmp_path / MODELS["piper"].folder).mkdir()
    studio = Studio(tmp_path, tmp_path, piper=True)
    studio.choose(CORI.name, 1)
    assert (studio.wanted, studio.voice, studio.problem) == (("cori",), LINDA, None)

    (tmp_path / MODELS["cori"].folder).mkdir()
    studio.choose(CORI.name, 1.5)
    assert studio.voice == LINDA
    studio.take_up_arrivals()
    assert studio.voice == CORI


def test_a_remembered_voice_without_piper_is_explained_and_not_downloaded(tmp_path, monkeypatch):
    monkeypatch.setattr(module.engines, "piper_installed", lambda: False)
    studio = Studio(tmp_path, tmp_path, piper=False)
    assert studio.problem is None
    studio.choose(CORI.name, 1)
    assert studio.wanted == () and "not installed" in catalogue().render(studio.problem)


def test_the_best_english_voice_comes_first():
    listed = [
        {"name": "Albert", "id": "com.apple.speech.synthesis.voice.Albert", "language": "en_US"},
        {"name": "Amélie", "id": "com.apple.voice.premium.fr-CA.Amelie", "language": "fr_CA"},
        {"name": "Daniel", "id": "com.apple.voice.compact.en-GB.Daniel", "language": "en_GB"},
        {"name": "Zoe", "id": "com.apple.voice.premium.en-US.Zoe", "language": "en_US"},
    ]
    assert [voice.name for voice in best_first(listed)] == ["Zoe", "Daniel", "Albert"]
