"""A model that arrives comes into use with no restart, and never in the middle of an answer."""

import threading
from contextlib import closing
from types import SimpleNamespace

import pytest

from narrator.lines import LANGUAGES, read_in
from narrator.words import catalogue
from tests.soundcard import wait_until
from voice.heard import Expectation
from voice.hearing import ears as module
from voice.hearing import engines
from voice.hearing.phrases import Phrases
from voice.models import MODELS, models_of
from voice.speaking.speaker import Speaker


@pytest.fixture
def ears(tmp_path, monkeypatch):
    """With no microphone, and stand-ins for the recognisers."""
    monkeypatch.setattr(engines, "_open", lambda name, *_: SimpleNamespace(name=name, read=lambda *_: {}))
    monkeypatch.setattr(module.Microphone, "start", lambda _: None)
    monkeypatch.setattr(module, "GLANCE_SECONDS", 0.001)
    with closing(
        module.Ears(None, tmp_path, Phrases.load(models=tmp_path), Speaker("off", tmp_path, tmp_path), print)
    ) as ears:
        ears.start()
        yield ears


def test_vosk_listens_at_once_and_whisper_waits_for_the_count_to_end(ears, tmp_path, monkeypatch):
    assert set(wait_until(lambda: ears.wanted)) == {"meaning", "vosk", "whisper"}
    assert ears.status.state == "deaf"
    ears.expect(Expectation("count"))
    (tmp_path / MODELS["vosk"].folder).mkdir()
    wait_until(lambda: ears.status.engine == "vosk")

    looks, is_answering = [], ears._is_answering
    monkeypatch.setattr(ears, "_is_answering", lambda: looks.append(1) or is_answering())
    (tmp_path / MODELS["whisper"].folder).mkdir()
    wait_until(lambda: len(looks) > 3, "Whisper to be loaded and kept waiting")
    assert catalogue().render(ears.status.why) == "Vosk, until Whisper is downloaded"

    ears.expect(Expectation())
    wait_until(lambda: ears.status.engine == "whisper")
    assert ears.wanted == ("meaning",)


def test_the_hosts_choice_does_not_wait(ears, tmp_path):
    for engine in engines.ENGINES:
        (tmp_path / MODELS[engine].folder).mkdir()
    wait_until(lambda: ears.status.engine == "whisper")
    ears.expect(Expectation("count"))
    ears.use_engine("vosk")

    wait_until(lambda: catalogue().render(ears.status.why) == "Vosk, as chosen")


def test_a_sentence_model_that_comes_last_is_learnt_before_any_request(ears, tmp_path, monkeypatch):
    (tmp_path / MODELS["whisper"].folder).mkdir()
    wait_until(lambda: ears.status.engine == "whisper")
    learners = []
    monkeypatch.setattr(
        ears.phrases.own_words, "_learn", lambda _: learners.append(threading.current_thread())
    )
    (tmp_path / MODELS["meaning"].folder).mkdir()

    assert wait_until(lambda: learners)[0].name == "model"


def test_another_language_is_never_heard_through_the_model_of_the_last(ears, tmp_path):
    (tmp_path / MODELS["vosk"].folder).mkdir()
    wait_until(lambda: ears.status.engine == "vosk")
    with read_in(french := LANGUAGES["fr"]):
        ears.use_phrases(Phrases.load())
    wait_until(lambda: ears.status.state == "deaf" and "vosk" in ears.wanted)

    (tmp_path / models_of(french)["vosk"].folder).mkdir()
    wait_until(lambda: ears.status.engine == "vosk")
