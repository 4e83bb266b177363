"""Steps a game from one ask to the next. Live play, resume, `replay` and `simulate` all go through here."""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeAlias, TypeVar

from narrator.game import Game
from narrator.script import Ask, Cue, Draw, Outcome, Reply

Chance: TypeAlias = Callable[[Draw], Sequence[int | str]]
Keyed = TypeVar("Keyed", Ask, Draw)


def chance_from(rng: random.Random) -> Chance:
    return lambda draw: rng.sample(draw.among, draw.count)


def could_be(draw: Draw, drawn: Sequence[int | str]) -> bool:
    return len(drawn) == draw.count and not Counter(drawn) - Counter(draw.among)


class Stepper:
    def __init__(self, game: Game, chance: Chance) -> None:
        self.game = game
        self.ask: Ask | None = None
        self.topic = ""
        """The ask's key as the game gave it, however often it has come round."""
        self.outcome: Outcome | None = None
        self._script = game.play()
        self._chance = chance
        self._uses: Counter[tuple[type, str]] = Counter()

    def advance(self, reply: Reply | None = None) -> list[Cue]:
        """Answer the open ask (or begin), and return all that happens before the next one."""
        cues: list[Cue] = []
        sent: object = reply
        self.ask = None
        try:
            while not isinstance(step := self._script.send(sent), Ask):
                if isinstance(step, Draw):
                    # Stored draws come back as plain numbers; the rules want their seats again.
                    sent = [step.among[step.among.index(each)] for each in self._chance(self._unique(step))]
                else:
                    sent = None
                    cues.append(step)
            self.ask, self.topic = self._unique(step), step.key
        except StopIteration as end:
            self.outcome = end.value
        return cues

    def _unique(self, step: Keyed) -> Keyed:
        """Number a key that comes round again, so that each names one moment of the game."""
        self._uses[type(step), step.key] += 1
        uses = self._uses[type(step), step.key]
        return step if uses == 1 else replace(step, key=f"{step.key}#{uses}")
