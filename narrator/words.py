"""Words are data: the rules name a line, and a catalogue says how it goes."""

import string
import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, reduce
from pathlib import Path
from typing import Any, TypeAlias

from babel import Locale, lists, numbers

CATALOGUE = Path(__file__).with_name("lines") / "en"
"""The lines that belong to no one game."""

BEAT = "…"
"""In a spoken line, a moment's silence before what everyone is waiting for."""


class Seat(int):
    """A place at the table, from 0. Rules know players only by seat, so a rename harms nothing."""

    def __bool__(self) -> bool:
        return True  # so that `if victim:` holds for the first seat too


Text: TypeAlias = "Line | Seat | str | int | Sequence[Text]"
"""A seat reads as its player's name, a sequence as "A, B and C", and anything else as itself."""


class Line:
    """The key of a line in a catalogue, and what fills its gaps."""

    def __init__(self, key: str, /, **gaps: Text) -> None:
        self.key = key
        self.gaps = gaps

    def __repr__(self) -> str:
        return f"Line({self.key!r}, {self.gaps})"


def sentences(lines: Iterable[Line]) -> Line:
    """One after another, as a single line."""
    return reduce(lambda first, second: Line("card.both", first=first, second=second), lines)


class Words:
    """The catalogue, and the lines of some TOML files over it. A line is a template or a list of variants.

    `{victim}` is a gap, and `{count:vote|votes}` picks a form by the gap's number or length.
    """

    def __init__(self, *files: Path, gentle: bool = False) -> None:
        self.files = files
        every_file = (*sorted(CATALOGUE.glob("*.toml")), *files)
        self.lines = {key: variants for file in every_file for key, variants in _read(file).items()}
        self._locale = Locale.parse(self.lines["language.locale"][0])
        for key in [key for key in self.lines if key.startswith("gentle.")]:
            variants = self.lines.pop(key)
            if gentle:
                self.lines[key.removeprefix("gentle.")] = variants

    def render(self, text: Text, names: Sequence[str] = (), variant: int = 0) -> str:
        match text:
            case Line():
                variants = self.lines[text.key]
                template = variants[variant % len(variants)]
                return "".join(self._fill(template, text.gaps, names, variant))
            case Seat():
                return names[text]
            case str() | bool():
                return str(text)
            case int():
                return numbers.format_decimal(text, locale=self._locale)
        parts = [self.render(part, names, variant) for part in text or [Line("language.nobody")]]
        return lists.format_list(parts, locale=self._locale)

    def paragraphs(self, section: str) -> list[Line]:
        """The lines of a section, in the order written."""
        return [Line(key) for key in self.lines if key.startswith(f"{section}.")]

    def sections(self, section: str) -> list[str]:
        """The names of the sections within one, in the order written."""
        within = (line.key.removeprefix(f"{section}.") for line in self.paragraphs(section))
        return list(dict.fromkeys(key.partition(".")[0] for key in within))

    def _fill(
        self, template: str, gaps: Mapping[str, Text], names: Sequence[str], variant: int
    ) -> Iterator[str]:
        for literal, gap, forms, _ in string.Formatter().parse(template):
            yield literal
            if gap and forms:
                one, many = forms.split("|")
                yield one if self._locale.plural_form(_amount(gaps[gap])) == "one" else many
            elif gap:
                yield self.render(gaps[gap], names, variant)


class Takes:
    """Chooses variants in turn, so that none comes twice running. It depends on no secret."""

    def __init__(self, first: int = 0, turns: Mapping[str, int] | None = None) -> None:
        self._first = first
        self.turns = dict(turns or {})
        """The next variant of each line that has been said."""

    def next(self, line: Line) -> int:
        turn = self.turns.get(line.key, self._first)
        self.turns[line.key] = turn + 1
        return turn

    def copy(self) -> "Takes":
        return Takes(self._first, self.turns)


@cache
def catalogue() -> Words:
    return Words()


def _amount(text: Text) -> int:
    if isinstance(text, Line | Seat | str):
        return 1
    return text if isinstance(text, int) else len(text)


@cache
def _read(file: Path) -> dict[str, list[str]]:
    return dict(_flatten(tomllib.loads(file.read_text(encoding="utf-8"))))


def _flatten(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, list[str]]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, [value] if isinstance(value, str) else value
