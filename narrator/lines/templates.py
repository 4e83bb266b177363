"""Line files, and the gaps in their lines. docs/languages.md has the format."""

import string
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

Lines: TypeAlias = dict[str, list[str]]
"""Each line's variants, by key."""

GENTLE = "gentle."


class Gap(NamedTuple):
    """`{^role@dative}` asks for a capital and a form, and `{count:vote|votes}` for one of its plurals."""

    name: str
    capital: bool
    form: str
    plurals: tuple[str, ...]


@cache
def parts(template: str) -> list[tuple[str, Gap | None]]:
    """Each run of text, with the gap that follows it. Raises `ValueError` for a stray brace."""
    found: list[tuple[str, Gap | None]] = []
    for literal, field, plurals, _ in string.Formatter().parse(template):
        name, _, form = (field or "").removeprefix("^").partition("@")
        gap = Gap(name, field != field.removeprefix("^"), form, _split(plurals)) if field else None
        found.append((literal, gap))
    return found


def gaps(template: str) -> list[Gap]:
    return [gap for _, gap in parts(template) if gap]


@cache
def read(file: Path) -> Lines:
    return dict(_flatten(tomllib.loads(file.read_text(encoding="utf-8-sig"))))


def worded(lines: Lines, gentle: bool) -> Lines:
    """With the lines under `[gentle]` in place of the plain ones, or else without them."""
    plain = {key: variants for key, variants in lines.items() if not key.startswith(GENTLE)}
    softer = {key.removeprefix(GENTLE): lines[key] for key in lines if key not in plain}
    return plain | softer if gentle else plain


def _split(plurals: str | None) -> tuple[str, ...]:
    return tuple(plurals.split("|")) if plurals else ()


def _flatten(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, list[str]]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value if isinstance(value, list) else [value]
