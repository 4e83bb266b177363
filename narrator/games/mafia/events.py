"""What a night comes to: nested groups of events, each with an audience."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any

from narrator.words import Line

EVERYONE = "*"


class Duration(IntEnum):
    """How many seconds a scene takes to play."""

    ZERO = 0
    MAFIA_KILL = 3
    SHOOTOUT = 3


@dataclass(frozen=True)
class GameEvent:
    event_id: str
    targets: list[str]
    """The ids of the players who learn of it, or `["*"]` for everyone."""
    message: str
    line: Line | None = field(default=None, compare=False, repr=False)
    """The message before names were put in, since players at a live table may be renamed."""

    def dump(self) -> dict[str, Any]:
        return {"event_id": self.event_id, "targets": list(self.targets), "message": self.message}


class GameEventGroup:
    """Events and groups that belong together. Its `duration` is the one given plus its children's."""

    def __init__(
        self,
        group_id: str,
        duration: int = Duration.ZERO,
        events: Iterable["GameEvent | GameEventGroup"] = (),
    ) -> None:
        self.group_id = group_id
        self.events = list(events)
        self.duration: int = duration + sum(
            each.duration for each in self if isinstance(each, GameEventGroup)
        )

    def __iter__(self) -> Iterator["GameEvent | GameEventGroup"]:
        return iter(self.events)

    def __len__(self) -> int:
        return len(self.events)

    def __repr__(self) -> str:
        return f"<GameEventGroup {self.group_id}, {self.duration} s: {self.events}>"

    def dump(self) -> list[dict[str, Any]]:
        """What it holds, as JSON."""
        return [
            each.dump()
            if isinstance(each, GameEvent)
            else {"group_id": each.group_id, "duration": each.duration, "events": each.dump()}
            for each in self
        ]

    def public(self) -> Iterator[tuple[GameEvent, int]]:
        """Every event that is for everyone, with the duration of the group that holds it."""
        for each in self:
            if isinstance(each, GameEventGroup):
                yield from each.public()
            elif each.targets == [EVERYONE]:
                yield each, self.duration

    def walk(self) -> Iterator[GameEvent]:
        """Every event in it, at any depth, in order."""
        for each in self:
            yield from [each] if isinstance(each, GameEvent) else each.walk()
