"""The downloader, the choice of engine and `narrator models`, against a server on the loopback."""

import hashlib
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest

from narrator.cli import main
from narrator.refusal import Refusal
from voice.hearing.engines import installed, open_recogniser
from voice.hearing.phrases import Phrases
from voice.models import MODELS, models_folder, unzip


@pytest.fixture(autouse=True)
def site(tmp_path, monkeypatch):
    """Serves a tiny zip file in place of each model, and notes what is asked for."""
    served, asked = tmp_path / "served", []
    (served / "model").mkdir(parents=True)
    (served / "model" / "weights").write_text("not really")

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *_):
            asked.append(self.path)

        def log_error(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=served)) as server:
        for name, model in MODELS.items():
            archive = Path(shutil.make_archive(served / name, "zip", served, "model"))
            files = {archive.name: hashlib.sha256(archive.read_bytes()).hexdigest()}
            address = f"http://127.0.0.1:{server.server_port}"
            monkeypatch.setitem(MODELS, name, replace(model, address=address, files=files, install=unzip))
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield SimpleNamespace(folder=served, asked=asked)
        server.shutdown()


@pytest.fixture(autouse=True)
def models(tmp_path, monkeypatch):
    monkeypatch.setenv("NARRATOR_MODELS", str(tmp_path / "models"))
    return tmp_path / "models"


def test_listing_downloads_nothing(site, capsys):
    assert main(["models"]) == 0
    assert "41 MB to download" in capsys.readouterr().out
    assert site.asked == []


def test_the_default_is_vosk_and_it_downloads_once(site, models, capsys):
    assert main(["models", "download"]) == main(["models", "download", "vosk"]) == 0
    assert (models / MODELS["vosk"].folder / "weights").read_text() == "not really"
    assert site.asked == ["/vosk.zip"]
    assert "100%" in capsys.readouterr().err


def test_whisper_stands_in_and_vosk_is_not_tried_at_every_start(site, models):
    (site.folder / "vosk.zip").unlink()
    assert main(["models", "download"]) == main(["models", "download"]) == 0
    assert installed(models) == ["whisper"]
    assert site.asked == ["/vosk.zip", "/whisper.zip"]


def test_pipers_voice_is_listed_and_downloaded_but_is_no_recogniser(site, models, capsys):
    assert main(["models", "download", "piper"]) == 0
    assert "piper    installed" in capsys.readouterr().out
    assert site.asked == ["/piper.zip"]
    assert installed(models) == []


def test_two_narrators_share_one_download(site, models):
    with ThreadPoolExecutor() as pool:
        assert len(set(pool.map(MODELS["vosk"].fetch, [models, models]))) == 1
    assert site.asked == ["/vosk.zip"]


def test_a_damaged_download_is_refused_and_leaves_nothing(site, models, capsys):
    (site.folder / "vosk.zip").write_text("Please log in to the hotel's network")
    assert main(["models", "download", "vosk"]) == 1
    assert "wrong checksum" in capsys.readouterr().err
    assert not any(path.is_dir() for path in models.iterdir())


def test_with_nothing_to_be_had_both_failures_are_told(site, capsys):
    for archive in site.folder.glob("*.zip"):
        archive.unlink()
    assert main(["models", "download"]) == 1
    assert capsys.readouterr().err.count("could not be downloaded") == 2


def test_a_folder_that_cannot_be_written_is_refused(site, capsys):
    assert main(["models", "download", "vosk", "--models", str(site.folder / "vosk.zip")]) == 1
    assert "cannot be saved" in capsys.readouterr().err


def test_a_misspelt_model_is_refused(capsys):
    assert main(["models", "download", "wisper"]) == 1
    assert 'Did you mean "whisper"?' in capsys.readouterr().err


@pytest.mark.parametrize("engine", ["vosk", "whisper"])
def test_a_model_that_does_not_load_is_refused(models, engine):
    with pytest.raises(Refusal, match="Delete that folder"):
        open_recogniser(engine, models, Phrases.load())


def test_the_folder_is_the_option_then_the_variable_then_the_cache(models, monkeypatch):
    assert models_folder(Path("given")) == Path("given")
    assert models_folder(None) == models
    monkeypatch.delenv("NARRATOR_MODELS")
    assert "table-narrator" in models_folder(None).parts
