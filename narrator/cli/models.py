"""Lists the speech models, or downloads them ahead of a game with no internet."""

import argparse
import sys
from collections.abc import Mapping
from pathlib import Path

from narrator.lines import current
from narrator.refusal import Refusal, unknown
from narrator.words import Line, catalogue
from voice.hearing.engines import installed
from voice.language import speaking
from voice.models import KINDS, Model, models_folder, models_of
from voice.speaking.engines import piper_installed


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("action", nargs="?", choices=["list", "download"], default="list")
    parser.add_argument(
        "names", nargs="*", metavar="NAME", help="one of those listed; by default, what a game needs"
    )
    parser.add_argument("--models", type=Path, metavar="DIR", help="where the models are kept")


def run(arguments: argparse.Namespace) -> int:
    folder, known = models_folder(arguments.models), models_of(current())
    for name in arguments.names:
        if name not in known:
            raise unknown(Line("voice.model.kind"), name, known)
    if arguments.action == "download":
        for name in arguments.names:
            known[name].fetch(folder)
        if not arguments.names:
            _fetch_for_a_game(known, folder)

    write, voices = catalogue().render, speaking(current()).piper
    print(write(Line("voice.model.list", folder=str(folder))))
    states = {name: write(_state(model, folder)) for name, model in known.items()}
    for name, state in states.items():
        about = (
            Line("voice.model.voice", name=voices[name].name)
            if name in voices
            else Line(f"voice.model.{name}")
        )
        print(f"  {name:8} {state:{max(map(len, states.values()))}}  {write(about)}")
    return 0


def _state(model: Model, folder: Path) -> Line:
    key = "voice.model.installed" if model.is_in(folder) else "voice.model.absent"
    return Line(key, megabytes=model.megabytes)


def _fetch_for_a_game(known: Mapping[str, Model], folder: Path) -> None:
    """Whatever can be had. It is a failure only if that leaves no recogniser."""
    for name in KINDS:
        if name not in known or (name == "piper" and not piper_installed()):
            continue
        try:
            known[name].fetch(folder)
        except Refusal as refusal:
            print(refusal, file=sys.stderr)
    if not installed(folder, current()):
        raise Refusal(Line("voice.model.neither"))
