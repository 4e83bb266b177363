import json
from contextlib import closing

import pytest

from narrator.cli import main
from narrator.lines import ENGLISH, LANGUAGES, SETTINGS, Language
from narrator.words import catalogue
from voice.devices import RATE
from voice.models import MODELS, models_folder
from voice.speaking import engines
from voice.speaking.engines import OwnVoice, best_first, speakable
from voice.speaking.studio import Studio

GERMAN, FRENCH, SPANISH = (LANGUAGES[code] for code in ("de", "fr", "es"))


def language(folder, locale, voices=""):
    (folder / "speaking").mkdir(parents=True)
    (folder / SETTINGS).write_text(f'[language]\nlocale = "{locale}"\n')
    (folder / "speaking" / "voices.toml").write_text(voices, "utf-8")
    return Language(folder)


def test_the_best_voice_of_the_language_comes_first():
    listed = [
        {"name": "Grandpa", "id": "com.apple.eloquence.fr-FR.Grandpa", "language": "fr_FR"},
        {"name": "Daniel", "id": "com.apple.voice.enhanced.en-GB.Daniel", "language": "en_GB"},
        {"name": "Thomas", "id": "com.apple.voice.compact.fr-FR.Thomas", "language": "fr_FR"},
        {"name": "Amélie", "id": "com.apple.voice.premium.fr-CA.Amelie", "language": "fr_CA"},
    ]
    assert [voice.name for voice in best_first(listed, FRENCH)] == ["Amélie", "Thomas", "Grandpa"]


def test_a_voice_is_given_its_own_letters_and_any_others_in_latin(tmp_path):
    assert speakable("¿Quién es Иван?", SPANISH) == "¿Quién es Ivan?"
    assert speakable("Ma sœur\u00a0: Zoë", FRENCH) == "Ma sœur : Zoë"
    assert speakable("Jürgen heißt 王芳", GERMAN) == "Jürgen heißt Wang Fang"
    assert speakable("Иван", language(tmp_path, "ru_RU", 'letters = "Иавн"')) == "Иван"


def test_only_the_languages_voice_is_wanted_whatever_was_chosen_before(tmp_path, monkeypatch):
    monkeypatch.setattr(engines, "piper_installed", lambda: True)
    (tmp_path / MODELS["piper"].folder).mkdir()
    studio = Studio(tmp_path, tmp_path, piper=True)
    studio.speak(GERMAN)
    assert [voice.name for voice in studio.voices] == ["Thorsten (Piper)"]
    assert (studio.wanted, studio.voice) == (("piper",), None)


@pytest.mark.speech
def test_the_voice_follows_the_language_and_with_none_says_so(tmp_path):
    with closing(Studio(tmp_path, tmp_path, piper=False)) as studio:
        studio.choose("English (America)", 1)
        studio.start()
        for each, voice in (
            (GERMAN, "gmw/de"),
            (FRENCH, "roa/fr"),
            (SPANISH, "roa/es"),
            (ENGLISH, "gmw/en-us"),
        ):
            studio.speak(each)
            assert len(studio.request("Anna 3").result()) > RATE / 4
            assert (studio.voice.id, studio.problem) == (voice, None)

        studio.speak(language(tmp_path / "yo", "yo_NG"))
        assert studio.request("Anna 3").result() is None
        assert "goes on by captions" in catalogue().render(studio.failure)


@pytest.mark.speech
def test_the_hosts_own_voice_speaks_its_language_and_rests_in_others(tmp_path):
    (weights,) = MODELS["piper"].fetch(models_folder()).glob("*.onnx")
    config = json.loads(weights.with_suffix(".onnx.json").read_bytes()) | {"espeak": {"voice": "de"}}
    (tmp_path / "Oma.onnx").symlink_to(weights)
    (tmp_path / "Oma.onnx.json").write_text(json.dumps(config))
    own = OwnVoice.at(str(tmp_path / "Oma.onnx.json"))
    with closing(Studio(tmp_path, tmp_path, piper=True, own=own)) as studio:
        assert "does not speak" in catalogue().render(studio.problem)
        studio.choose("John (Piper)", 1)
        studio.speak(GERMAN)
        studio.start()
        assert len(studio.request("Das Dorf schläft.").result()) > RATE / 2
        assert (studio.voice.name, studio.wanted, studio.problem) == ("Oma (Piper)", (), None)


@pytest.mark.parametrize("config", [None, "", "[]", '{"espeak": {"voice": 3}}'])
def test_a_file_that_is_no_piper_voice_is_refused(tmp_path, capsys, config):
    (tmp_path / "voice.onnx").touch()
    if config is not None:
        (tmp_path / "voice.onnx.json").write_text(config)
    assert main(["doctor", "--language", "en", "--voice", str(tmp_path / "voice.onnx")]) == 1
    assert "voice.onnx is none of these" in capsys.readouterr().err
