"""The README's commands for Windows, under Wine. docs/installing.md says what Wine cannot show."""

import json
import shutil
from contextlib import closing, contextmanager

import pytest
import soundfile

from tests.impatient import play_until
from tests.process import Laptop
from tests.soundcard import RATE, speech
from tests.windows.wine import LIBRARIES, Windows

pytestmark = pytest.mark.timeout(3600)

BRIEFLY = ("--quiet", "--tb=short", "-rs")
WHOLE_GAMES = "conformance or crash or wandering"
"""These take most of the time under Wine, so .ci/run leaves them out."""


@pytest.fixture(scope="module")
def windows(tmp_path_factory):
    folder = tmp_path_factory.mktemp("windows")
    windows = Windows(folder)
    try:
        windows.set_up()
        yield windows
    finally:
        windows.cut_the_power()
        shutil.rmtree(folder)  # well over a gigabyte


@contextmanager
def table(windows, *arguments, data="game night", **env):
    """Open until the power is cut."""
    command = windows.script("play")
    with Laptop(windows.home / data, *arguments, command=command, env=windows.env | env) as laptop:
        try:
            yield laptop
        finally:
            windows.cut_the_power()
    assert "Traceback" not in laptop.printed, laptop.printed


def test_a_game_with_bots_is_killed_resumed_and_finished(windows):
    with table(windows, "mafia", "--bots", "4") as laptop:
        token = laptop.join(laptop.code, "Zoë")
        assert laptop.host("start") is None
        card = laptop.view(token)["card"]
        deal = play_until(lambda view: view["board"] and view["board"]["mood"] == "night", laptop, token)[
            "deal"
        ]
    with table(windows, "mafia", "--bots", "4") as laptop:
        resumed = laptop.view(token)
        assert resumed["paused"] and resumed["card"]["title"] == card["title"]
        end = play_until(lambda view: view["stage"] == "over", laptop, token)
    assert end["deal"] == deal and end["outcome"] and "Zoë" in [seat["name"] for seat in end["seats"]]


def test_scripts_are_served_as_scripts_whatever_the_registry_says(windows):
    windows.run("wine", "reg", "add", r"HKCR\.js", "/v", "Content Type", "/d", "text/plain", "/f")
    with table(windows, data="registry") as laptop:
        connection, response = laptop.open("GET", "/static/js/phone/main.js")
        with closing(connection):
            assert (response.status, response.headers.get_content_type()) == (200, "text/javascript")


def test_without_microsofts_runtime_the_table_opens_and_says_where_to_get_it(windows):
    def tells_the_remedy(view):
        return any("vc_redist" in problem for problem in view["sound"]["problems"])

    lacking = f"{LIBRARIES};msvcp140,msvcp140_1="
    with table(windows, "--bots", "7", data="no runtime", WINEDLLOVERRIDES=lacking) as laptop:
        with laptop.follow(laptop.host_key) as screen:
            assert tells_the_remedy(screen.until(tells_the_remedy, seconds=300))
        assert laptop.host("start") is None


def test_whisper_hears_a_command(windows):
    soundfile.write(said := windows.home / "said.wav", speech("narrator, pause"), RATE)
    printed = windows.run(*windows.script("play"), "hear", "--ears", "whisper", said)
    assert json.loads(printed.splitlines()[-1])["heard"] == [{"command": "pause"}]


def test_the_quick_tests_pass(windows):
    print(windows.run(*windows.script("test"), *BRIEFLY, "-k", f"not ({WHOLE_GAMES})"))


def test_so_do_those_that_play_many_games(windows):
    print(windows.run(*windows.script("test"), *BRIEFLY, "-k", WHOLE_GAMES))
