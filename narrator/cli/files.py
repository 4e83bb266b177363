"""Files named on the command line."""

import argparse
import sys
from pathlib import Path

import platformdirs

from narrator.refusal import Refusal

APP = "table-narrator"


def add_data_option(parser: argparse.ArgumentParser) -> None:
    default = platformdirs.user_data_path(APP, appauthor=False)
    parser.add_argument("--data", type=Path, default=default, metavar="DIR", help="where games are kept")


def read_text(file: str) -> str:
    """`-` is standard input."""
    try:
        data = sys.stdin.buffer.read() if file == "-" else Path(file).read_bytes()
        return data.decode("utf-8-sig")
    except OSError as error:
        raise Refusal(f"Cannot read {file}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise Refusal(f"{file} is not UTF-8 text. Save it as UTF-8 and try again.") from None
