"""Stopping the game and its clocks."""

from narrator.table.narration import Narration
from narrator.words import Line


class Pause:
    def __init__(self, narration: Narration) -> None:
        self.is_on = False
        self._narration = narration

    def begin(self, why: Line | None = None) -> None:
        self.is_on = True
        if why:
            self._narration.interject(why)

    def end(self, why: Line | None = None) -> None:
        self.is_on = False
        if why:
            self._narration.interject(why)
