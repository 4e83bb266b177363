"""What can be said of a role in a file or in the lobby's form, and what cannot be said together."""

import re
from collections.abc import Collection, Sequence
from typing import Any

from narrator import files
from narrator.forms import Clash, Entry, Field, holds
from narrator.refusal import Refusal, unknown
from narrator.words import Line

MOST_ROLES = 20
POWERS = ("learn", "shield", "kill", "block", "silence")
FIELDS = (
    Field("name", longest=24),
    Field("card", longest=200),
    Field("side", ("village", "werewolves")),
    Field("appears", ("itself", "villager", "werewolf")),
    Field("knows", ("nobody", "werewolves", "fellows")),
    Field("power", ("none", *POWERS)),
    Field("learns", ("side", "role", "power"), needs={"power": ["learn"]}),
    Field("uses", ("every_night", 1, 2, 3), needs={"power": POWERS}),
    Field("attacked", ("dies", "survives", "turns")),
    Field("voted_out", ("dies", "survives")),
    Field("wins", ("side", "werewolves", "voted_out", "alive")),
)
CLASHES = (
    Clash({"side": ["werewolves"], "attacked": ["survives", "turns"]}, Line("own_role.never_attacked")),
    Clash({"side": ["werewolves"], "wins": ["voted_out", "alive"]}, Line("own_role.wolf_apart")),
    Clash({"voted_out": ["survives"], "wins": ["voted_out"]}, Line("own_role.spared_from_winning")),
    Clash({"attacked": ["turns"], "wins": ["voted_out", "alive"]}, Line("own_role.turned_apart")),
)
WOLF_WORDS = ("wolf", "wolves", "werewolf", "werewolves")
KEY = Line("files.kind.key")


def read(filename: str, text: str, taken: Collection[str] = ()) -> list[Entry]:
    data = files.parse(filename, text)
    with files.within(filename):
        return check(entries_in(data), taken)


def entries_in(data: object) -> list[Any]:
    """A list of roles, under `role` or not, or one role alone."""
    if not isinstance(data, dict):
        return files.listed(data)
    if keys := [key for key in data if files.letters(key) in ("role", "roles")]:
        lists = (data[key] if isinstance(data[key], list) else [data[key]] for key in keys)
        return [entry for each in lists for entry in each]
    if not any(files.letters(key) == "name" for key in data):
        raise Refusal(Line("own_role.no_roles"))
    return [data]


def check(given: Sequence[object], taken: Collection[str] = ()) -> list[Entry]:
    """Each role with every field filled in. `taken` has the slugs of the game's own roles."""
    if not files.listed(given, MOST_ROLES):
        raise Refusal(Line("own_role.no_roles"))
    roles: dict[str, Entry] = {}
    for number, each in enumerate(given, 1):
        with files.within(Line("own_role.role", number=number)):
            fields = files.table(each, KEY, [field.name for field in FIELDS])
            name = str(_value(FIELDS[0], fields))
            if not (key := slug(name)):
                raise Refusal(Line("own_role.no_letter"))
        if key in taken:
            raise Refusal(Line("own_role.taken", name=name))
        if key in roles:
            raise Refusal(Line("files.twice", kind=Line("files.kind.role"), word=name))
        with files.within(name):
            roles[key] = _role(fields)
    return list(roles.values())


def dump(roles: Sequence[Entry]) -> object:
    """How a set-up, a saved game or a record carries them: without what goes without saying."""
    defaults = {field.name: field.values[0] for field in FIELDS if field.values}
    return {
        "roles": [{key: each for key, each in role.items() if each != defaults.get(key)} for role in roles]
    }


def slug(name: str) -> str:
    """The name as decks and records write it."""
    return "_".join(re.findall(r"[^\W_]+", files.plain(name)))


def _role(fields: dict[str, Any]) -> Entry:
    role = {field.name: _value(field, fields) for field in FIELDS}
    for field in FIELDS:
        if not holds(field.needs, role) and role[field.name] != field.values[0]:
            raise Refusal(Line(f"own_role.idle_{field.name}"))
    for clash in CLASHES:
        if holds(clash.when, role):
            raise Refusal(clash.why)
    return role


def _value(field: Field, fields: dict[str, Any]) -> str | int:
    given = fields.get(field.name)
    if given in (None, ""):
        if not field.values:
            raise Refusal(Line(f"own_role.no_{field.name}"))
        return field.values[0]
    with files.within(field.name):
        return _choice(given, field.values) if field.values else files.label(given, field.longest)


def _choice(given: object, values: Sequence[str | int]) -> str | int:
    known = {files.letters(str(each)): each for each in values}
    written = files.letters(str(given).removesuffix(".0")) if isinstance(given, str | int | float) else ""
    for spelling in WOLF_WORDS if written in WOLF_WORDS else [written]:
        if spelling in known and not str(given).startswith(("-", ".")):
            return known[spelling]
    raise unknown(Line("files.kind.setting"), given, map(str, values))
