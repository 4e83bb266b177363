"""Reads and checks a config: the tags, the roles that may fill them, and the settings."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta

from narrator import files
from narrator.games.mafia.errors import MafiaError, as_mafia_error
from narrator.games.mafia.role import Role, Settings, Side
from narrator.games.mafia.roles import ROLES
from narrator.words import Line

ANY = "any_random"
TAGS = (*ROLES, *dict.fromkeys(tag for role in ROLES.values() for tag in role.tags), ANY)
IN_CIRCULATION = {"towngoverment": "town_government"}
SETTINGS = ("oneKill", "detectiveLearnsSide", "parityWin")

MOST = 100
HEAVIEST = 1_000_000
LONGEST_NAME = 40
KEY, TAG, ROLE, SETTING = (Line(f"files.kind.{kind}") for kind in ("key", "tag", "role", "setting"))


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
    foreign_roles: Sequence[str]
    """Those that it lists and we lack."""
    foreign_settings: Sequence[str]
    """Those that it gives our roles and we lack."""

    def pool(self, tag: str) -> list[Candidate]:
        return [each for each in self.candidates if tag in (ANY, each.role.name, *each.role.tags)]

    def may_deal_mafia(self, tag: str) -> bool:
        return any(each.role.side is Side.MAFIA for each in self.pool(tag))


@as_mafia_error()
def read_config(path: str | Path) -> dict[str, Any]:
    """The config in a JSON or TOML file, checked."""
    return decode(str(path), files.read_text(path))


def decode(filename: str, text: str) -> dict[str, Any]:
    data = _tidy(files.parse(filename, text), filename)
    config = parse(data)
    if not any(map(config.may_deal_mafia, config.tags)):
        raise MafiaError(Line("own_config.no_mafia", file=filename))
    return data


@as_mafia_error()
def parse(data: object, source: str = "config") -> Config:
    """Errors begin with `source`, and then the place in it."""
    top = _tidy(data, source)
    listed = top.get("roles", {name: {} for name in ROLES})
    ours = {name: listed[name] for name in ROLES if name in listed}
    roles = {name: role(ours.get(name, {}).get("settings", {})) for name, role in ROLES.items()}
    candidates = [
        Candidate(roles[name], entry.get("max", MOST), entry.get("weight", 1)) for name, entry in ours.items()
    ]
    switches = top.get("settings", {})
    return Config(
        top.get("tags", []),
        [each for each in candidates if each.most and each.weight],
        roles,
        Settings(*(switches.get(key, switches.get("classic", False)) for key in SETTINGS)),
        [name for name in listed if name not in ROLES],
        sorted({key for role in roles.values() for key in role.settings if key not in role.defaults}),
    )


def _tidy(data: object, source: str) -> dict[str, Any]:
    """The config in our spelling, without what we do not read. So it is small, and is plain JSON."""
    with files.within(source):
        return _fields(data, KEY, {"tags": _tags, "roles": _roles, "settings": _settings})


def _fields(value: object, kind: Line, readers: Mapping[str, Callable[[Any], object]]) -> dict[str, Any]:
    fields = {}
    for key, given in files.table(value, kind, readers).items():
        with files.within(key):
            fields[key] = readers[key](given)
    return fields


def _tags(value: object) -> list[str]:
    words = [files.label(word, LONGEST_NAME) for word in files.listed(value, MOST)]
    return [IN_CIRCULATION.get(files.letters(word)) or files.spell(word, TAGS, TAG, True) for word in words]


def _roles(value: object) -> dict[str, object]:
    roles: dict[str, object] = {}
    for name, entry in files.table(value, ROLE, ROLES, foreign=True).items():
        files.spell(name, ROLES, ROLE, foreign=True)  # "Docter" is a slip even beside "Doctor"
        with files.within(name[:LONGEST_NAME]):
            roles[files.label(name, LONGEST_NAME)] = _role(ROLES[name], entry) if name in ROLES else {}
    return roles


def _role(role: type[Role], entry: object) -> dict[str, Any]:
    def settings(value: object) -> dict[str, object]:
        given = files.table(value, SETTING, role.defaults, foreign=True)
        return _fields(given, SETTING, {files.label(key, LONGEST_NAME): reader(key) for key in given})

    def reader(key: str) -> Callable[[Any], object]:
        return {bool: _switch, int: _count}.get(type(role.defaults.get(key)), bool)

    return _fields(entry, KEY, {"max": _count, "weight": _weight, "settings": settings})


def _settings(value: object) -> dict[str, bool]:
    return _fields(value, SETTING, dict.fromkeys(("classic", *SETTINGS), files.switch))


def _count(value: object) -> int:
    return files.whole(value, MOST)


def _switch(value: object) -> bool:
    """Configs in circulation write a role's switch as a number."""
    return bool(_count(value)) if type(value) is int else files.switch(value)


def _weight(value: object) -> object:
    kind = Annotated[float, Meta(ge=0, le=HEAVIEST)]
    return files.expect(value, kind, Line("files.wanted.number", most=HEAVIEST))
