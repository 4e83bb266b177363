"""The --voice option, which `play` and `doctor` share."""

import argparse
from typing import cast, get_args

from voice.speaking.engines import OwnVoice
from voice.speaking.speaker import Engine


def add_voice_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--voice",
        type=_voice,
        metavar="VOICE",
        help="piper (the default where it is installed), pyttsx3, off, or a Piper voice's .onnx file",
    )


def _voice(given: str) -> Engine | OwnVoice:
    return cast(Engine, given) if given in get_args(Engine) else OwnVoice.at(given)
