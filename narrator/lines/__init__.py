"""The languages. Each is one folder of files, and English stands in for whatever it lacks."""

import locale
import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cached_property
from pathlib import Path
from typing import Any

import babel

SETTINGS = "language.toml"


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


LANGUAGES = {
    file.parent.name: Language(file.parent) for file in sorted(Path(__file__).parent.glob(f"*/{SETTINGS}"))
}
ENGLISH = LANGUAGES["en"]

_spoken = ENGLISH
_read: ContextVar[Language | None] = ContextVar("read", default=None)


def find(name: str | None) -> Language | None:
    """By any name that a person, a browser or a system gives it: de, de-AT, German_Germany, Deutsch."""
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


@contextmanager
def read_in(language: Language | None) -> Iterator[None]:
    """Write for one reader. `None` follows the table."""
    token = _read.set(language)
    try:
        yield
    finally:
        _read.reset(token)
