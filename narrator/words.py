"""Words are data: the rules name a line, and a catalogue says how it goes."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from functools import cache, lru_cache, reduce
from pathlib import Path
from typing import TypeAlias

from babel import lists, numbers

from narrator.lines import ENGLISH, SEAM, Language, current
from narrator.lines.templates import GENTLE, Lines, parts, read, worded
from narrator.lines.translation import translate

CATALOGUE = ENGLISH.folder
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

    `{victim}` is a gap, and `{count:vote|votes}` picks a form by the gap's number or length. `lines` is
    always English, so what the rules find there is the same at every table. `render` translates.
    """

    def __init__(self, *files: Path, gentle: bool = False) -> None:
        self.files = files
        self._gentle = gentle
        self._every_file = (*sorted(CATALOGUE.glob("*.toml")), *files)
        self._english = {key: each for file in self._every_file for key, each in read(file).items()}
        self._translations: dict[Language, Lines] = {ENGLISH: {}}
        self._aliases: dict[str, Line] = {}
        self.lines = worded(self._english, gentle)
        self._ways: Sequence[str] = ()
        self._sections: dict[str, list[str]] = {}

    @lru_cache(64)  # noqa: B019 (views cache by the identity of their words)
    def when(self, *ways: str) -> "Words":
        """For a way of playing. Its lines, under `[when.WAY]`, replace those of the same key."""
        words = copy(self)
        words._ways = ways
        return words

    def add(self, lines: Mapping[str, str | Line]) -> "Words":
        """Lines that no file has: a text that stays as it is, or another line with some gaps filled."""
        self._sections.clear()
        for key, line in lines.items():
            if isinstance(line, str):
                self.lines.setdefault(key, [line.replace("{", "{{").replace("}", "}}")])
            elif key not in self.lines:
                self._aliases[key], self.lines[key] = line, self.lines[line.key]
        return self

    def render(self, text: Text, names: Sequence[str] = (), variant: int = 0) -> str:
        return self._write(text, names, variant, form="")

    def variants(self, key: str, form: str = "") -> list[str]:
        """In the current language. A line that lacks the form, such as a dative, stays as it is."""
        if self._ways:
            key = next((own for way in self._ways if (own := f"when.{way}.{key}") in self.lines), key)
        if (language := current()) not in self._translations:
            self._translations[language] = self._translate(language)
        translated = self._translations[language]
        return translated.get(f"{key}@{form}") or translated.get(key) or self.lines[key]

    def paragraphs(self, section: str) -> list[Line]:
        """The lines of a section, in the order written."""
        if section not in self._sections:
            self._sections[section] = [key for key in self.lines if key.startswith(f"{section}.")]
        return list(map(Line, self._sections[section]))

    def sections(self, section: str) -> list[str]:
        """The names of the sections within one, in the order written."""
        within = (line.key.removeprefix(f"{section}.") for line in self.paragraphs(section))
        return list(dict.fromkeys(key.partition(".")[0] for key in within))

    def _translate(self, language: Language) -> Lines:
        found = translate(self._every_file, self.lines | self._english, language)
        for key in self._english if self._gentle else ():
            if key.startswith(GENTLE) and key not in found:  # better gentle in English than grim
                found.pop(key.removeprefix(GENTLE), None)
        return worded(found, self._gentle)

    def _write(self, text: Text, names: Sequence[str], variant: int, form: str) -> str:
        language = current()
        match text:
            case Line() if alias := self._aliases.get(text.key):
                return self._write(Line(alias.key, **alias.gaps, **text.gaps), names, variant, form)
            case Line():
                variants = self.variants(text.key, form)
                template = variants[variant % len(variants)]
                if "{" not in template and "}" not in template:
                    return template
                return language.joined("".join(self._fill(template, text.gaps, names, variant)))
            case Seat():
                return names[text]
            case str() | bool():
                return str(text)
            case int():
                return numbers.format_decimal(text, locale=language.locale)
        items = [SEAM + self._write(item, names, variant, form) for item in text or [Line("language.nobody")]]
        return language.joined(lists.format_list(items, locale=language.locale))

    def _fill(
        self, template: str, gaps: Mapping[str, Text], names: Sequence[str], variant: int
    ) -> Iterator[str]:
        for literal, gap in parts(template):
            yield literal
            if gap and gap.plurals:
                yield current().plural(_amount(gaps[gap.name]), gap.plurals)
            elif gap:
                written = self._write(gaps[gap.name], names, variant, gap.form)
                yield SEAM + (written[:1].upper() + written[1:] if gap.capital else written)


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
