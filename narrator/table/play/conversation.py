"""Being spoken to: showing that the narrator is listening, and replying without upsetting a secret step."""

from collections.abc import Callable

from narrator.table.clock import Countdown
from narrator.table.narration import Narration, reading_time
from narrator.table.play.current_game import CurrentGame
from narrator.words import Line

ATTENTION_SECONDS = 5
"""As long as the ears wait for a request after the wake word."""
GLANCE_SECONDS = 2.5
SUGGESTING_SECONDS = 15


class Conversation:
    def __init__(self, current: CurrentGame, narration: Narration) -> None:
        self.awaits_request = False
        """The last that it heard was the wake word alone."""
        self._current = current
        self._narration = narration
        self._clock = narration.clock
        self._attention = self._suggesting = self._showing = Countdown(self._clock, 0)
        self._caption = ""
        self._unsaid: Callable[[], Line] | None = None
        self._gives_way = False

    @property
    def is_attentive(self) -> bool:
        return not self._attention.is_up

    @property
    def is_suggesting(self) -> bool:
        return not self._suggesting.is_up

    @property
    def last_reply(self) -> str | None:
        """For as long as it takes to read."""
        return None if self._showing.is_up else self._caption

    def await_request(self) -> None:
        self._attention = Countdown(self._clock, ATTENTION_SECONDS).run()
        self.awaits_request = True

    def take_request(self) -> None:
        """It replaces whatever the last one left on the screen, or left unsaid."""
        self._attention = Countdown(self._clock, GLANCE_SECONDS).run()
        self._suggesting = self._showing = Countdown(self._clock, 0)
        self.awaits_request, self._unsaid = False, None

    def suggest(self) -> None:
        self._suggesting = Countdown(self._clock, SUGGESTING_SECONDS).run()

    def reply(self, line: Line) -> None:
        self.answer(lambda: line)

    def answer(self, compose: Callable[[], Line]) -> None:
        """It is composed only when it can be said, so that it is never out of date."""
        self._unsaid, self._gives_way = compose, self._is_dark()
        self.tick()

    def tick(self) -> None:
        """From the dark, a reply waits for a silence and holds nothing up, so every step keeps its length."""
        if self._unsaid and (self._narration.is_quiet or not self._gives_way):
            compose, self._unsaid = self._unsaid, None
            self._caption = self._narration.reply(compose(), gives_way=self._gives_way).caption
            self._showing = Countdown(self._clock, 2 * reading_time(self._caption)).run()

    def _is_dark(self) -> bool:
        conductor = self._current.conductor
        if not conductor or conductor.outcome or self._current.pause.is_on:
            return False
        return conductor.saved.board.night or bool(conductor.asking and conductor.asking.ask.secret)
