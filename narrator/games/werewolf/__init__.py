"""Werewolf, by the rules of Miller's Hollow."""

import importlib


def __getattr__(name: str) -> object:
    """`GAME` loads every added role, and those import this package, so it waits until it is asked for."""
    if name != "GAME":
        raise AttributeError(name)
    return importlib.import_module(f"{__name__}.game").Werewolf
