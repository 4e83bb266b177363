"""Puts the names and numbers of a phrase together, with the speaker's second thoughts."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from voice.heard import Accusation, Accuser, Correction, Count, Heard, Player, Tally, Unsure


class Mark(Enum):
    COUNTED = auto()  # ends "Ben three", or "Ben and Anna two each"
    RATHER = auto()  # "no wait": what follows replaces something
    OBJECTED = auto()  # the counts answer a read-back


Named = tuple[Player, ...]  # everyone that one name could mean

# What a stretch of words stands for.
Value = Named | int | Mark | Heard
Values = tuple[Value, ...]


class _Entry(NamedTuple):
    players: list[Player]
    votes: int
    rather: bool


def assemble(values: Values) -> list[Heard]:
    answers = [value for value in values if not isinstance(value, tuple | int | Mark)]
    if rivals := next((value for value in values if isinstance(value, tuple) and len(value) > 1), None):
        return [Unsure(rivals)]
    match answers:
        case [Accuser(by), Accusation(None, against)] | [Accusation(None, against), Accuser(by)]:
            return [Accusation(by, against)]
        case [Unsure() as doubt, Accusation() | Accuser() | Unsure()] | [
            Accusation() | Accuser(),
            Unsure() as doubt,
        ]:
            return [doubt]
    if Mark.COUNTED not in values:
        return [*(Count(value) for value in values if isinstance(value, int)), *answers]
    counts: dict[Player, int] = {}
    last: list[Player] = []
    for players, count, rather in _entries(values):
        if not (players or last):
            return [Unsure(count=count)]
        if rather and players and counts.keys().isdisjoint(players):  # it was the name that was wrong
            counts = {player: votes for player, votes in counts.items() if player not in last}
        last = players or last
        counts |= dict.fromkeys(last, count)
    return [Correction(counts) if Mark.OBJECTED in values else Tally(counts), *answers]


def lacks_count(values: Values) -> bool:
    """Whether a name is still waiting for its number."""
    *_, rest = _stretches(values)
    return any(isinstance(each, tuple) for each in rest) and not any(isinstance(each, int) for each in rest)


def _entries(values: Values) -> Iterator[_Entry]:
    *counted, _ = _stretches(values)
    for stretch in counted:
        players = [value[0] for value in stretch if isinstance(value, tuple)]
        count = next(value for value in stretch if isinstance(value, int))
        yield _Entry(players, count, Mark.RATHER in stretch)


def _stretches(values: Values) -> list[list[Value]]:
    stretches: list[list[Value]] = [[]]
    for value in values:
        if value is Mark.COUNTED:
            stretches.append([])
        else:
            stretches[-1].append(value)
    return stretches
