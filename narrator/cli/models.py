"""Lists the speech models, or downloads them ahead of a game with no internet."""

import argparse
from pathlib import Path

from narrator.refusal import unknown
from voice.hearing.engines import default_engine
from voice.models import MODELS, models_folder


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
            raise unknown("model", name, MODELS)
    if arguments.action == "download":
        for name in arguments.names or [default_engine(folder)]:
            MODELS[name].fetch(folder)

    print(f"Models in {folder}:")
    for name, model in MODELS.items():
        state = "installed" if model.is_in(folder) else f"{model.megabytes} MB to download"
        print(f"  {name:8} {state:19} {model.about}")
    return 0
