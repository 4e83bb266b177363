import pytest

from tests.soundcard import SoundCard
from voice.models import models_folder
from voice.speaking.speaker import Speaker


@pytest.fixture
def card(monkeypatch):
    """A virtual sound card, which this process and its children then play and listen through."""
    with SoundCard() as card:
        for name, value in card.variables.items():
            monkeypatch.setenv(name, value)
        yield card


@pytest.fixture
def speaker(card, tmp_path):
    speaker = Speaker("pyttsx3", models_folder(), tmp_path)
    yield speaker
    speaker.close()
