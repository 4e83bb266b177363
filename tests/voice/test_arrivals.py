"""Models that are downloaded behind the table."""

from types import SimpleNamespace

import pytest

from narrator.words import catalogue
from tests.mirror import PIECE
from tests.soundcard import wait_until
from voice.models import MODELS
from voice.models import arrivals as module
from voice.models.arrivals import RETRY_SECONDS, Arrivals


@pytest.fixture
def table():
    return SimpleNamespace(wants=["whisper", "meaning", "vosk"], now=0)


@pytest.fixture
def arrivals(mirror, table, tmp_path, monkeypatch):
    monkeypatch.setattr(module, "GLANCE_SECONDS", 0.005)
    arrivals = Arrivals(tmp_path, lambda: table.wants, lambda: table.now)
    yield arrivals
    arrivals.close()


def news(arrivals, state):
    return catalogue().render(wait_until(lambda: (now := arrivals.status).state == state and now.news))


def finish(arrivals):
    wait_until(lambda: arrivals.status is None, "every model")


def wait_for_a_piece(folder):
    wait_until(lambda: any(part.stat().st_size for part in folder.rglob("*.part")), "the first piece")


def test_nothing_comes_unasked_and_then_the_smallest_first(arrivals, mirror):
    total = sum(MODELS[name].megabytes for name in ("whisper", "meaning", "vosk"))
    assert f"{total:,} MB in all" in news(arrivals, "held")
    assert mirror.asked == []

    arrivals.allow(True)
    finish(arrivals)
    assert mirror.asked == [("meaning", 0), ("vosk", 0), ("whisper", 0)]


def test_not_now_stops_a_download_and_it_goes_on_from_there(arrivals, mirror, table, tmp_path):
    table.wants = ["vosk"]
    mirror.is_flowing.clear()
    arrivals.allow(True)
    wait_for_a_piece(tmp_path)
    assert news(arrivals, "coming") == "Downloading basic hearing (Vosk): 0 of 41 MB"

    arrivals.allow(False)
    assert arrivals.status.state == "held"
    mirror.is_flowing.set()
    MODELS["vosk"].fetch(tmp_path)  # waits its turn, and takes up what the table left
    assert mirror.asked[0] == ("vosk", 0) and mirror.asked[1] in [("vosk", PIECE), ("vosk", 2 * PIECE)]


def test_a_small_model_that_is_newly_wanted_goes_ahead_of_a_large_one(arrivals, mirror, table, tmp_path):
    table.wants = ["whisper"]
    mirror.is_flowing.clear()
    arrivals.allow(True)
    wait_for_a_piece(tmp_path)
    table.wants = ["whisper", "piper"]
    mirror.is_flowing.set()

    finish(arrivals)
    assert [name for name, _ in mirror.asked] == ["whisper", "piper", "whisper"]


def test_a_model_that_cannot_be_had_is_named_and_holds_up_no_other(arrivals, mirror, table, tmp_path):
    table.wants = ["vosk", "whisper"]
    mirror.lose("vosk")
    mirror.is_flowing.clear()
    arrivals.allow(True)
    wait_for_a_piece(tmp_path)
    assert news(arrivals, "coming").endswith("MB · Could not download basic hearing (Vosk).")

    mirror.is_flowing.set()
    assert news(arrivals, "stuck").startswith("Could not download basic hearing (Vosk). Check the internet")
    assert mirror.asked == [("vosk", 0), ("whisper", 0)]


def test_when_the_internet_comes_back_the_smallest_is_still_first(arrivals, mirror, table, tmp_path):
    files, mirror.files = mirror.files, {}
    table.wants = ["whisper"]
    arrivals.allow(True)
    news(arrivals, "stuck")
    table.now, table.wants = RETRY_SECONDS / 2, ["whisper", "meaning"]
    news(arrivals, "stuck")
    mirror.files, mirror.asked, table.now = files, [], RETRY_SECONDS

    finish(arrivals)
    assert [name for name, _ in mirror.asked] == ["whisper", "meaning", "whisper"]


def test_a_wrong_file_is_fetched_again_only_when_the_host_asks(arrivals, mirror, table):
    right, table.wants = dict(mirror.files), ["vosk"]
    mirror.stock("vosk", "model.zip", b"something else")
    arrivals.allow(True)
    assert "wrong checksum" in news(arrivals, "stuck")
    table.now, table.wants = 100 * RETRY_SECONDS, ["vosk", "whisper"]
    news(arrivals, "stuck")
    assert mirror.asked == [("vosk", 0), ("whisper", 0)]

    mirror.files = right
    arrivals.allow(True)
    finish(arrivals)
