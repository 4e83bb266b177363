"""Files named on the command line, and what is printed."""

import argparse
import sys
from pathlib import Path

import platformdirs

from narrator import files
from narrator.engine import setup_file
from narrator.engine.setup import Setup
from narrator.game import OWN_FILE, Game
from narrator.games import all_games, find_game
from narrator.refusal import Refusal
from narrator.words import Line, Text, catalogue

APP = "table-narrator"


def add_data_option(parser: argparse.ArgumentParser) -> None:
    default = platformdirs.user_data_path(APP, appauthor=False)
    parser.add_argument("--data", type=Path, default=default, metavar="DIR", help="where games are kept")


def add_setup_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--setup", metavar="FILE", help="start from a set-up saved in the lobby")
    parser.add_argument(
        "--file", metavar="FILE", help="your own Werewolf roles, Spyfall pack or Mafia config"
    )


def tell(key: str, /, **gaps: Text) -> None:
    print(catalogue().render(Line(f"terminal.{key}", **gaps)), flush=True)


def read_text(file: str, most_bytes: int | None = files.LARGEST_FILE) -> str:
    """`-` is standard input."""
    return files.decode(file, sys.stdin.buffer.read()) if file == "-" else files.read_text(file, most_bytes)


class Asked:
    """What GAME, `--setup` and `--file` ask for. It is all checked before anything is changed."""

    def __init__(self, arguments: argparse.Namespace) -> None:
        self.game = find_game(arguments.game) if arguments.game else None
        self.setup = Setup(self.game) if self.game else None
        self.setup_text = self.file_text = ""
        if name := arguments.setup:
            self.setup_text = read_text(name)
            self.setup = setup_file.parse(name, self.setup_text, all_games()).setup(all_games())
        if name := arguments.file:
            self.file_text = files.opened(name, read_text(name))
            setup = self.setup or Setup(_game_that_takes(name, self.file_text))
            self.setup = setup.with_options({OWN_FILE: setup.game.read_own_file(name, self.file_text)})


def _game_that_takes(filename: str, text: str) -> type[Game]:
    reasons = [Line("terminal.no_game_takes", file=filename)]
    for game in all_games().values():
        if game.takes_own_file:
            try:
                game.read_own_file(filename, text)
                return game
            except Refusal as refusal:
                reasons.append(Line("terminal.as_file_for", game=game.title(), why=refusal.why))
    raise Refusal("\n".join(map(catalogue().render, reasons)))
