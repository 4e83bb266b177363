"""A form in which the host makes things for a game, such as roles. Its lines are under `[form]`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from narrator.words import Line

Entry: TypeAlias = Mapping[str, str | int]
"""One thing made, by field. Its `name` tells it from the others."""
Condition: TypeAlias = Mapping[str, Sequence[str | int]]
"""Holds when each of these fields has one of the values given for it."""


def holds(condition: Condition, entry: Entry) -> bool:
    return all(entry[name] in values for name, values in condition.items())


@dataclass(frozen=True)
class Field:
    """Its label is `form.NAME.label`. Each value has a `label`, and `says` what it means in a sentence."""

    name: str
    values: Sequence[str | int] = ()
    """The first is the default. A field with none takes text."""
    longest: int = 0
    needs: Condition = field(default_factory=dict)
    """Without this the field means nothing."""


@dataclass(frozen=True)
class Clash:
    when: Condition
    why: Line


@dataclass(frozen=True)
class Form:
    fields: Sequence[Field]
    clashes: Sequence[Clash]
    entries: Sequence[Entry]
    as_own_file: Callable[[Sequence[Mapping[str, object]]], object]
    """Checks entries, and returns what `Game.read_own_file` would for a file of them."""
