"""Packs of locations: our own, and the host's from a file."""

import json
import tomllib
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import TypeAlias

from narrator.refusal import Refusal, unknown

Pack: TypeAlias = Mapping[str, Sequence[str]]
"""The jobs at each location."""

LOCATIONS = range(10, 201)
JOBS = range(3, 21)
LONGEST_NAME = 40

KINDS = {
    str: "text",
    bool: "true or false",
    int: "a number",
    float: "a number",
    list: "a list",
    dict: "a table",
}


@cache
def standard() -> Pack:
    file = Path(__file__).with_name("locations.toml")
    return check(decode(file.name, file.read_text(encoding="utf-8")), file.name)


def decode(filename: str, text: str) -> object:
    kind, loads = ("JSON", json.loads) if filename.lower().endswith(".json") else ("TOML", tomllib.loads)
    try:
        return loads(text.removeprefix("\ufeff"))
    except (ValueError, RecursionError) as error:
        raise Refusal(f"{filename} cannot be read as {kind}: {error}.") from None


def check(data: object, source: str) -> Pack:
    """A refusal begins with `source`, and then the place in it."""
    [entries] = _fields(data, source, "locations")
    names, jobs = [], []
    for number, entry in enumerate(_list(entries, f"{source}, locations"), 1):
        name, listed = _fields(entry, f"{source}, location {number}", "name", "jobs")
        names.append(_name(name, f"{source}, location {number}, name"))
        jobs.append(_jobs(listed, f"{source}, location {number} ({names[-1]})"))
    _count(names, source, "location", LOCATIONS)
    return dict(zip(names, jobs, strict=True))


def dump(pack: Pack) -> object:
    """The shape of a pack's file, which is also how a record carries it."""
    return {"locations": [{"name": name, "jobs": list(jobs)} for name, jobs in pack.items()]}


def _jobs(value: object, place: str) -> list[str]:
    jobs = [
        _name(job, f"{place}, job {number}") for number, job in enumerate(_list(value, f"{place}, jobs"), 1)
    ]
    _count(jobs, place, "job", JOBS)
    return jobs


def _fields(value: object, place: str, *keys: str) -> list[object]:
    if not isinstance(value, dict):
        raise _wrong_type(value, place, f"a table with {' and '.join(keys)}")
    _refuse_repeats(value, place, "key")
    fields = {_plain(key): field for key, field in value.items()}
    for key in value:
        if _plain(key) not in keys:
            raise Refusal(f"{place}: {unknown('key', key, keys)}")
    for key in keys:
        if key not in fields:
            raise Refusal(f'{place}: "{key}" is missing.')
    return [fields[key] for key in keys]


def _list(value: object, place: str) -> list[object]:
    if not isinstance(value, list):
        raise _wrong_type(value, place, "a list")
    return value


def _name(value: object, place: str) -> str:
    if not isinstance(value, str):
        raise _wrong_type(value, place, "text in quotes")
    name = " ".join(unicodedata.normalize("NFC", value).split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise Refusal(f"{place}: This needs from 1 to {LONGEST_NAME} characters, not {len(name)}.")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        raise Refusal(f"{place}: This holds a character that cannot be shown.")
    return name


def _count(names: Sequence[str], place: str, kind: str, allowed: range) -> None:
    _refuse_repeats(names, place, kind)
    if len(names) not in allowed:
        fault = "few" if len(names) < allowed[0] else "many"
        raise Refusal(
            f"{place}: Too {fault} {kind}s. Give from {allowed[0]} to {allowed[-1]}, not {len(names)}."
        )


def _refuse_repeats(words: Iterable[str], place: str, kind: str) -> None:
    seen = set()
    for word in words:
        if _plain(word) in seen:
            raise Refusal(f'{place}: The {kind} "{word:.60}" is given twice.')
        seen.add(_plain(word))


def _plain(word: str) -> str:
    """The same for any case or spacing, as in a record."""
    return " ".join(
        unicodedata.normalize("NFKC", word).casefold().replace("-", " ").replace("_", " ").split()
    )


def _wrong_type(value: object, place: str, wanted: str) -> Refusal:
    found = "nothing" if value is None else KINDS.get(type(value), "a date or time")
    return Refusal(f"{place}: This should be {wanted}, not {found}.")
