"""The games in the box, and those that other packages add."""

import importlib
import pkgutil
from functools import cache
from importlib.metadata import entry_points

from narrator.game import Game
from narrator.refusal import unknown
from narrator.words import Line

DEFAULT = "werewolf"


@cache
def all_games() -> dict[str, type[Game]]:
    """A game's package here names it `GAME`. Others use the `table_narrator.games` entry point."""
    packages = [importlib.import_module(f"{__name__}.{each.name}") for each in pkgutil.iter_modules(__path__)]
    own = [package.GAME for package in packages if hasattr(package, "GAME")]
    added = [point.load() for point in entry_points(group="table_narrator.games")]
    return {game.name: game for game in sorted(own + added, key=lambda game: game.name != DEFAULT)}


def find_game(name: str) -> type[Game]:
    if (game := all_games().get(name.casefold())) is None:
        raise unknown(Line("files.kind.game"), name, all_games())
    return game
