"""The state of one game of Spyfall: its rounds, and the points that they came to."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto

import msgspec

from narrator.game import Options
from narrator.games.spyfall.packs import Pack, named
from narrator.questions import Choice
from narrator.words import Line, Seat, Text


class Ending(StrEnum):
    TIME_UP = auto()
    RIGHT_GUESS = auto()
    WRONG_GUESS = auto()
    INNOCENT_INDICTED = auto()
    SPY_INDICTED = auto()
    CALLED_OFF = auto()
    REDEALT = auto()


SPY_POINTS = {Ending.TIME_UP: 2, Ending.RIGHT_GUESS: 4, Ending.INNOCENT_INDICTED: 4}


@dataclass(frozen=True)
class Accusation:
    accuser: Seat
    accused: Seat


@dataclass
class Round:
    deal: int
    """From 1. A round that is dealt again keeps its `number`, but has draws and a clock of its own."""
    number: int
    pack: Pack
    listed: Sequence[str]
    location: str
    spy: Seat
    jobs: Mapping[Seat, str]
    accusers: set[Seat] = field(default_factory=set)
    """Who has used their one accusation."""
    accusation: Accusation | None = None
    """The one that is being voted on, or that was carried."""
    indicted: Seat | None = None
    guess: str | None = None
    ending: Ending | None = None

    def key(self, name: str) -> str:
        return f"round{self.deal}/{name}"

    @property
    def place(self) -> Text:
        return named(self.pack, self.location)

    @property
    def places(self) -> dict[Choice, Text]:
        return {place: named(self.pack, place) for place in self.listed}

    @property
    def job_titles(self) -> dict[Seat, Text]:
        return {seat: named(self.pack, self.location, job) for seat, job in self.jobs.items()}

    def told(self, section: str) -> Line:
        """How it ended, in that section's words."""
        key, guess = f"{section}.{self.ending}", self.places.get(self.guess or "", "")
        return Line(key, spy=self.spy, location=self.place, guess=guess, indicted=self.indicted or "")


class Earlier(msgspec.Struct):
    """The evening's Spyfall so far."""

    games: int = 0
    places: list[str] = []


class Series:
    def __init__(
        self, seats: Sequence[Seat], host: Seat, pack: Pack, options: Options, earlier: Earlier
    ) -> None:
        self.seats = seats
        self.earlier_games = earlier.games
        self.earlier_places = [place for place in pack if place in earlier.places]
        self.opener = seats[(host + earlier.games) % len(seats)]
        self.pack = pack
        self.options = options
        self.gone: set[Seat] = set()
        self.rounds: list[Round] = []
        self.scores: Counter[Seat] = Counter()
        self.acquittals: Counter[Seat] = Counter()
        self.last_vote: Line | None = None
        self.is_finished = False
        """The host has ended it with the scores so far."""

    @property
    def round(self) -> Round:
        return self.rounds[-1]

    @property
    def played(self) -> list[Round]:
        """The rounds that are over, and count."""
        return [each for each in self.rounds if each.ending not in (None, Ending.REDEALT)]

    @property
    def present(self) -> list[Seat]:
        return [seat for seat in self.seats if seat not in self.gone]

    @property
    def used(self) -> list[str]:
        """The locations played since the pack was last used up, tonight's earlier games included."""
        since = len(self.rounds) - len(self.rounds) % len(self.pack)
        return [*self.earlier_places, *(each.location for each in self.rounds[since:])]

    @property
    def speakers(self) -> list[Seat]:
        """Round the table from whoever asks first: the last spy, or in round 1 the opener."""
        first = self.played[-1].spy if self.played else self.opener
        return sorted(self.present, key=lambda seat: seat < first)

    @property
    def ranking(self) -> dict[int, list[Seat]]:
        """Who is on each score, best first."""
        scores = sorted({self.scores[seat] for seat in self.present}, reverse=True)
        return {score: [seat for seat in self.present if self.scores[seat] == score] for score in scores}

    def others(self, seat: Seat) -> list[Seat]:
        return [other for other in self.present if other != seat]
