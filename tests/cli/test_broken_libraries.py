"""The real command, with a sound library that fails as it does on a laptop that lacks its native part."""

import os

import pytest

from tests.process import Laptop
from tests.soundcard import SoundCard
from voice.models import MODELS, models_folder

NO_PORTAUDIO = "raise OSError('PortAudio library not found')"
NO_DLL = "raise ImportError('DLL load failed while importing onnxruntime_pybind11_state')"
NO_NATIVE_PART = "raise OSError('cannot load library')"


def with_broken(folder, **libraries):
    for library, failure in libraries.items():
        (folder / f"{library}.py").write_text(failure)
    return os.environ | {"PYTHONPATH": str(folder)}


def has_said(*remedies):
    return lambda view: all(remedy in " ".join(view["sound"]["problems"]) for remedy in remedies)


@pytest.mark.speech
def test_with_no_sound_library_at_all_a_game_is_played(tmp_path):
    others = dict.fromkeys(["soundfile", "soxr", "vosk", "pyttsx3", "tokenizers"], NO_NATIVE_PART)
    env = with_broken(tmp_path, sounddevice=NO_PORTAUDIO, onnxruntime=NO_DLL, **others)
    with (
        Laptop(tmp_path / "data", "--bots", "5", "--voice", "pyttsx3", speed=60, env=env) as laptop,
        laptop.follow(laptop.host_key) as screen,
    ):
        sound = screen.until(lambda view: len(view["sound"]["problems"]) == 2, 60)["sound"]
        assert laptop.host("sound_check", on=True) == sound["problems"][1]
        laptop.host("start")
        screen.until(lambda view: view["stage"] == "over")

    assert "apt install libportaudio2" in sound["problems"][0]
    assert (sound["state"], sound["arrival"]) == ("deaf", None)
    assert "Traceback" not in laptop.printed


@pytest.mark.room
@pytest.mark.parametrize(
    ("libraries", "remedies", "ears"),
    [
        ({"sounddevice": NO_PORTAUDIO}, ["apt install libportaudio2"], "deaf"),
        ({"onnxruntime": NO_DLL}, ["onnxruntime needs Microsoft's Visual C++ runtime"], "deaf"),
        ({"pyttsx3": NO_NATIVE_PART}, ["pyttsx3 cannot be loaded"], "listening"),
        (
            {"soundfile": NO_NATIVE_PART, "vosk": NO_NATIVE_PART},
            ["soundfile cannot be loaded", "vosk cannot be loaded"],
            "listening",
        ),
    ],
)
def test_a_broken_library_costs_only_its_feature(tmp_path, libraries, remedies, ears):
    (tmp_path / MODELS["whisper"].folder).symlink_to(MODELS["whisper"].fetch(models_folder()))
    (tmp_path / MODELS["vosk"].folder).mkdir()
    options = ("--ears", "vosk" if "vosk" in libraries else "whisper", "--models", str(tmp_path))
    with SoundCard() as card:
        card.feed_back()
        env = with_broken(tmp_path, **libraries) | card.variables | {"XDG_CACHE_HOME": str(tmp_path)}
        with Laptop(tmp_path / "data", *options, env=env) as laptop, laptop.follow(laptop.host_key) as screen:
            view = screen.until(lambda view: has_said(*remedies)(view) and view["sound"]["state"] == ears, 90)

    assert has_said(*remedies)(view) and view["sound"]["state"] == ears, view["sound"]
    assert len(view["sound"]["problems"]) == len(remedies)
    assert "Traceback" not in laptop.printed
