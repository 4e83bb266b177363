"""Where a line file's translation lies, and whether a translated line can stand in for the English one."""

from collections.abc import Iterable
from pathlib import Path

from narrator.lines import ENGLISH, Language
from narrator.lines.templates import GENTLE, Lines, gaps, read

GAMES = Path(__file__).parent.with_name("games")


def part_of(file: Path) -> str | None:
    """The subfolder of a language that has this file's lines. A plug-in's have none."""
    if file.is_relative_to(GAMES):
        return file.relative_to(GAMES).parts[0]
    return "" if file.is_relative_to(ENGLISH.folder) else None


def files_in(language: Language, part: str) -> list[Path]:
    return sorted((language.folder / part).glob("*.toml"))


def translate(files: Iterable[Path], english: Lines, language: Language) -> Lines:
    """The translated lines that are fit to use. A slip in one must not stop a game."""
    found: Lines = {}
    for file in files:
        found = {key: variants for key, variants in found.items() if key not in read(file)}
        part, beside = part_of(file), file.with_suffix(f".{language.code}.toml")
        for each in filter(Path.exists, [beside]) if part is None else files_in(language, part):
            found |= read(each)
    return {key: variants for key, variants in found.items() if not fault(key, variants, english)}


def fault(key: str, variants: list[str], english: Lines) -> str | None:
    """What is wrong with a translated line, if anything."""
    line = key.partition("@")[0]
    plain = line.removeprefix(GENTLE)
    if not (originals := english.get(line) or english.get(plain)):
        return "English has no such line"
    if not variants or not all(isinstance(variant, str) for variant in variants):
        return "a line is a text in quotes, or a list of them"
    offered = {gap.name for each in (*originals, *english.get(plain, ())) for gap in gaps(each)}
    needed = set.intersection(*({gap.name for gap in gaps(each) if not gap.plurals} for each in originals))
    for variant in variants:
        try:
            used = gaps(variant)
        except ValueError:
            return "a brace is left open or was never opened"
        if unknown := {gap.name for gap in used} - offered:
            return f"there is no gap {{{min(unknown)}}}"
        if lacking := needed - {gap.name for gap in used}:
            return f"the gap {{{min(lacking)}}} is missing"
        if line.startswith("page.") and any(gap.form or gap.capital for gap in used):
            return "a page's own lines take neither @ nor ^"
    return None
