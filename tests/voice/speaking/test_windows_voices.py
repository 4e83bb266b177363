"""pyttsx3's real driver for Windows, over a stand-in for Windows' speech service."""

import importlib
import sys
from types import SimpleNamespace
from unittest.mock import MagicMock, patch

import pytest

from narrator.table.room import PACES
from voice.speaking import worker
from voice.speaking.engines import best_first

LANGUAGES = {"Hedda": "407", "David": "409", "Hazel": "809"}


def token(name):
    attributes = {"Language": LANGUAGES[name]}
    return SimpleNamespace(Id=f"TTS_MS_{name}", GetDescription=lambda: name, GetAttribute=attributes.get)


@pytest.fixture
def service(monkeypatch):
    com = MagicMock()
    service = com.client.CreateObject.return_value
    service.GetVoices.return_value = [token(name) for name in LANGUAGES]
    service.Voice = token("David")
    stand_ins = {"comtypes": com, "comtypes.client": com.client, "comtypes.gen": com.gen, "pythoncom": com}
    with patch.dict(sys.modules, stand_ins):
        sys.modules.pop("pyttsx3.drivers.sapi5", None)
        driver = importlib.import_module("pyttsx3.drivers.sapi5").buildDriver(MagicMock())
    engine = MagicMock(getProperty=driver.getProperty, setProperty=driver.setProperty)
    monkeypatch.setattr(worker, "_system", lambda: engine)
    return service


def test_the_english_voices_are_offered(service):
    assert [voice.name for voice in best_first(worker.system_voices())] == ["Hazel", "David"]


def test_each_pace_that_is_offered_is_faster_than_the_last(service):
    rates = []
    for pace in PACES:
        worker.system_speech("Hello.", "TTS_MS_Hazel", pace, "unused.wav")
        rates.append(service.Rate)

    assert rates == sorted(set(rates))
