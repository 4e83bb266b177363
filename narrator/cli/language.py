"""The `--language` option, which every command takes."""

import re
import tomllib
from pathlib import Path

from babel import UnknownLocaleError

from narrator import lines
from narrator.lines.templates import read
from narrator.refusal import Refusal, unknown
from narrator.words import Line


def named(name: str) -> lines.Language:
    """One that comes with the narrator, or a folder of one's own, which is then offered beside them."""
    if (Path(name) / lines.SETTINGS).is_file():
        language = _checked(lines.Language(Path(name).resolve()))
        lines.LANGUAGES[language.code] = language
        return language
    if found := lines.find(name):
        return found
    raise unknown(Line("language.kind"), name, lines.LANGUAGES)


def _checked(language: lines.Language) -> lines.Language:
    for file in sorted(language.folder.rglob("*.toml")):
        try:
            read(file)
        except (OSError, UnicodeDecodeError, tomllib.TOMLDecodeError) as error:
            raise Refusal(Line("language.unreadable", file=str(file), why=str(error))) from None
    try:
        language.joined(language.name)
    except (KeyError, TypeError, ValueError, UnknownLocaleError, re.error) as error:
        settings = str(language.folder / lines.SETTINGS)
        raise Refusal(Line("language.no_locale", file=settings, why=str(error))) from None
    return language
