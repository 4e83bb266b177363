"""List past games, export one as a record, or delete one."""

import argparse
import json

from narrator.cli.files import add_data_option, tell
from narrator.games import all_games
from narrator.table.storage.archive import Archive


def configure(parser: argparse.ArgumentParser) -> None:
    doing = parser.add_mutually_exclusive_group()
    doing.add_argument("--export", metavar="NAME", help="print the game's record, for `narrator replay`")
    doing.add_argument("--delete", nargs="+", default=[], metavar="NAME")
    add_data_option(parser)


def run(arguments: argparse.Namespace) -> int:
    archive = Archive(arguments.data, all_games())
    if arguments.export:
        print(json.dumps(archive.record(arguments.export)))
    elif arguments.delete:
        for name in arguments.delete:
            archive.delete(name)
            tell("deleted", name=name)
    elif past := archive.list():
        print("\n".join(f"{game.name}  {game.summary}" for game in past))
    else:
        tell("no_games")
    return 0
