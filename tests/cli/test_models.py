"""The downloader and `narrator models`, against a mirror on the loopback."""

import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

from narrator.cli import main
from narrator.refusal import Refusal
from tests.mirror import PIECE, WEIGHTS
from voice.hearing.engines import installed, open_recogniser
from voice.hearing.phrases import Phrases
from voice.models import MODELS, models_folder

REAL = dict(MODELS)


@pytest.fixture(autouse=True)
def models(tmp_path, monkeypatch, mirror):
    monkeypatch.setenv("NARRATOR_MODELS", str(tmp_path / "models"))
    return tmp_path / "models"


def is_whole(name):
    return (models_folder() / MODELS[name].folder / "weights").read_bytes() == WEIGHTS


def test_listing_downloads_nothing(mirror, capsys):
    assert main(["models"]) == 0
    assert "41 MB to download" in capsys.readouterr().out
    assert mirror.asked == []


@pytest.mark.parametrize("voice", [[], ["piper"]])
def test_what_a_game_needs_is_downloaded_once_and_leaves_no_scraps(mirror, models, monkeypatch, voice):
    monkeypatch.setattr("narrator.cli.models.piper_installed", lambda: bool(voice))
    assert main(["models", "download"]) == main(["models", "download", "vosk"]) == 0
    assert mirror.asked == [(name, 0) for name in ("meaning", "vosk", *voice, "whisper")]
    assert is_whole("meaning") and is_whole("vosk") and is_whole("whisper")
    assert len([path for path in models.iterdir() if path.is_dir()]) == 3 + len(voice)


def test_a_model_that_cannot_be_had_is_named_and_costs_no_other(mirror, models, capsys):
    mirror.lose("vosk")
    assert main(["models", "download"]) == 0
    assert f"{MODELS['vosk'].folder} could not be downloaded" in capsys.readouterr().err
    assert installed(models) == ["whisper"]


def test_with_no_recogniser_to_be_had_both_failures_are_told(mirror, capsys):
    mirror.lose("vosk")
    mirror.lose("whisper")
    assert main(["models", "download"]) == 1
    assert capsys.readouterr().err.count("could not be downloaded") == 2


def test_pipers_voice_is_listed_and_downloaded_but_is_no_recogniser(mirror, models, capsys):
    assert main(["models", "download", "piper"]) == 0
    assert "piper    installed" in capsys.readouterr().out
    assert mirror.asked == [("piper", 0)]
    assert installed(models) == []


def test_two_narrators_share_one_download(mirror, models):
    with ThreadPoolExecutor() as pool:
        assert len(set(pool.map(MODELS["vosk"].fetch, [models, models]))) == 1
    assert mirror.asked == [("vosk", 0)]


def test_a_line_that_keeps_dropping_costs_no_byte_twice(mirror):
    mirror.drops_after = 2 * PIECE
    assert main(["models", "download", "vosk"]) == 0
    assert mirror.asked == [("vosk", 0), ("vosk", 2 * PIECE), ("vosk", 4 * PIECE)]
    assert is_whole("vosk")


@pytest.mark.parametrize("takes_ranges", [True, False])
@pytest.mark.parametrize("pieces", [2, 5.001])
def test_a_download_that_was_stopped_is_finished_by_the_next(mirror, models, takes_ranges, pieces):
    def press_ctrl_c(share):
        if share * MODELS["vosk"].megabytes * 10**6 >= pieces * PIECE - 1:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        MODELS["vosk"].fetch(models, press_ctrl_c)
    assert installed(models) == []

    mirror.takes_ranges = takes_ranges
    assert main(["models", "download", "vosk"]) == 0
    assert (mirror.asked[1][1] >= pieces * PIECE) == takes_ranges
    assert is_whole("vosk")


def test_a_damaged_download_is_refused_and_not_built_upon(mirror, models, capsys):
    right = dict(mirror.files)
    mirror.stock("vosk", "model.zip", b"Please log in to the hotel's network")
    assert main(["models", "download", "vosk"]) == 1
    assert "wrong checksum" in capsys.readouterr().err
    assert installed(models) == []

    mirror.files = right
    assert main(["models", "download", "vosk"]) == 0


def test_a_failed_conversion_is_explained_and_keeps_the_download(mirror, monkeypatch, tmp_path, capsys):
    small = MODELS["whisper"]
    with monkeypatch.context() as broken:
        (tmp_path / "onnx.py").write_text("raise ImportError('DLL load failed while importing onnx')")
        broken.setenv("PYTHONPATH", str(tmp_path))
        broken.setitem(MODELS, "whisper", replace(small, install=REAL["whisper"].install))
        assert main(["models", "download", "whisper"]) == 1
    assert "could not be installed (onnx needs Microsoft's Visual C++" in capsys.readouterr().err

    assert main(["models", "download", "whisper"]) == 0
    assert mirror.asked == [("whisper", 0)]


def test_the_hub_is_asked_for_a_commit_and_never_a_branch():
    on_the_hub = [model.address for model in REAL.values() if "huggingface.co" in model.address]
    assert on_the_hub and all(re.search("/resolve/[0-9a-f]{40}(/|$)", address) for address in on_the_hub)


def test_a_folder_that_cannot_be_written_is_refused(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert main(["models", "download", "vosk", "--models", str(tmp_path / "file")]) == 1
    assert "cannot be saved" in capsys.readouterr().err


def test_a_misspelt_model_is_refused(capsys):
    assert main(["models", "download", "wisper"]) == 1
    assert 'Did you mean "whisper"?' in capsys.readouterr().err


@pytest.mark.parametrize("engine", ["vosk", "whisper"])
def test_a_model_that_does_not_load_is_refused(models, engine):
    with pytest.raises(Refusal, match="Delete that folder"):
        open_recogniser(engine, models, Phrases.load())


def test_the_folder_is_the_option_then_the_variable_then_the_cache(models, monkeypatch):
    assert models_folder(Path("given")) == Path.cwd() / "given"
    assert models_folder(None) == models
    monkeypatch.delenv("NARRATOR_MODELS")
    assert "table-narrator" in models_folder(None).parts
