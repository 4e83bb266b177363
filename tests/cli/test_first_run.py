"""The real command with no models, while a mirror serves them at 1 MB/s."""

import os

import pytest

from tests.mirror import slow_mirror
from tests.process import Laptop
from voice.models import MODELS, models_folder

pytestmark = pytest.mark.speech


def arrival(view):
    return view["sound"]["arrival"] or {"state": None, "share": 0, "news": ""}


def test_a_game_is_played_while_the_models_arrive_and_a_killed_table_loses_no_byte(tmp_path):
    models = tmp_path / "models"
    with slow_mirror(models_folder()) as mirror:
        env = os.environ | {"NARRATOR_MIRROR": mirror.address, "NARRATOR_NO_DOWNLOAD": ""}
        options = ("--bots", "5", "--voice", "off", "--models", str(models))
        with (
            Laptop(tmp_path / "data", *options, speed=60, env=env) as laptop,
            laptop.follow(laptop.host_key) as screen,
        ):
            assert laptop.request("GET", "/api/qr.svg", laptop.host_key)[0] == 200
            screen.until(lambda view: arrival(view)["share"] > 0.05)
            assert laptop.host("download", on=False) is None
            screen.until(lambda view: arrival(view)["state"] == "held")
            assert laptop.host("download", on=True) is None

            assert laptop.host("start") is None
            assert arrival(screen.until(lambda view: view["stage"] == "over"))["state"] == "coming"
            mirror.bytes_a_second *= 10
            screen.until(lambda view: "Vosk" in arrival(view)["news"] and arrival(view)["share"] > 0)
            laptop.process.kill()
        assert MODELS["meaning"].is_in(models) and "Traceback" not in laptop.printed

        (part,) = models.rglob("*.part")
        kept, mirror.asked = part.stat().st_size, []
        with Laptop(tmp_path / "data", *options, env=env) as laptop, laptop.follow(laptop.host_key) as screen:
            screen.until(lambda view: mirror.asked and arrival(view)["share"] > 0)
        assert kept > 0 and mirror.asked[0] == ("vosk", kept)
