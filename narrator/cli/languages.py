"""List the languages, or the lines that one of them lacks or has wrong."""

from pathlib import Path

from narrator import lines
from narrator.refusal import unknown
from narrator.words import Line


def named(name: str) -> lines.Language:
    """One that comes with the narrator, or a folder of one's own."""
    if (Path(name) / lines.SETTINGS).is_file():
        language = lines.Language(Path(name).resolve())
        lines.LANGUAGES[language.code] = language
        return language
    if found := lines.find(name):
        return found
    raise unknown(Line("language.kind"), name, lines.LANGUAGES)
