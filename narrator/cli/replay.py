"""Play game records through the rules, and print one JSON line for each."""

import argparse
import json
import re

from narrator import files
from narrator.cli.files import read_text
from narrator.engine.records import BadRecord, replay
from narrator.games import all_games
from narrator.refusal import Refusal
from narrator.words import Line

LONGEST_RECORD = 1_000_000


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="one record, or one a line; - is standard input")


def run(arguments: argparse.Namespace) -> int:
    status = 0
    for text in _records(files.unfenced(read_text(arguments.file, most_bytes=None))):
        try:
            result = replay(_parse(text), all_games())
        except BadRecord as refusal:
            result, status = {"error": str(refusal), "move": refusal.move}, 1
        print(json.dumps(result))
    return status


def _records(text: str) -> list[str]:
    lines = [line for line in map(str.strip, re.split("[\r\n]", text)) if line and not line.startswith("//")]
    if not lines:
        raise Refusal(Line("terminal.no_record"))
    # A record spread over many lines has no line that is a whole record.
    spread = not any(line[0] + line[-1] == "{}" and '"game"' in line.lower() for line in lines)
    return [text] if spread and lines[0].startswith(("{", "/*")) else lines


def _parse(text: str) -> object:
    if len(text) - 5 * text.count("\\u") > LONGEST_RECORD:  # an escape is one character
        raise BadRecord(f"A record is at most {LONGEST_RECORD:,} characters long.")
    try:
        return files.from_json(text)
    except Refusal as refusal:
        raise BadRecord(str(refusal)) from None
