"""List the languages. For one of them, print the lines that it lacks or has wrong, ready to translate."""

import argparse
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from narrator.cli.language import named
from narrator.games import all_games
from narrator.lines import ENGLISH, LANGUAGES, Language
from narrator.lines.templates import Lines, read
from narrator.lines.translation import fault, files_in, part_of


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("checked", nargs="?", type=named, metavar="LANGUAGE", help="its code, or its folder")


def run(arguments: argparse.Namespace) -> int:
    if not arguments.checked:
        for language in LANGUAGES.values():
            to_do = sum(len(lines) for lines in mending(language).values())
            print(f"{language.code:4}{language.name:12}{f'{to_do} lines to write' if to_do else 'complete'}")
        return 0
    parts = mending(arguments.checked)
    for part, faults in parts.items():
        print(
            f"# For a file in {arguments.checked.folder / part}", *_as_toml(faults, english()[part]), sep="\n"
        )
    return int(bool(parts))


def english() -> dict[str, Lines]:
    """All that there is to translate, by a language's subfolder."""
    parts: dict[str, Lines] = defaultdict(dict)
    for file in files_in(ENGLISH, ""):
        parts[""] |= read(file)
    for game in all_games().values():
        own = {file: part for file in game.line_files if (part := part_of(file))}
        for file, part in own.items():
            parts[part] |= read(file)
        if own:
            texts = {key: [each] for key, each in game.own_lines().items() if isinstance(each, str)}
            parts[game.name] |= texts
    return parts


def mending(language: Language) -> dict[str, dict[str, str | None]]:
    """By subfolder and key, what is wrong with each line, or `None` for one that is missing."""
    parts, wanted = {}, english()
    for part, originals in wanted.items() if language is not ENGLISH else ():
        written = {key: each for file in files_in(language, part) for key, each in read(file).items()}
        written.pop("language.joins", None)
        missing = {key: None for key in originals if key not in written}
        wrong = {key: why for key in written if (why := fault(key, written[key], wanted[""] | originals))}
        if faults := missing | wrong:
            parts[part] = faults
    return parts


def _as_toml(faults: dict[str, str | None], originals: Lines) -> Iterator[str]:
    def section(key: str) -> str:
        return key.rpartition(".")[0]

    order = list(dict.fromkeys(["", *map(section, faults)]))
    for name, keys in groupby(sorted(faults, key=lambda key: order.index(section(key))), section):
        yield f"\n[{'.'.join(map(_quoted, name.split('.')))}]" if name else ""
        for key in keys:
            if faults[key]:
                yield f"# {key} is wrong: {faults[key]}."
            if variants := originals.get(key):
                written = json.dumps(variants if variants[1:] else variants[0], ensure_ascii=False)
                yield f"{_quoted(key.rpartition('.')[2])} = {written}"
    yield ""


def _quoted(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else json.dumps(key, ensure_ascii=False)
