"""Packs of locations: our own, and the host's from a file. The shapes are in docs/files.md."""

import html
import re
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

from narrator import files
from narrator.game import OWN_FILE, Options
from narrator.games.spyfall import sheets
from narrator.games.spyfall.sheets import JOB_KEY, NAME_KEYS
from narrator.refusal import Refusal, unknown
from narrator.words import Line, Text

Pack: TypeAlias = Mapping[str, Sequence[str]]
"""The jobs at each location. A job may repeat, and a location may have none."""

LOCATIONS = range(10, 201)
JOBS = range(21)
LONGEST_NAME = 80
KEY = Line("files.kind.key")
FILED_UNDER = "filedunder"
"""The key that an entry stood under, which names it if nothing else does."""


@cache
def standard() -> Pack:
    file = Path(__file__).with_name("locations.toml")
    return read(file.name, files.read_text(file))


def lines() -> dict[str, str | Line]:
    """Our own pack as lines, so that it can be translated. Records know a place by its English name."""
    return {_key(place, job): job or place for place, jobs in standard().items() for job in ("", *jobs)}


def named(pack: Pack, place: str, job: str = "") -> Text:
    """The place, or a job there, for players. A host's own pack reads as it was written."""
    return Line(_key(place, job)) if pack is standard() else job or place


def _key(place: str, job: str) -> str:
    return f"place.{place}.{job or 'name'}"


def read(filename: str, text: str) -> Pack:
    text = files.opened(filename, text)
    if (kind := files.format_of(filename, text)) in ("json", "toml"):
        return check(files.parse(filename, text), filename)
    with files.within(filename):
        return _pack(sheets.entries(text, is_sheet=kind != "text"))


def check(data: object, source: str) -> Pack:
    """A refusal begins with `source`, and then the place in it."""
    with files.within(source):
        numbered = enumerate(_entries(data), 1)
        return _pack([(Line("own_pack.location", number=number), entry) for number, entry in numbered])


def dump(pack: Pack) -> object:
    """Our own shape, which is how a set-up or a record carries a pack."""
    return {"locations": [{"name": name, "jobs": list(jobs)} for name, jobs in pack.items()]}


def warnings(options: Options) -> list[Line]:
    """A few locations with no jobs, among others that have some, may be a spreadsheet's stray notes."""
    places = options[OWN_FILE]["locations"] if options.get(OWN_FILE) else []
    bare = [place["name"] for place in places if not place["jobs"]]
    return [Line("own_pack.no_jobs", count=len(bare), first=bare[0])] if 0 < len(bare) < len(places) else []


def _entries(data: object) -> list[object]:
    """One for each location, whichever shape the pack has."""
    if not isinstance(data, dict):
        return files.listed(data, LOCATIONS[-1])
    if translated := _dotted(data):
        return translated
    for key in list(data)[: LOCATIONS[-1]]:
        if files.letters(key) in ("locations", "places"):
            with files.within(key[:LONGEST_NAME]):
                places = data[key]
                return _by_name(places) if isinstance(places, dict) else files.listed(places, LOCATIONS[-1])
    if len(data) < LOCATIONS[0]:  # too few to be locations, so look for a misspelt key
        files.table(data, KEY, ["locations"], foreign=True)
    return _by_name(data)


def _dotted(data: dict[str, Any]) -> list[object]:
    """A web app's translation: "location.mill" and "location.mill.role1" among its other words, as HTML."""
    places: dict[str, dict[str, str]] = {}
    for key, words in data.items():
        if isinstance(words, str) and (found := re.fullmatch(r"location\.([^.]+)(?:\.(role\d+))?", key)):
            place = places.setdefault(found[1], {FILED_UNDER: found[1]})
            place[found[2] or "name"] = html.unescape(words[: files.LONGEST_WORD])
    return list(places.values())


def _by_name(places: dict[str, Any]) -> list[object]:
    """Each location's jobs under its name. Another app's translation has names here, and the jobs apart."""
    if isinstance(jobs := places.get("roles"), dict):
        return [
            {FILED_UNDER: key, "name": places[key], "jobs": jobs.get(key)} for key in places if key != "roles"
        ]
    entries: list[object] = []
    for name in files.listed(list(places), LOCATIONS[-1]):
        given = places[name] or []
        with files.within(name[:LONGEST_NAME]):
            fields = _fields(given) if isinstance(given, dict) else {"jobs": files.listed(given)}
            if not any(key in NAME_KEYS or JOB_KEY.fullmatch(key) for key in fields):
                raise unknown(KEY, next(iter(given)), ["jobs"])
        entries.append({FILED_UNDER: name} | fields)
    return entries


def _pack(entries: Sequence[tuple[Line, object]]) -> Pack:
    if len(entries) not in LOCATIONS:
        raise Refusal(Line("own_pack.size", fewest=LOCATIONS[0], most=LOCATIONS[-1], count=len(entries)))
    pack: dict[str, list[str]] = {}
    seen = set()
    for place, entry in entries:
        with files.within(place):
            fields = _fields(entry)
            if files.keyword(name := _name(fields)) in seen:
                raise Refusal(Line("files.twice", kind=Line("files.kind.location"), word=name))
            seen.add(files.keyword(name))
            with files.within(name):
                pack[name] = _jobs(fields)
    return pack


def _fields(entry: object) -> dict[str, Any]:
    """A location or a job is a table, or just its name."""
    if not isinstance(entry, dict):
        return {"name": entry}
    keys = [files.letters(key) or key for key in files.listed(list(entry), files.MOST_KEYS)]
    files.refuse_repeats(keys, KEY)
    return dict(zip(keys, entry.values(), strict=True))


def _name(fields: dict[str, Any]) -> str:
    for key in (*NAME_KEYS, FILED_UNDER):
        if (name := fields.get(key)) not in (None, ""):
            return files.label(str(name) if type(name) is int else name, LONGEST_NAME)
    raise Refusal(Line("own_pack.no_name"))


def _jobs(fields: dict[str, Any]) -> list[str]:
    """All under one key, or one under each of "role1", "role2" and so on. Blank ones are passed over."""
    given = {key: value for key, value in fields.items() if JOB_KEY.fullmatch(key)}
    if not given and (lists := [key for key, value in fields.items() if isinstance(value, list)]):
        raise unknown(KEY, lists[0], ["jobs"])  # to ignore it would lose the jobs, unsaid
    jobs: list[object] = []
    for key, value in given.items():
        if isinstance(value, str) and key in ("jobs", "roles"):
            value = re.split("[,;|\n]", value)
        jobs += value.values() if isinstance(value, dict) else value if isinstance(value, list) else [value]
    jobs = [job for job in jobs if (job.strip() if isinstance(job, str) else job is not None)]
    if len(jobs) not in JOBS:
        raise Refusal(Line("own_pack.too_many_jobs", most=JOBS[-1], count=len(jobs)))
    return [_name(_fields(job)) for job in jobs]
