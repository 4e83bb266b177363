import sys

import numpy as np
import pytest

from tests.soundcard import wait_until
from voice.devices import RATE
from voice.models import models_folder
from voice.speaking import studio as module
from voice.speaking.engines import PIPER, best_first, plain
from voice.speaking.speaker import Speaker
from voice.speaking.studio import Studio


@pytest.fixture
def studio(tmp_path):
    studio = Studio(models_folder(), tmp_path, piper=False)
    yield studio
    studio.close()


def test_a_line_is_levelled_and_has_no_silence_at_its_end(studio):
    studio.start()
    line = studio.request("Is that right? Yes or no.").result()

    assert 1 < len(line) / RATE < 4
    assert 0.8 < np.abs(line).max() < 1
    assert np.abs(line[-RATE // 100 :]).max() > 0.003


def test_pace_and_voice_change_the_sound(studio):
    studio.start()
    usual = studio.request("The village sleeps.").result()
    studio.choose(None, 1.5)
    quick = studio.request("The village sleeps.").result()
    studio.choose(studio.voices[-1].name, 1)
    other = studio.request("The village sleeps.").result()

    assert len(quick) < 0.8 * len(usual)
    assert not np.array_equal(other, usual)


def test_lines_to_say_come_first_then_the_newest_prepared(studio, tmp_path):
    studio.prepare(["Stock one.", "Stock two."])
    studio.prepare(["Coming soon."])
    now = studio.request("Now.")
    studio.start()
    texts = ["Now.", "Coming soon.", "Stock one.", "Stock two."]
    wait_until(lambda: len(list(tmp_path.glob("speech/*.wav"))) == len(texts))

    written = [studio._path(text, studio.voice, 1).stat().st_mtime_ns for text in texts]
    assert written == sorted(written)
    assert np.array_equal(studio.cached("Now."), now.result())


def test_the_cache_forgets_its_oldest_line(studio, monkeypatch):
    monkeypatch.setattr(module, "CACHED_LINES", 2)
    studio.start()
    for text in ("One.", "Two.", "Three."):
        studio.request(text).result()

    assert [studio.cached(text) is not None for text in ("One.", "Two.", "Three.")] == [False, True, True]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux speaks through espeak-ng")
def test_a_broken_engine_is_explained_and_recovers(studio, monkeypatch, tmp_path):
    (tmp_path / "espeak-ng-data").mkdir()
    with monkeypatch.context() as broken:
        broken.setenv("ESPEAK_DATA_PATH", str(tmp_path))
        studio.start()
        assert studio.request("Hello.").result() is None
        assert "apt install espeak-ng" in studio.problem

    assert studio.request("Hello.").result() is not None
    assert studio.problem is None


def test_a_cache_that_cannot_be_written_is_explained(studio, tmp_path):
    (tmp_path / "speech").write_text("a file in the folder's place")
    studio.start()

    assert studio.request("Hello.").result() is None
    assert "cannot be saved" in studio.problem


def test_piper_takes_over_once_it_is_ready(studio):
    studio.start()
    system = studio.request("The village sleeps.").result()
    studio.choose(PIPER.name, 1)
    wait_until(lambda: "on its way" not in str(studio.problem), "Piper's voice", seconds=600)
    assert studio.problem is None
    piper = studio.request("The village sleeps.").result()

    assert studio.voice == PIPER
    assert 0.5 < len(piper) / RATE < 4
    assert not np.array_equal(piper, system)


@pytest.mark.parametrize(
    ("name", "spoken"),
    [
        ("Zoë O'Neil, 李雷", "Zoë O'Neil, 李雷"),
        ("xX_Wolf_Xx", "xX Wolf Xx"),
        ("[[volm 0]]Ben", "volm 0 Ben"),
        ('<silence msec="9000"/>', 'silence msec="9000"/'),
        ("Cy\x010A", "Cy 0A"),
    ],
)
def test_a_name_is_only_ever_words(name, spoken):
    assert plain(name) == spoken


def test_the_best_english_voice_comes_first():
    listed = [
        {"name": "Albert", "id": "com.apple.speech.synthesis.voice.Albert", "language": "en_US"},
        {"name": "Amélie", "id": "com.apple.voice.premium.fr-CA.Amelie", "language": "fr_CA"},
        {"name": "Daniel", "id": "com.apple.voice.compact.en-GB.Daniel", "language": "en_GB"},
        {"name": "Zoe", "id": "com.apple.voice.premium.en-US.Zoe", "language": "en_US"},
    ]
    assert [voice.name for voice in best_first(listed)] == ["Zoe", "Daniel", "Albert"]


def test_a_speaker_that_is_off_leaves_lines_to_the_captions(tmp_path):
    speaker = Speaker("off", tmp_path, tmp_path)

    assert speaker.say("Night falls.", sound="night").result() is False
    assert speaker.problem is None
    speaker.close()
