import json
import os
import signal
import socket
import subprocess
from pathlib import Path

import pytest

from tests.process import COMMAND, SILENT, Laptop

PACK = Path(__file__).parents[2] / "examples" / "spyfall-fairy-tales.toml"
sends_ctrl_c = pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one child")


def fails(*arguments):
    run = subprocess.run(
        [COMMAND, "--no-browser", "--bind", "127.0.0.1", *SILENT, *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )
    assert run.returncode == 1 and "Traceback" not in run.stderr
    return run.stderr


def test_the_terminal_shows_the_qr_code_and_never_the_host_key(tmp_path):
    with Laptop(tmp_path / "data", "mafia", "--bots", "7", *SILENT) as laptop:
        view = laptop.view(laptop.host_key)
    assert (view["title"], len(view["seats"]), view["join"]["url"]) == ("Mafia", 7, laptop.join_url)
    assert "█" in laptop.printed and laptop.host_key not in laptop.printed
    assert laptop.host_key in (tmp_path / "data" / "table-screen.html").read_text(encoding="utf-8")


@sends_ctrl_c
def test_ctrl_c_closes_the_table_and_the_same_command_offers_the_game(tmp_path):
    with Laptop(tmp_path / "data", "--bots", "7", *SILENT) as laptop:
        token = laptop.join(laptop.code, "Ada")
        laptop.host("start")
        card = laptop.view(token)["card"]
        laptop.process.send_signal(signal.SIGINT)
        assert laptop.process.wait() == 0
    assert "Run the same command" in laptop.printed
    with Laptop(tmp_path / "data", "--bots", "7", *SILENT) as laptop:
        view = laptop.view(token)
    assert view["paused"] and view["card"] == card and len(view["seats"]) == 8


@pytest.mark.speech
def test_with_no_sound_device_the_screen_says_so_and_the_game_goes_on(tmp_path, monkeypatch):
    (tmp_path / "alsa.conf").write_text("pcm.absent { type hw; card 99 }")
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(tmp_path / "alsa.conf"))
    with (
        Laptop(tmp_path / "data", "--bots", "5", "--ears", "whisper", speed=60) as laptop,
        laptop.follow(laptop.host_key) as screen,
    ):
        screen.until(lambda view: len(view["sound"]["problems"]) >= 2)  # a voice lost later pauses the night
        laptop.host("start")
        view = screen.until(lambda view: view["stage"] == "over")
    assert "No speaker" in view["sound"]["problems"][0] and "No microphone" in view["sound"]["problems"][1]
    assert "Traceback" not in laptop.printed


@pytest.mark.speech
@sends_ctrl_c
def test_ctrl_c_works_while_the_ears_are_still_loading(tmp_path):
    with Laptop(tmp_path / "data", "--voice", "off", "--ears", "whisper") as laptop:
        laptop.process.send_signal(signal.SIGINT)
        assert laptop.process.wait() == 0
    assert "The table is closed" in laptop.printed and "Traceback" not in laptop.printed


def test_output_that_cannot_carry_the_qr_code_has_only_the_address(tmp_path):
    where = ["--no-browser", "--bind", "127.0.0.1", "--port", "0", "--data", tmp_path / "\u5218\u6d0b"]
    narrow = os.environ | {"PYTHONIOENCODING": "cp1252"}
    with subprocess.Popen([COMMAND, *SILENT, *where], stdout=subprocess.PIPE, env=narrow) as table:
        first_line = table.stdout.readline()
        table.terminate()
    assert first_line.startswith(b"To join, open http://127.0.0.1:")


def test_a_file_alone_chooses_its_game_and_is_dealt(tmp_path):
    with Laptop(tmp_path / "data", "--file", PACK, "--bots", "4", *SILENT, speed=30) as laptop:
        token = laptop.join(laptop.code, "Ada")
        assert PACK.name in json.dumps(laptop.view(laptop.host_key))
        laptop.host("start")
        with laptop.follow(token) as phone:
            assert phone.until(lambda view: "Troll Bridge" in json.dumps(view))["title"] == "Spyfall"


def test_the_largest_pack_is_loaded_saved_downloaded_and_opened_again(tmp_path):
    """Every name is as long as may be, in letters that take the most room in a request."""
    wide = "\U0001f344" * 38 + '"' * 38
    pack = {f"{place:04}{wide}": [f"{job:04}{wide}" for job in range(20)] for place in range(200)}
    with Laptop(tmp_path / "data", "spyfall", *SILENT) as laptop:

        def download():
            return laptop.request("GET", "/api/setup?name=Large", laptop.host_key)[1].decode()

        assert laptop.host("upload", filename="large.json", text=json.dumps(pack, ensure_ascii=False)) is None
        assert laptop.host("save_setup", name="Large") is None
        saved = download()
        assert laptop.host("forget_setup", name="Large") is None
        assert laptop.host("import_setup", filename="Large.json", text=saved) is None
        assert download() == saved
    assert len(json.loads(saved)["options"]["own_file"]["locations"]) == 200


def test_a_busy_port_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert f"Cannot use port {port}" in fails("--port", port, "--data", tmp_path)


def test_a_second_copy_leaves_the_first_alone(tmp_path):
    with Laptop(tmp_path / "data", "--bots", "4", *SILENT) as laptop:
        assert "Another table is open" in fails("--port", 0, "--data", tmp_path / "data")
        assert laptop.host("start") is None


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["warewolf"], 'Did you mean "werewolf"'),
        (["--bots", 31], "from 0 to 30"),
        (["--port", 70000], "Cannot use port 70000"),
        (["--port", 0, "--setup", "missing.json"], "Cannot read missing.json"),
        (["mafia", "--port", 0, "--file", PACK], 'There is no key "locations"'),
        (["--address", "http://laptop:80"], "bare name or address"),
    ],
)
def test_bad_arguments_get_a_plain_message(tmp_path, arguments, reason):
    assert reason in fails(*arguments, "--data", tmp_path)
