"""The steps that a game is written in.

A game is a generator. It does no I/O and has no clock: it yields these steps, and is sent what an
`Ask` or a `Draw` came to.
"""

from collections.abc import Callable, Collection, Generator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Any, Literal, TypeAlias, TypeVar

from narrator.ballot import Counts, Tally
from narrator.board import Board
from narrator.floor import Accusation, Floor
from narrator.questions import Answer, Choice, Manner, Question
from narrator.words import Line, Seat, Text

FIXED_STEP_SECONDS = 20

INTRODUCTION = "introduction"
"""The speech that is left out when everyone at the table has heard it."""
RECAP = "recap"
"""The speech after the end. The next game need not wait for it."""

WayOut: TypeAlias = Literal["finish", "redeal_round", "end_talk", "open_eyes"]
"""The host may ask for the first three. The table takes the last when it has no voice for closed eyes."""


@dataclass(frozen=True)
class Say:
    """A line for the whole table."""

    line: Line
    sound: str | None = None
    speech: str | None = None
    """Lines of one speech are skipped together. Other lines cannot be skipped."""
    reveals: bool = False
    """It gives away a secret, which an undo cannot take back."""
    seconds: float = 0
    """The least time that it takes, sound and all."""
    lesson: str | None = None
    """What it teaches. It is left out when everyone at the table has been taught that tonight."""


@dataclass(frozen=True)
class Card:
    """Gives a seat its card, in place of any earlier card and notes."""

    seat: Seat
    title: Text
    text: Text
    notes: Sequence[Text] = ()
    keeps_notes: bool = False
    """What the seat has been told stays, after these notes."""
    among: tuple[Line, ...] = ()
    """The texts of the whole deck. One that is much shorter than the rest is filled out."""


@dataclass(frozen=True)
class Tell:
    """Adds a private note to a seat's card."""

    seat: Seat
    note: Line


@dataclass(frozen=True)
class Draw:
    """Chance: `count` different entries of `among`, in the order drawn."""

    key: str
    among: Sequence[int | str]
    count: int = 1


class Until(Enum):
    ALL = auto()
    """Every question is answered, and those who answer together agree."""
    FIRST = auto()
    CLOCK = auto()
    """Only time ends it, so its length tells nothing."""


@dataclass(frozen=True)
class Ask:
    """Questions for any number of seats. `key` names it in saved games, so it must never change."""

    key: str
    questions: Sequence[Question] = ()
    prompt: Line | None = None
    """Spoken as the questions open. The clock starts after it."""
    until: Until = Until.ALL
    seconds: float | None = None
    clock: str | None = None
    """Asks that name the same clock share its time."""
    secret: bool = False
    """The table may not learn who is asked, or who has answered."""
    reminder: Line | None = None
    meanwhile: Line | None = None
    """What the phones with no question say."""
    calls_time: bool = False
    skippable: bool = False
    tally: Tally | None = None
    decision: Line | None = None
    """What to call this ask when it is undone. Without it, it cannot be."""
    ways_out: Collection[WayOut] = ()
    if_missing: Line | None = None
    """Lets the host go on without answers that are compulsory, and says what that will mean."""
    reading: bool = False
    """Everyone is reading their card."""
    one_by_one: bool = False
    """Eyes are closed, yet everyone has a note of their own. A shared screen wakes them in turn."""
    floor: Floor | None = None

    def is_answered(self, answers: Mapping[str, Answer]) -> bool:
        if self.until is not Until.ALL:
            return self.until is Until.FIRST and bool(answers)
        agreed: dict[str, Answer] = {}
        for question in (each for each in self.questions if not each.optional):
            if (answer := answers.get(question.id)) is None:
                return False
            if question.manner is Manner.TOGETHER and agreed.setdefault(question.name, answer) != answer:
                return False
        return True

    def without(self, seat: Seat) -> "Ask":
        """The same ask, for a table that one player has left."""
        questions = [question.without(seat) for question in self.questions if question.seat != seat]
        if self.secret and self.until is Until.ALL and self.seconds:
            # Waiting for a tap would now show whether it was the leaver's.
            seconds = min(self.seconds, FIXED_STEP_SECONDS)
            return replace(self, questions=questions, until=Until.CLOCK, seconds=seconds, reminder=None)
        if not self.tally:
            return replace(self, questions=questions, floor=self.floor and self.floor.without(seat))
        voted = len(questions) < len(self.questions)
        return replace(self, questions=questions, tally=self.tally.without(seat, voted))


@dataclass(frozen=True)
class Reply:
    """How an ask ended: with answers (perhaps not all), spoken counts, a player leaving, or a way out."""

    answers: Mapping[str, Answer] = field(default_factory=dict)
    counts: Counts | None = None
    left: Seat | None = None
    way_out: WayOut | None = None
    uncounted: bool = False
    """The table gave only the result. `counts` then gives every vote to the chosen player, if any."""
    accusation: Accusation | None = None
    """It was made on the ask's floor, and seconded."""

    def to(self, question: Question) -> Answer | None:
        return self.answers.get(question.id)

    def ballots(self, ask: Ask) -> dict[Seat, Choice]:
        """Each voter's choice, in seat order. Whoever abstained or did not answer is left out."""
        answers = {question.seat: self.to(question) or Answer() for question in ask.questions}
        return {seat: chosen[0] for seat, answer in answers.items() for chosen in answer.values() if chosen}


@dataclass(frozen=True)
class Outcome:
    winner: str
    winners: Sequence[Seat]
    headline: Line
    void: bool = False
    """It counts as nobody's win and nobody's loss."""


class GameOver(Exception):
    """Raised wherever a game is decided, however deep in its script."""

    def __init__(self, outcome: Outcome) -> None:
        self.outcome = outcome


Cue: TypeAlias = Say | Card | Tell | Board
Step: TypeAlias = Cue | Draw | Ask

T = TypeVar("T")
Drawn = TypeVar("Drawn", bound=int | str)
Script: TypeAlias = Generator[Step, Any, T]


def say(key: str, /, **gaps: Text) -> Say:
    return Say(Line(key, **gaps))


def put(ask: Ask, take_out: Callable[[Seat], Script[None]]) -> Script[Reply]:
    """Put an ask, and put it again without anyone who leaves."""
    reply: Reply = yield ask
    while reply.left is not None:
        yield from take_out(reply.left)
        ask = ask.without(reply.left)
        reply = yield ask
    return reply


def draw(key: str, among: Sequence[Drawn], count: int = 1) -> Script[list[Drawn]]:
    drawn: list[Drawn] = yield Draw(key, among, count)
    return drawn


def draw_one(key: str, among: Sequence[Drawn]) -> Script[Drawn]:
    return (yield from draw(key, among))[0]


def or_drawn(key: str, question: Question, answer: Answer | None) -> Script[Answer]:
    """An unanswered choice is a pass, or is drawn if it is compulsory."""
    if answer is None:
        answer = Answer()
        for pick in question.picks:
            answer[pick.name] = tuple((yield from draw(key, pick.choices, pick.least))) if pick.least else ()
    return answer
