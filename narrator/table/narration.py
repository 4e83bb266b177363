"""One line at a time, each with its caption."""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass

from narrator.engine.plot import Plot
from narrator.lines import Language, current
from narrator.script import Say
from narrator.table.clock import Clock, Countdown
from narrator.table.room import Room
from narrator.words import BEAT, Line, Takes, Text, Words

REST_SECONDS = 2
"""Between two lines said to closed eyes, so that one role is asleep before the next wakes."""
LETTERS_A_SECOND = 15
TAKES_AHEAD = 4


class Named(str):
    """Fills a gap with the name of a guest who need not have a seat."""

    pronounced: str

    def __new__(cls, name: str, pronounced: str) -> "Named":
        named = super().__new__(cls, name)
        named.pronounced = pronounced
        return named


@dataclass(frozen=True)
class Cast:
    """A game's words, and the players' names in seat order: as written, and as pronounced."""

    words: Words
    names: Sequence[str]
    pronounced: Sequence[str]
    plot: Plot = Plot()  # noqa: RUF009

    def retell(self, line: Line) -> Line:
        return self.plot.retell(line, self.words)

    def write(self, text: Text, variant: int = 0) -> str:
        return self.words.render(text, self.names, variant)

    def maybe(self, text: "Text | None") -> str | None:
        return None if text is None else self.write(text)

    def speak(self, line: Line, variant: int = 0) -> str:
        gaps = {gap: text.pronounced if isinstance(text, Named) else text for gap, text in line.gaps.items()}
        return self.words.render(Line(line.key, **gaps), self.pronounced, variant)


class Take:
    """One variant of a line. It is put into words late, since each phone has a language of its own."""

    def __init__(self, cast: Cast, line: Line, variant: int = 0) -> None:
        self._cast, self._line, self._variant = cast, line, variant
        self._captions: dict[Language, str] = {}

    @property
    def caption(self) -> str:
        if current() not in self._captions:
            self._captions[current()] = self._cast.write(self._line, self._variant)
        return self._captions[current()]

    @property
    def spoken(self) -> str:
        return self._cast.speak(self._line, self._variant)


@dataclass(frozen=True, eq=False)
class Utterance:
    take: Take
    sound: str | None = None
    speech: str | None = None
    aside: bool = False
    seconds: float = 0
    fleeting: bool = False
    """It tells the time or answers someone, so it is neither left on the screen nor repeated."""
    insists: bool = False
    """Nothing cuts it off."""
    gives_way: bool = False
    """It only fills a silence: nothing waits for it, and any other line cuts it off."""


def reading_time(caption: str) -> float:
    return 1 + len(caption) / 18


