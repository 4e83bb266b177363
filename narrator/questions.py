"""What a seat can be asked, and how its answer is checked."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import TypeAlias

from narrator.refusal import Refusal
from narrator.words import Line, Seat, Text

Choice: TypeAlias = Seat | str | bool

LONGEST_PARCEL = 100_000


@dataclass(frozen=True)
class Pick:
    """From `least` to `most` of the choices. `name` is its field in a game record."""

    choices: Sequence[Choice]
    least: int = 1
    most: int = 1
    name: str = "targets"
    label: Line | None = None
    labels: Mapping[Choice, Text] = field(default_factory=dict)
    for_show: bool = False
    """Only there so that one screen looks like another. Records leave it out."""
    hints: Mapping[Choice, Text] = field(default_factory=dict)
    """What the phone says in private once that choice is ticked."""

    @classmethod
    def among(cls, name: str, labels: Mapping[Choice, Text], least: int = 1) -> "Pick":
        """One of several things that are not players."""
        return cls(tuple(labels), least, name=name, labels=labels)

    def check(self, values: Sequence[object], *, draft: bool = False) -> tuple[Choice, ...]:
        chosen = [choice for choice in self.choices if any(same(choice, value) for value in values)]
        if not all(any(same(choice, value) for choice in chosen) for value in values):
            raise Refusal(Line("refuse.not_a_choice"))
        if len(chosen) < len(values):
            raise Refusal(Line("refuse.chosen_twice"))
        if len(chosen) > self.most or (len(chosen) < self.least and not draft):
            key = "refuse.choose_exactly" if self.least == self.most else "refuse.choose_between"
            raise Refusal(Line(key, least=self.least, most=self.most, count=len(chosen)))
        return tuple(chosen)

    def without(self, seat: Seat) -> "Pick":
        choices = [choice for choice in self.choices if not same(choice, seat)]
        return replace(self, choices=choices, least=min(self.least, len(choices)))


def same(one: object, other: object) -> bool:
    """Equality in which `True` is not seat 1."""
    return one == other and isinstance(one, bool) == isinstance(other, bool)


class Manner(Enum):
    """How a question is answered, which also decides its form in a game record."""

    ALONE = auto()
    TOGETHER = auto()
    """Seats with a question of this name see each other's picks, and must agree."""
    BALLOT = auto()
    """One of many votes or cards, given at once."""
    OFFER = auto()
    """A chance that is taken or left; a record mentions it only if taken."""
    ASIDE = auto()
    """Changes nothing in the game, so records leave it out."""
    CLAIM = auto()
    """Whoever it is true of taps their own name. A record gives the deal instead."""


class Answer(dict[str, tuple[Choice, ...]]):
    """What was chosen in each pick of a question."""

    def one(self, name: str = "targets") -> Choice | None:
        return next(iter(self.get(name, ())), None)

    def seats(self, name: str = "targets") -> list[Seat]:
        return [choice for choice in self.get(name, ()) if isinstance(choice, Seat)]

    def seat(self, name: str = "targets") -> Seat | None:
        return next(iter(self.seats(name)), None)


@dataclass(frozen=True)
class Parcel:
    """An answer that the phone works out and seals itself. The table can only relay it."""

    step: object
    """Tells the phone what is wanted, as JSON-ready data."""
    check: Callable[[str], None]
    """Raises `Refusal` for a parcel that cannot be relayed."""

    def open(self, picks: Mapping[str, Sequence[object]]) -> Answer:
        match dict(picks):
            case {"parcel": [str(text)], **rest} if not rest and len(text) <= LONGEST_PARCEL:
                self.check(text)
                return Answer(parcel=(text,))
        raise Refusal(Line("refuse.parcel", most=LONGEST_PARCEL))


@dataclass(frozen=True)
class Question:
    """Something put to one seat. With no picks it is only a button: Ready, or Done."""

    name: str
    seat: Seat
    prompt: Line
    picks: Sequence[Pick] = ()
    manner: Manner = Manner.ALONE
    button: Line | None = None
    hidden: bool = False
    """Even its owner's phone stops showing the choice once it is made."""
    tucked: bool = False
    """Each pick waits behind a button, and exactly one of them is answered."""
    optional: bool = False
    """The table does not wait for it."""
    parcel: Parcel | None = None
    """With one, the picks are only what the phone shows, and the answer is final."""

    @property
    def id(self) -> str:
        return f"{self.name}@{int(self.seat)}"

    @property
    def has_choices(self) -> bool:
        return self.parcel is not None or any(pick.choices for pick in self.picks if not pick.for_show)

    def is_bluffed(self, answer: Answer) -> bool:
        """Whether a button was used that is only there for show. The table takes no notice of that."""
        return self.tucked and any(answer.get(pick.name) for pick in self.picks if pick.for_show)

    def without(self, seat: Seat) -> "Question":
        return replace(self, picks=[pick.without(seat) for pick in self.picks])

    def part_of(self, answer: Answer) -> Answer:
        """What it offers of an answer that was given for several seats at once."""
        return Answer(
            {
                pick.name: tuple(each for each in answer.get(pick.name, ()) if each in pick.choices)
                for pick in self.picks
            }
        )

    def check(self, picks: Mapping[str, Sequence[object]], *, draft: bool = False) -> Answer:
        if self.parcel:
            return self.parcel.open(picks)
        if picks.keys() - {pick.name for pick in self.picks}:
            raise Refusal(Line("refuse.not_asked"))
        answer = Answer({pick.name: pick.check(picks.get(pick.name, ()), draft=draft) for pick in self.picks})
        if self.tucked and not draft and sum(map(bool, answer.values())) != 1:
            raise Refusal(Line("refuse.one_thing"))
        return answer


def with_its_like(question: Question, questions: Iterable[Question]) -> list[Question]:
    """Those of `questions` that one screen can put as one with `question`: a pack's, or a roll call's."""
    if question.manner not in (Manner.TOGETHER, Manner.CLAIM):
        return [question]
    return [each for each in questions if each.name == question.name]


def as_one(alike: Sequence[Question]) -> Question:
    """What that screen shows. `Question.part_of` shares its answer out again."""
    if (first := alike[0]).manner is not Manner.CLAIM:
        return first
    return replace(first, picks=[Pick([each.seat for each in alike], least=0, most=len(alike))])


def acknowledgements(name: str, seats: Iterable[Seat], prompt: Line, button: Line) -> list[Question]:
    """The same single button on several phones."""
    return [Question(name, seat, prompt, button=button) for seat in seats]
