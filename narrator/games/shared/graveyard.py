"""Something for the dead to do: each day they name a suspect in private, and are scored at the end.

The game gives the line `grave.ask`.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from narrator.board import Grid
from narrator.questions import Answer, Manner, Pick, Question
from narrator.script import RECAP, Reply, Say, Script
from narrator.words import Line, Seat


class Guesses:
    def __init__(self, is_guilty: Callable[[Seat], bool]) -> None:
        self._is_guilty = is_guilty
        self._last_day: dict[Seat, int] = {}
        self._made: Counter[Seat] = Counter()
        self._right: Counter[Seat] = Counter()

    def questions(self, dead: Iterable[Seat], suspects: Sequence[Seat], day: int) -> list[Question]:
        """The guilty guess too, unscored, or their idle phones would give them away."""
        prompt, picks = Line("grave.ask"), [Pick(suspects)]
        to_come = (seat for seat in dead if self._last_day.get(seat) != day)
        return [Question("guess", seat, prompt, picks, Manner.ASIDE, optional=True) for seat in to_come]

    def note(self, guesses: Iterable[Question], reply: Reply, day: int) -> None:
        for guess in guesses:
            if suspect := (reply.to(guess) or Answer()).seat():
                self._last_day[guess.seat] = day
                if not self._is_guilty(guess.seat):
                    self._made[guess.seat] += 1
                    self._right[guess.seat] += self._is_guilty(suspect)

    def scores(self) -> list[Grid]:
        ranked = sorted(self._made, key=lambda seat: (-self._right[seat], seat))
        rows = [(seat, self._right[seat], self._made[seat]) for seat in ranked]
        head = [Line("grave.player"), Line("grave.right"), Line("grave.guesses")]
        return [Grid(Line("grave.title"), head, rows)] if rows else []

    def praise(self) -> Script[None]:
        if most := max(self._right.values(), default=0):
            best = sorted(seat for seat, right in self._right.items() if right == most)
            yield Say(Line("grave.best", players=best, count=most), speech=RECAP)
