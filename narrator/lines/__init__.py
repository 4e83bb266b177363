"""The languages. Each is one folder of files, and English stands in for whatever it lacks."""

import locale
import re
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cached_property
from pathlib import Path
from typing import Any

import babel

SETTINGS = "language.toml"
SEAM = "\0"
"""Marks where a gap begins, until the words on either side are joined."""
PLURALS = ("zero", "one", "two", "few", "many", "other")


class Language:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.code = folder.name

    def __repr__(self) -> str:
        return f"Language({self.code})"

    @cached_property
    def settings(self) -> dict[str, Any]:
        return tomllib.loads((self.folder / SETTINGS).read_text(encoding="utf-8-sig"))

    @cached_property
    def locale(self) -> babel.Locale:
        return babel.Locale.parse(self.settings["language"]["locale"])

    @property
    def name(self) -> str:
        """What its speakers call it."""
        return str(self.locale.language_name).capitalize()

    def plural(self, amount: int, forms: Sequence[str]) -> str:
        """One form for each kind of number that the language has. The last stands for any that are left."""
        kind_of = self.locale.plural_form
        place = len(kind_of.tags.intersection(PLURALS[: PLURALS.index(kind_of(amount))]))
        return forms[min(place, len(forms) - 1)]

    def joined(self, text: str) -> str:
        """Elides and contracts at the seams: "de" before Anna, "a" before "el lobo"."""
        for pattern, together in self.settings["language"].get("joins", ()):
            text = re.sub(pattern.replace("{}", SEAM), together, text)
        return text.replace(SEAM, "")


LANGUAGES = {
    file.parent.name: Language(file.parent) for file in sorted(Path(__file__).parent.glob(f"*/{SETTINGS}"))
}
ENGLISH = LANGUAGES["en"]

_spoken = ENGLISH
_read: ContextVar[Language | None] = ContextVar("read", default=None)


def find(name: str | None) -> Language | None:
    """By any name that a person, a browser or a system gives it: de, de-AT, German_Germany, Deutsch."""
    if name in LANGUAGES:
        return LANGUAGES[name]
    word = re.split(r"[-_.]", (name or "").strip().casefold())[0]
    for each in LANGUAGES.values():
        names = (each.code, each.name, each.locale.get_language_name("en") or each.code)
        if word in map(str.casefold, names):
            return each
    return None


def of_the_system() -> Language:
    """Windows keeps it out of the environment, where Babel looks."""
    return find(babel.default_locale("LC_MESSAGES") or locale.getlocale()[0]) or ENGLISH


def use(language: Language) -> None:
    """Make it the table's, on every thread: one table lives in one process."""
    global _spoken
    _spoken = language


def current() -> Language:
    """The one that lines are written in now: the table's, except for a reader with their own."""
    return _read.get() or _spoken


def of_the_reader() -> Language | None:
    return _read.get()


@contextmanager
def read_in(language: Language | None) -> Iterator[None]:
    """Write for one reader. `None` follows the table."""
    token = _read.set(language)
    try:
        yield
    finally:
        _read.reset(token)
