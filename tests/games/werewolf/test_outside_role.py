"""The example package is really installed, and its role played, with no change here."""

import json
import os
import subprocess
import sys

from tests.games.werewolf.records import eat, pick, record
from tests.process import COMMAND, ROOT

PACKAGE = ROOT / "examples" / "beekeeper"
FILES = [PACKAGE / "pyproject.toml", PACKAGE / "beekeeper" / "role.py", PACKAGE / "beekeeper" / "role.toml"]


def test_it_is_short_and_the_docs_show_it_as_it_is():
    docs = (ROOT / "docs" / "extending.md").read_text(encoding="utf-8")
    assert sum(len(file.read_text().splitlines()) for file in FILES) < 60
    assert all(file.read_text() in docs for file in FILES)


def test_it_installs_and_plays(tmp_path):
    install = ["install", "--quiet", "--no-deps", "--no-build-isolation", "--target", tmp_path, PACKAGE]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True)

    def narrator(*arguments, text=None):
        env = os.environ | {"PYTHONPATH": str(tmp_path)}
        return subprocess.run(
            [COMMAND, *arguments], input=text, env=env, capture_output=True, text=True, check=True
        ).stdout

    deck = ("--deck", "beekeeper,werewolf=2,villager=5", "--games", "30", "--transcript")
    called, quick = (
        narrator("simulate", "werewolf", *deck, "--option", f"night={each}") for each in ("called", "quick")
    )
    assert (
        "Beekeeper, close your eyes." in called and "They stung 2 wolves." in called and "They stung" in quick
    )
    game = record("beekeeper werewolf villager villager", pick("beekeeper", "Cy"), eat("Cy"))
    assert json.loads(narrator("replay", "-", text=json.dumps(game)))["next"] == "vote"


def test_it_can_be_imported_before_the_game(tmp_path):
    (metadata := tmp_path / "beekeeper-1.0.dist-info").mkdir()
    (metadata / "METADATA").write_text("Name: beekeeper")
    (metadata / "entry_points.txt").write_text("[table_narrator.roles]\nbeekeeper = beekeeper.role:Beekeeper")
    env = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (ROOT, PACKAGE, tmp_path)))}
    code = "import beekeeper.role; from narrator.games.werewolf import GAME; print(*GAME.cards)"
    assert b"beekeeper" in subprocess.check_output([sys.executable, "-B", "-c", code], env=env)
