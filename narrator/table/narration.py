"""One line at a time, each with its caption."""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass

from narrator.script import Say
from narrator.table.clock import Clock, Countdown
from narrator.table.room import Room
from narrator.words import Line, Takes, Text, Words


def stock_lines(words: Words, absent: Collection[str]) -> list[str]:
    """Lines that name nobody, and so can be rendered before they are needed. Only speech has variants."""
    return [
        variant
        for key, variants in words.lines.items()
        if (len(variants) > 1 or key.startswith("ack.")) and key.partition(".")[0] not in absent
        for variant in variants
        if "{" not in variant
    ]


@dataclass(frozen=True)
class Cast:
    """A game's words, and the players' names in seat order: as written, and as pronounced."""

    words: Words
    names: Sequence[str]
    pronounced: Sequence[str]

    def write(self, text: Text, variant: int = 0) -> str:
        return self.words.render(text, self.names, variant)

    def speak(self, text: Text, variant: int = 0) -> str:
        return self.words.render(text, self.pronounced, variant)


@dataclass(frozen=True, eq=False)
class Utterance:
    caption: str
    spoken: str
    sound: str | None = None
    speech: str | None = None
    aside: bool = False
    seconds: float = 0


def reading_time(caption: str) -> float:
    return 1 + len(caption) / 18


class Narration:
    """The game's lines wait during a pause. Asides, such as "Paused", go first and never wait."""

    def __init__(self, room: Room, clock: Clock, cast: Callable[[], Cast], takes: Takes) -> None:
        self.caption = ""
        self.current: Utterance | None = None
        self._room = room
        self._clock = clock
        self._cast = cast
        self._takes = takes
        self._lines: deque[Utterance] = deque()
        self._asides: deque[Utterance] = deque(maxlen=2)  # mashing a button must not build a backlog
        self._recent: deque[Utterance] = deque(maxlen=3)
        self._speaking: Future[bool] = Future()
        self._reading = self._least = Countdown(clock, 0)

    @property
    def is_quiet(self) -> bool:
        return not (self.current or self._lines or self._asides)

    @property
    def has_lines_waiting(self) -> bool:
        return bool(self._lines)

    def say(self, say: Say) -> str:
        """Queue a line, and return its caption."""
        cast, variant = self._cast(), self._takes.next(say.line)
        utterance = Utterance(
            cast.write(say.line, variant),
            cast.speak(say.line, variant),
            say.sound,
            say.speech,
            seconds=say.seconds,
        )
        self._lines.append(utterance)
        self._recent.append(utterance)
        self._room.prepare([utterance.spoken])
        return utterance.caption

    def say_first(self, say: Say) -> None:
        """Queue a line ahead of those that are waiting."""
        self.say(say)
        self._lines.rotate()
        self._recent.pop()

    def prepare(self, lines: Iterable[Line]) -> None:
        cast, takes = self._cast(), self._takes.copy()
        self._room.prepare([cast.speak(line, takes.next(line)) for line in lines])

    def interject(self, line: Line) -> None:
        """Say this at once. A line of the game that it cuts off starts again afterwards."""
        self._cut(keep=True)
        cast, variant = self._cast(), self._takes.next(line)
        self._asides.append(Utterance(cast.write(line, variant), cast.speak(line, variant), aside=True))

    def repeat(self) -> None:
        if self.current and not self.current.aside:
            self._cut(keep=True)
        elif not self._lines:
            self._lines.extend(
                Utterance(each.caption, each.spoken, None, each.speech) for each in self._recent
            )

    def change_subject(self) -> None:
        """Drop what is still unsaid, but finish the sentence."""
        self._lines.clear()
        self._recent.clear()

    def fall_silent(self) -> None:
        self.change_subject()
        if self.current and not self.current.aside:
            self._cut(keep=False)

    def tick(self, paused: bool) -> None:
        is_told = self._speaking.done() and (self._speaking.result() or self._reading.is_up)
        if self.current and is_told and self._least.is_up:
            self.current = None
        if not self.current and (self._asides or (self._lines and not paused)):
            self.current = (self._asides or self._lines).popleft()
            self.caption = self.current.caption
            self._speaking = self._room.say(self.current.spoken, self.current.sound)
            self._reading = Countdown(self._clock, reading_time(self.caption)).run()
            self._least = Countdown(self._clock, self.current.seconds).run()

    def _cut(self, keep: bool) -> None:
        if self.current:
            self._room.hush()
            if keep and not self.current.aside:
                self._lines.appendleft(self.current)
            self.current = None
