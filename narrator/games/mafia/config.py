"""Reads and checks a config: the tags, the roles that may fill them, and the settings."""

import json
import tomllib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta

from narrator.game import LONGEST_FILE
from narrator.games.mafia.errors import MafiaError, typed
from narrator.games.mafia.role import Role, Side
from narrator.games.mafia.roles import ROLES
from narrator.games.mafia.town import Settings
from narrator.refusal import unknown

ANY = "any_random"
TAGS = (*ROLES, *dict.fromkeys(tag for role in ROLES.values() for tag in role.tags), ANY)
MISSPELLINGS = {"town_goverment": "town_government"}
SETTINGS = ("oneKill", "detectiveLearnsSide", "parityWin")
FORMATS: dict[str, Callable[[str], Any]] = {".json": json.loads, ".toml": tomllib.loads}

MOST = 100
Count = Annotated[int, Meta(ge=0, le=MOST)]
Weight = Annotated[float, Meta(ge=0, le=1_000_000)]


@dataclass(frozen=True)
class Candidate:
    """A role that the config lets a tag draw."""

    role: Role
    most: int
    weight: float


@dataclass(frozen=True)
class Config:
    tags: Sequence[str]
    candidates: Sequence[Candidate]
    roles: Mapping[str, Role]
    """Every role, listed or not, in the order in which they act."""
    settings: Settings

    def pool(self, tag: str) -> list[Candidate]:
        return [each for each in self.candidates if tag in (ANY, each.role.name, *each.role.tags)]


def read_config(path: str | Path) -> dict[str, Any]:
    """The config in a JSON or TOML file, checked."""
    try:
        text = Path(path).read_text(encoding="utf-8")
    except OSError as error:
        raise MafiaError(f"{path} cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise MafiaError(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None
    return decode(str(path), text)


def decode(filename: str, text: str) -> dict[str, Any]:
    if (loads := FORMATS.get(Path(filename).suffix.lower())) is None:
        raise MafiaError(f"{filename}: A config's name ends in {' or '.join(FORMATS)}.")
    if len(text) > LONGEST_FILE:
        raise MafiaError(f"{filename} is too long: {LONGEST_FILE:,} characters at most.")
    try:
        data: dict[str, Any] = loads(text.removeprefix("\ufeff"))
    except (ValueError, RecursionError) as error:
        raise MafiaError(f"{filename} cannot be read: {error}.") from None
    config = parse(data, filename)
    if not any(each.role.side is Side.MAFIA for tag in config.tags for each in config.pool(tag)):
        raise MafiaError(
            f"{filename}, tags: Too few entries: none can deal the Mafia. "
            'Have "mafia_random" among the tags, and "Mafioso" or "Godfather" among the roles.'
        )
    return data


def parse(data: object, source: str = "config") -> Config:
    """Errors begin with `source`, and then the place in it."""
    top = _table(data, source, "key", ("tags", "roles", "settings"))
    tags = typed(top.get("tags", []), Annotated[list[Any], Meta(max_length=MOST)], f"{source}, tags")
    listed = _table(top.get("roles", {name: {} for name in ROLES}), f"{source}, roles", "role", ROLES)
    entries = {
        name: _candidate(ROLES[name], listed.get(name, {}), f"{source}, roles.{name}") for name in ROLES
    }
    return Config(
        [_tag(tag, f"{source}, tag {number}") for number, tag in enumerate(tags, 1)],
        [each for name, each in entries.items() if name in listed and each.most and each.weight],
        {name: each.role for name, each in entries.items()},
        _settings(top.get("settings", {}), f"{source}, settings"),
    )


def spell(word: str, known: Iterable[str], kind: str, place: str) -> str:
    """The known word that this one is, whatever its case, spaces, dashes and underscores."""
    spellings = {_letters(each): each for each in known}
    if _letters(word) not in spellings:
        raise MafiaError(f"{place}: {unknown(kind, word, spellings.values())}")
    return spellings[_letters(word)]


def _letters(word: str) -> str:
    return "".join(filter(str.isalnum, word.casefold()))


def _table(value: object, place: str, kind: str, known: Iterable[str]) -> dict[str, Any]:
    table = {}
    for word, entry in typed(value, dict[str, Any], place).items():
        if (key := spell(word, known, kind, place)) in table:
            raise MafiaError(f'{place}: "{key}" is given twice.')
        table[key] = entry
    return table


def _tag(value: object, place: str) -> str:
    tag = spell(typed(value, str, place), (*TAGS, *MISSPELLINGS), "tag", place)
    return MISSPELLINGS.get(tag, tag)


def _candidate(role: type[Role], value: object, place: str) -> Candidate:
    entry = _table(value, place, "key", ("max", "weight", "settings"))
    if entry.get("settings") and not role.defaults:
        raise MafiaError(f"{place}.settings: The {role.name} has no settings.")
    settings = _table(entry.get("settings", {}), f"{place}.settings", "setting", role.defaults)
    for key, given in settings.items():
        # Configs in circulation write a switch as a number.
        kind = bool | Count if isinstance(role.defaults[key], bool) else Count
        typed(given, kind, f"{place}.settings.{key}")
    return Candidate(
        role(settings),
        typed(entry.get("max", MOST), Count, f"{place}.max"),
        typed(entry.get("weight", 1), Weight, f"{place}.weight"),
    )


def _settings(value: object, place: str) -> Settings:
    given = _table(value, place, "setting", ("classic", *SETTINGS))
    switches = {key: typed(switch, bool, f"{place}.{key}") for key, switch in given.items()}
    return Settings(*(switches.get(key, switches.get("classic", False)) for key in SETTINGS))
