"""All that a game hides, for those who no longer play in it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from narrator.words import Line, Seat


@dataclass(frozen=True)
class Backstage:
    roles: Mapping[Seat, Line]
    marks: Mapping[Seat, Sequence[Line]]
    """What a card does not say, such as a lover or a potion that is left."""
    night: Line | None
    deeds: Sequence[Line]
    """What has been done in that night, which is the latest."""
    watchers: Collection[Seat]
    """The seats whose phones may show it."""
