"""Play game records through the rules, and print one JSON line for each."""

import argparse
import json
import re
from collections.abc import Iterator

from narrator.cli.files import read_text
from narrator.engine.records import BadRecord, replay
from narrator.games import all_games
from narrator.refusal import Refusal

LONGEST_RECORD = 1_000_000


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="one record, or one a line; - is standard input")


def run(arguments: argparse.Namespace) -> int:
    status = 0
    for text in _records(read_text(arguments.file)):
        try:
            result = replay(_parse(text), all_games())
        except BadRecord as refusal:
            result, status = {"error": str(refusal), "move": refusal.move}, 1
        print(json.dumps(result))
    return status


def _records(text: str) -> Iterator[str]:
    lines = [line for line in re.split("[\r\n]", text) if line.strip()]
    if not lines:
        raise Refusal("There is no record in the file.")
    # A record spread over many lines has no line that is a whole record.
    spread = not any(
        line.startswith("{") and line.rstrip().endswith("}") and '"game"' in line for line in lines
    )
    yield from [text] if spread and text.lstrip().startswith("{") else lines


def _parse(text: str) -> object:
    if len(text) > LONGEST_RECORD:
        raise BadRecord(f"A record is at most {LONGEST_RECORD:,} characters long.")
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise BadRecord(f"This is not JSON: {error}.") from None
