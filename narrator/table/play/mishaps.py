"""When something fails, the table says so without any secret, and goes back to what was saved."""

import logging
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from narrator.refusal import Refusal
from narrator.table.clock import Countdown
from narrator.table.narration import Narration
from narrator.table.notices import Notices
from narrator.table.play.current_game import CurrentGame
from narrator.table.storage.journal import StorageTrouble
from narrator.table.storage.store import Store
from narrator.words import Line, catalogue

RETRY_SECONDS = 5

log = logging.getLogger(__name__)


class Mishaps:
    def __init__(self, store: Store, current: CurrentGame, narration: Narration, notices: Notices) -> None:
        self._store = store
        self._current = current
        self._narration = narration
        self._notices = notices
        self._retry = Countdown(narration.clock, 0)

    @contextmanager
    def safely(self) -> Iterator[None]:
        """Save what changes inside. A failure pauses the game, and is raised as a refusal."""
        try:
            yield
            self._store.evening.guests.forget_the_gone([each.id for each in self._current.players])
            self._store.save()
        except StorageTrouble as trouble:
            raise self._falter(trouble.line) from None
        except Refusal:
            raise
        except Exception as error:
            raise self._falter(Line("notice.fault", error=self._keep(error))) from None

    @contextmanager
    def noted(self) -> Iterator[None]:
        """For what cannot harm the game, which therefore goes on."""
        try:
            yield
        except Exception as error:
            if not self._notices.current:
                self._post(Line("notice.glitch", error=self._keep(error)), passing=True)

    def tick(self) -> None:
        """A game that is over cannot be resumed, so its score is tried again unasked."""
        if self._current.is_shaken and not self._current.is_playing and self._retry.is_up:
            self._current.reload()

    def _keep(self, error: Exception) -> str:
        """The message or the file's name could give away a role, so only the kind of error is told."""
        with suppress(StorageTrouble):
            self._store.write_private("last-error.txt", "".join(traceback.format_exception(error)))
        return type(error).__name__

    def _post(self, notice: Line, *, passing: bool = False) -> bool:
        if is_news := self._notices.post(notice, passing=passing):
            log.error(catalogue().render(notice))
        return is_news

    def _falter(self, notice: Line) -> Refusal:
        self._store.revert()
        self._current.shake()
        self._retry = Countdown(self._narration.clock, RETRY_SECONDS).run()
        if self._post(notice, passing=not self._current.conductor) and self._current.is_playing:
            with self.noted():
                self._current.pause.begin(Line("trouble"))
                self._narration.fall_silent()
        return Refusal(notice)
