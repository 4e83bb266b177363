"""Taking back the last public decision. The table is first told what that will cost."""

from narrator.table.narration import Narration
from narrator.table.play.current_game import CurrentGame
from narrator.table.storage.saved_game import Decision
from narrator.words import Line


class Undo:
    def __init__(self, current: CurrentGame, narration: Narration) -> None:
        self._current = current
        self._narration = narration
        self._offered: Decision | None = None
        self._was_paused = False

    @property
    def decision(self) -> Decision | None:
        """What can be taken back."""
        conductor = self._current.conductor
        return conductor.saved.decision if conductor and not self._current.forbids("undo") else None

    @property
    def question(self) -> Line | None:
        """What the host has been asked, while that still stands."""
        if not (decision := self._offered) or decision is not self.decision:
            return None
        what = Line("undo.take_back", what=decision.name)
        if decision.phases_since:
            what = Line("undo.far_back", what=decision.name, phase=decision.phase, lost=decision.phases_since)
        return Line("undo.after_secret" if decision.secret_since else "undo.offer", question=what)

    def offer(self) -> None:
        if not self.question:
            self._was_paused = self._current.pause.is_on
        self._offered = self.decision
        (self._current.pause.begin if self._current.is_playing else self._current.pause.end)(self.question)

    def withdraw(self) -> None:
        self._offered = None

    def settle(self, yes: bool) -> None:
        decision, conductor = self.question and self._offered, self._current.conductor
        self.withdraw()
        if not decision or not conductor:
            return
        if yes:
            done = Line("undo.done_at_night" if conductor.saved.board.eyes_closed else "undo.done")
            conductor.saved.journal.append("undo", decision.key)
            self._narration.fall_silent()
            self._current.reload()
            self._current.pause.end(done)
        elif not self._was_paused and self._current.is_playing:
            self._current.resume()
