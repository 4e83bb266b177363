"""Lists the speech models, or downloads them ahead of a game with no internet."""

import argparse
import sys
from pathlib import Path

from narrator.refusal import Refusal, unknown
from narrator.words import Line, catalogue
from voice.hearing.engines import installed
from voice.models import MODELS, models_folder
from voice.speaking.engines import piper_installed


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("action", nargs="?", choices=["list", "download"], default="list")
    parser.add_argument(
        "names", nargs="*", metavar="NAME", help=f"{', '.join(MODELS)}; by default, what a game needs"
    )
    parser.add_argument("--models", type=Path, metavar="DIR", help="where the models are kept")


def run(arguments: argparse.Namespace) -> int:
    folder = models_folder(arguments.models)
    for name in arguments.names:
        if name not in MODELS:
            raise unknown(Line("voice.model.kind"), name, MODELS)
    if arguments.action == "download":
        for name in arguments.names:
            MODELS[name].fetch(folder)
        if not arguments.names:
            _fetch_for_a_game(folder)

    write = catalogue().render
    print(write(Line("voice.model.list", folder=str(folder))))
    for name, model in MODELS.items():
        state = "voice.model.installed" if model.is_in(folder) else "voice.model.absent"
        about = Line(f"voice.model.{name}")
        print(f"  {name:8} {write(Line(state, megabytes=model.megabytes)):19} {write(about)}")
    return 0


def _fetch_for_a_game(folder: Path) -> None:
    """Whatever can be had. It is a failure only if that leaves no recogniser."""
    for name in ("meaning", "vosk", *["piper"] * piper_installed(), "whisper"):
        try:
            MODELS[name].fetch(folder)
        except Refusal as refusal:
            print(refusal, file=sys.stderr)
    if not installed(folder):
        raise Refusal(Line("voice.model.neither"))
