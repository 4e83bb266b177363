"""Sound devices as they behave on Windows and macOS, against a stand-in for PortAudio."""

import importlib
import json
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from narrator.words import catalogue
from tests.soundcard import wait_until
from voice import devices

STAND_IN = Path(__file__).with_name("stand_in")


@pytest.fixture
def plug(tmp_path, monkeypatch):
    def plug(*names, private=False):
        with (tmp_path / "hardware").open("r+") as hardware:  # in one write, as it is being read
            hardware.write(json.dumps({"devices": names, "private": private}).ljust(200))

    (tmp_path / "hardware").touch()
    monkeypatch.setenv("HARDWARE", str(tmp_path / "hardware"))
    plug("Laptop")
    return plug


@pytest.fixture
def portaudio(plug, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(STAND_IN))
    monkeypatch.syspath_prepend(STAND_IN)
    monkeypatch.delitem(sys.modules, "sounddevice", raising=False)
    yield importlib.import_module("sounddevice")
    del sys.modules["sounddevice"]


@pytest.fixture
def connect(portaudio, monkeypatch):
    monkeypatch.setattr(devices, "FOLLOW_SECONDS", 0.01)
    monkeypatch.setattr(devices, "RETRY_SECONDS", 0.01)
    with ExitStack() as stack:

        def connect(direction, name=None):
            connection = stack.enter_context(closing(devices.Connection(direction, lambda block: None)))
            connection.use(name)
            connection.start()
            wait_until(connection.settled.is_set)
            return connection

        yield connect


def test_the_sound_follows_the_systems_default_there_and_back(connect, plug, portaudio):
    speaker = connect("output")
    plug("Paired later", "Laptop")
    wait_until(lambda: portaudio.opened[-1] == "Paired later")
    plug("Laptop", "Paired later")
    wait_until(lambda: portaudio.opened[-1] == "Laptop")

    assert portaudio.opened == ["Laptop", "Paired later", "Laptop"]
    assert speaker.problem is None


def test_a_device_that_was_chosen_by_name_is_kept(connect, plug, portaudio):
    connect("input", "Laptop")
    connect("output")
    plug("Paired later", "Laptop")
    wait_until(lambda: len(portaudio.opened) == 4, "both to reopen")

    assert sorted(portaudio.opened[2:]) == ["Laptop", "Paired later"]


def test_a_microphone_that_is_forbidden_gets_other_advice_than_one_that_is_absent(connect, plug):
    plug("Laptop", private=True)
    microphone = connect("input")
    assert "privacy settings" in catalogue().render(microphone.problem)

    plug(private=True)
    wait_until(lambda: "Plug one in" in catalogue().render(microphone.problem))
    plug("Laptop")
    wait_until(lambda: microphone.problem is None, "the microphone to be allowed")
