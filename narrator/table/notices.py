"""What the screens have to tell the whole table, such as why it has paused."""

from narrator.table.clock import Clock, Countdown
from narrator.words import Line, catalogue

PASSING_SECONDS = 20


class Notices:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._line: Line | None = None
        self._showing = Countdown(clock, 0)

    @property
    def current(self) -> Line | None:
        return None if self._showing.is_up else self._line

    def post(self, line: Line, *, passing: bool = False) -> bool:
        """Returns whether it is news. Unless `passing`, it stays until it is cleared."""
        is_news = not self.current or catalogue().render(line) != catalogue().render(self.current)
        self._line, self._showing = line, Countdown(self._clock, PASSING_SECONDS).run(passing)
        return is_news

    def clear(self) -> None:
        self._line = None
