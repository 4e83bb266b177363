"""The table's time, which moves only when it is told to."""

from dataclasses import dataclass


@dataclass
class Clock:
    now: float = 0.0


class Countdown:
    """Starts stopped."""

    def __init__(self, clock: Clock, seconds: float, left: float | None = None) -> None:
        self._clock = clock
        self._left = seconds if left is None else left
        self.total = max(seconds, self._left)
        self.ends: float | None = None

    @property
    def left(self) -> float:
        return self._left if self.ends is None else max(0.0, self.ends - self._clock.now)

    @property
    def is_up(self) -> bool:
        return self.left <= 0

    def run(self, running: bool = True) -> "Countdown":
        if running != (self.ends is not None):
            self._left = self.left
            self.ends = self._clock.now + self._left if running else None
        return self

    def extend(self, seconds: float) -> None:
        self._left = self.left + seconds
        self.total = max(self.total, self._left)
        if self.ends is not None:
            self.ends = self._clock.now + self._left
