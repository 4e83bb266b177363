"""Mafia: a game for the table, and a library that deals and resolves it. See docs/mafia-library.md."""

from narrator.games.mafia.config import read_config
from narrator.games.mafia.errors import MafiaError
from narrator.games.mafia.events import Duration, GameEvent, GameEventGroup
from narrator.games.mafia.game import Mafia
from narrator.games.mafia.library import Game, load_game, new_game, resolve_game

GAME = Mafia

__all__ = [
    "GAME",
    "Duration",
    "Game",
    "GameEvent",
    "GameEventGroup",
    "MafiaError",
    "load_game",
    "new_game",
    "read_config",
    "resolve_game",
]
