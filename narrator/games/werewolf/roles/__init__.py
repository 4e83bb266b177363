"""A role is one module here and the TOML file of its lines."""

import importlib
import pkgutil
from collections.abc import Collection, Mapping
from functools import cache
from importlib.metadata import entry_points
from typing import TypeAlias

from narrator.games.werewolf.role import Role
from narrator.games.werewolf.written.making import favourites

Roles: TypeAlias = Mapping[str, type[Role]]


@cache
def all_roles() -> Roles:
    """Every role, in the order of the night. Other packages use the `table_narrator.roles` entry point."""
    found = [point.load() for point in entry_points(group="table_narrator.roles")]
    for each in pkgutil.iter_modules(__path__):
        module = importlib.import_module(f"{__name__}.{each.name}")
        found.append(getattr(module, each.name.title().replace("_", "")))
    added = {role.name for role in found}
    return in_order(found + [role for role in favourites() if role.name not in added])


def in_order(found: Collection[type[Role]]) -> Roles:
    by_name = {role.name: role for role in found}

    def turn(role: type[Role]) -> int:
        return turn(by_name[role.after]) + 1 if role.after else 0

    ordered = sorted(found, key=lambda role: (role.hour or 0, turn(role), role.name))
    return {role.name: role for role in ordered}