class Narration:
    """The game's lines wait during a pause. Asides, such as "Paused", go first and never wait."""

    def __init__(
        self, room: Room, clock: Clock, cast: Callable[[], Cast], takes: Takes, pace: Callable[[], float]
    ) -> None:
        self.clock = clock
        self.current: Utterance | None = None
        self.is_muted = False
        """A person reads the lines. Here they take no time, and only their sounds are played."""
        self._room = room
        self._cast = cast
        self.takes = takes
        self._pace = pace
        self._lines: deque[Utterance] = deque()
        self._asides: deque[Utterance] = deque()
        self._recent: deque[Utterance] = deque(maxlen=3)
        self._speaking: Future[bool] = Future()
        self._reading = self._least = self._rest = self._suspense = Countdown(clock, 0)
        self._latest: Take | None = None
        self._lasting: Take | None = None

    @property
    def caption(self) -> str:
        if self._latest and not (self._speaking.done() or self._suspense.is_up):  # it must not spoil a beat
            return "".join(self._latest.caption.rpartition(BEAT)[:2])
        shown = self._latest if self.current or not self._reading.is_up else self._lasting
        return shown.caption if shown else ""

    @property
    def is_insisting(self) -> bool:
        return any(each and each.insists for each in (self.current, *self._asides))

    @property
    def is_quiet(self) -> bool:
        return not (self._lines or self._asides or (self.current and not self.current.gives_way))

    @property
    def has_lines_waiting(self) -> bool:
        return bool(self._lines)

    @property
    def recent(self) -> list[Take]:
        return [each.take for each in self._recent]

    @property
    def rest_left(self) -> float:
        """The longest that the next line may still be held back."""
        return self._rest.left

    def say(self, say: Say, *, fleeting: bool = False) -> Take:
        """Queue a line."""
        utterance = Utterance(self._take(say.line), say.sound, say.speech, False, say.seconds, fleeting)
        self._lines.append(utterance)
        self._recent.extend([] if fleeting else [utterance])
        self._room.prepare([utterance.take.spoken])
        return utterance.take

    def say_first(self, say: Say) -> None:
        """Queue a line ahead of those that are waiting."""
        self.say(say)
        self._lines.rotate()
        self._recent.pop()

    def preview(self, lines: Iterable[Line]) -> list[Take]:
        """How these lines will go, if they are said next."""
        cast, takes = self._cast(), self.takes.copy()
        return [Take(cast, cast.retell(line), takes.next(line)) for line in lines]

    def prepare(self, lines: Iterable[Line]) -> None:
        self._room.prepare([take.spoken for take in self.preview(lines)])

    def prepare_stock(self, absent: Collection[str]) -> None:
        """The next takes of each spoken line that has no gap to fill, but for the `absent` roles' lines."""
        cast, takes, stock = self._cast(), self.takes.copy(), []
        lines = [
            Line(key)
            for key, variants in cast.words.lines.items()
            if len(variants) > 1 or key.startswith("ack.") or key.endswith((".wake", ".sleep"))
            if key.partition(".")[0] not in {*absent, "plot", "when"}
        ]
        for line in lines * TAKES_AHEAD:
            with suppress(KeyError):
                stock.append(cast.speak(cast.retell(line), takes.next(line)))
        self._room.prepare(list(dict.fromkeys(stock)))

    def interject(self, line: Line, *, fleeting: bool = False, insists: bool = False) -> None:
        """Say this at once. A line of the game that it cuts off starts again afterwards."""
        self._put_aside(Utterance(self._take(line), aside=True, fleeting=fleeting, insists=insists))

    def reply(self, line: Line, *, gives_way: bool = False) -> Take:
        """Answer someone at once, in the line's first and plainest variant."""
        reply = Utterance(Take(self._cast(), line), aside=True, fleeting=True, gives_way=gives_way)
        if gives_way:
            self._cut(keep=True)
            self._begin(reply)
        else:
            self._put_aside(reply)
        return reply.take

    def repeat(self, news: Line | None = None) -> None:
        """Say the last few lines again, or with `news` that and the very last."""
        if self.current and not self.current.aside:
            self._cut(keep=True)
        elif not self._lines:
            again = list(self._recent)[-1 if news else 0 :]
            self._lines.extend(Utterance(each.take, None, each.speech) for each in again)
        if news:
            self.reply(news)

    def change_subject(self) -> None:
        """Drop what is still unsaid, but finish the sentence."""
        self._lines.clear()
        self._recent.clear()

    def fall_silent(self) -> None:
        self.change_subject()
        if self.current and not self.current.aside:
            self._cut(keep=False)

    def start_afresh(self) -> None:
        self.fall_silent()
        self._latest = self._lasting = None

    def tick(self, paused: bool, eyes_closed: bool = False) -> None:
        is_told = self._speaking.done() and (self._speaking.result() or self._reading.is_up)
        if self.current and is_told and self._least.is_up:
            if not (self.current.aside or self.current.fleeting):
                seconds = REST_SECONDS / min(self._pace(), 1)  # a brisk voice closes no eyes sooner
                self._rest = Countdown(self.clock, seconds).run()
            self.current = None
        is_held = paused or (eyes_closed and not (self._rest.is_up or self.is_muted))
        while (not self.current or self.current.gives_way) and (
            self._asides or (self._lines and not is_held)
        ):
            self._cut(keep=False)
            self._begin((self._asides or self._lines).popleft())

    def _begin(self, utterance: Utterance) -> None:
        self.current, self._latest = utterance, utterance.take
        self._lasting = self._lasting if utterance.fleeting else self._latest
        self._reading = Countdown(self.clock, reading_time(utterance.take.caption)).run()
        if self.is_muted and not utterance.insists:
            self.current = None
            if utterance.sound:
                self._room.say("", utterance.sound)
            return
        self._speaking = self._room.say(utterance.take.spoken, utterance.sound)
        self._least = Countdown(self.clock, utterance.seconds).run()
        lead_in = utterance.take.caption.rpartition(BEAT)[0]
        self._suspense = Countdown(self.clock, len(lead_in) / LETTERS_A_SECOND / self._pace()).run()

    def _put_aside(self, aside: Utterance) -> None:
        self._cut(keep=True)
        # Mashing a button must not build a backlog.
        waiting = [each for each in self._asides if each.insists] or self._asides
        self._asides = deque([*list(waiting)[-1:], aside])

    def _take(self, line: Line) -> Take:
        cast = self._cast()
        return Take(cast, cast.retell(line), self.takes.next(line))

    def _cut(self, keep: bool) -> None:
        if self.current and not self.current.insists:
            self._room.hush()
            if keep and not self.current.aside:
                self._lines.appendleft(self.current)
            self.current = None
