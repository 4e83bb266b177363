"""A host's own roles: read from a file or the form, kept in the options, and added to the box."""

from collections.abc import Collection, Mapping, Sequence

from narrator.forms import Entry, Form
from narrator.games.werewolf.roles import Roles, all_roles, in_order
from narrator.games.werewolf.written import format
from narrator.games.werewolf.written.making import role_class

ASKS_AND_WINNERS = (
    "werewolves", "peek", "suspect", "news", "leave", "ready", "guess", "runoff", "accuse", "claim",
    "village", "lovers", "nobody",
)  # fmt: skip
"""Words with a meaning in records, that are no section of the lines."""


def read(filename: str, text: str) -> object:
    return format.dump(format.read(filename, text, all_roles()))


def form(own_file: object) -> Form:
    def as_own_file(entries: Sequence[Mapping[str, object]]) -> object:
        return format.dump(format.check(entries, all_roles()))

    return Form(format.FIELDS, format.CLASHES, _entries(own_file) if own_file else [], as_own_file)


def roles_with(own_file: object, line_keys: Collection[str]) -> Roles:
    """A role whose name the game uses for something else, as "Sheriff", is known as `own_sheriff`."""
    used = {*ASKS_AND_WINNERS, *(key.partition(".")[0] for key in line_keys)}
    roles = list(all_roles().values())
    for entry in _entries(own_file):
        key = format.slug(str(entry["name"]))
        while key in used:
            key = f"own_{key}"
        used.add(key)
        roles.append(role_class(key, entry))
    return in_order(roles)


def _entries(own_file: object) -> list[Entry]:
    """No name is refused here: a saved game may be older than a role of the same name."""
    return format.check(format.entries_in(own_file))
