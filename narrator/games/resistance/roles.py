"""The cards: whose side each is on, and whom it is shown."""

from collections.abc import Sequence
from enum import StrEnum

from narrator.words import Line, Seat, Text


class Side(StrEnum):
    RESISTANCE = "resistance"
    SPIES = "spies"


class Role(StrEnum):
    RESISTANCE = "resistance"
    SPY = "spy"
    MERLIN = "merlin"
    PERCIVAL = "percival"
    ASSASSIN = "assassin"
    MORGANA = "morgana"
    MORDRED = "mordred"
    OBERON = "oberon"

    @property
    def side(self) -> Side:
        return Side.SPIES if self in SPIES else Side.RESISTANCE

    @property
    def sees(self) -> set["Role"]:
        """The roles whose players it is shown, never which is which."""
        if self is Role.MERLIN:
            return set(SPIES) - {Role.MORDRED}
        if self is Role.PERCIVAL:
            return {Role.MERLIN, Role.MORGANA}
        ring = set(SPIES) - {Role.OBERON}
        return ring if self in ring else set()

    def line(self, key: str, /, **gaps: Text) -> Line:
        return Line(f"{self}.{key}", **gaps)


SPIES = (Role.ASSASSIN, Role.SPY, Role.MORDRED, Role.MORGANA, Role.OBERON)
"""In the order of their claim to the shot at Merlin."""


def seen_by(viewer: Seat, roles: Sequence[Role]) -> list[Seat]:
    """In seat order, so that the order tells nothing."""
    sees = roles[viewer].sees
    return [Seat(number) for number, role in enumerate(roles) if role in sees and number != viewer]
