"""Dealing at a spoken word. Anyone could have said it, so the table first has a moment to object."""

from narrator.refusal import Refusal
from narrator.table.clock import Countdown
from narrator.table.narration import Narration
from narrator.table.play.conversation import Conversation
from narrator.table.play.current_game import CurrentGame
from narrator.table.play.tally import HEARING_LAG, OBJECTION_SECONDS
from narrator.words import Line


class SpokenStart:
    def __init__(self, current: CurrentGame, narration: Narration, conversation: Conversation) -> None:
        self._current = current
        self._narration = narration
        self._conversation = conversation
        self._wait: Countdown | None = None
        self._announced: tuple[object, ...] = ()

    @property
    def announcement(self) -> Line | None:
        """What is about to be dealt. It lapses if the host meanwhile deals, or picks another game."""
        if not self._wait or self._announced != self._occasion():
            return None
        lobby = self._current.lobby(self._current.game.name)
        return Line("start.announce", game=lobby.game.title(), players=lobby.players)

    def announce(self) -> None:
        if self._current.is_playing:
            self._conversation.reply(Line("cannot.start"))
        elif not self.announcement and self._can_deal():
            if self._current.conductor:
                self._current.conductor.skip()  # the recap, through which no objection would be heard
            self._wait = Countdown(self._narration.clock, OBJECTION_SECONDS + HEARING_LAG)
            self._announced = self._occasion()
            assert self.announcement
            self._narration.reply(self.announcement)

    def call_off(self) -> None:
        self._wait = None
        self._conversation.reply(Line("start.called_off"))

    def tick(self) -> None:
        if not self._wait or not self.announcement:
            self._wait = None
        elif self._wait.run(self._narration.is_quiet).is_up:
            self._wait = None
            if self._can_deal():
                self._current.deal()

    def _occasion(self) -> tuple[object, ...]:
        return self._current.name, self._current.game.name, self._current.is_playing

    def _can_deal(self) -> bool:
        """Says why not, if not."""
        try:
            self._current.lobby(self._current.game.name).review()
        except Refusal as refusal:
            self._conversation.reply(Line("cannot.start_yet", why=refusal.why))
            return False
        return True
