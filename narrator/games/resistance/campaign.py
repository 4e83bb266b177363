"""Everything that the table knows of one game. No role is kept here."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from narrator.ballot import Counts
from narrator.game import Deck, Options
from narrator.games.resistance.roles import Side
from narrator.words import Line, Seat

TEAM_SIZES = {
    5: (2, 3, 2, 3, 3),
    6: (2, 3, 4, 3, 4),
    7: (2, 3, 3, 4, 4),
    8: (3, 4, 4, 5, 5),
    9: (3, 4, 4, 5, 5),
    10: (3, 4, 4, 5, 5),
}
MISSIONS_TO_WIN = 3
MOST_REJECTIONS = 5


@dataclass(frozen=True)
class Vote:
    ayes: int
    noes: int
    ballots: Mapping[Seat, bool]
    """Empty after a show of hands. Whoever the host did not wait for is left out."""

    @classmethod
    def by_ballot(cls, ballots: Mapping[Seat, bool]) -> "Vote":
        return cls(sum(ballots.values()), len(ballots) - sum(ballots.values()), ballots)

    @classmethod
    def by_hands(cls, counts: Counts, voters: int) -> "Vote":
        return cls(counts.get(True, 0), voters - counts.get(True, 0), {})

    @property
    def was_by_hands(self) -> bool:
        return len(self.ballots) < self.ayes + self.noes

    @property
    def approves(self) -> bool:
        return self.ayes > self.noes

    def voters(self, approving: bool) -> list[Seat]:
        return [seat for seat, ballot in self.ballots.items() if ballot is approving]

    def in_words(self) -> list[Line]:
        """The verdict, and then the losers if they are known: to name them is to name everyone."""
        if self.approves:
            key = "approved" if self.noes else "all_approve"
        else:
            key = "tied" if self.ayes == self.noes else "rejected" if self.ayes else "all_reject"
        lines = [Line(f"approve.{key}", ayes=self.ayes, noes=self.noes)]
        if losers := self.voters(approving=not self.approves):
            lines.append(Line("approve.against" if self.approves else "approve.in_favour", players=losers))
        return lines


@dataclass(frozen=True)
class Proposal:
    mission: int
    leader: Seat
    team: Sequence[Seat]
    vote: Vote


@dataclass(frozen=True)
class Mission:
    number: int
    team: Sequence[Seat]
    fails: int
    succeeded: bool


@dataclass(frozen=True)
class Visit:
    """After this mission, the Lady of the Lake showed one player's side to another."""

    mission: int
    holder: Seat
    target: Seat


@dataclass(frozen=True)
class Ending:
    winner: Side | None
    headline: Line


class Campaign:
    def __init__(self, seats: Sequence[Seat], deck: Deck, options: Options) -> None:
        self.seats = seats
        self.deck = deck
        self.options = options
        self.team_sizes = TEAM_SIZES[len(seats)]
        self.gone: set[Seat] = set()
        self.leader = seats[0]
        self.team: Sequence[Seat] = ()
        """The team that is being voted on, or is out on its mission."""
        self.rejections = 0
        self.proposals: list[Proposal] = []
        self.missions: list[Mission] = []
        self.lady: Seat | None = None
        self.visits: list[Visit] = []
        self.assassin: Seat | None = None
        """Nobody until the shot is due."""
        self.shot: Seat | None = None

    @property
    def present(self) -> list[Seat]:
        return [seat for seat in self.seats if seat not in self.gone]

    @property
    def number(self) -> int:
        """The mission at hand, from 1."""
        return len(self.missions) + 1

    @property
    def team_size(self) -> int:
        return self.team_sizes[self.number - 1]

    @property
    def successes(self) -> int:
        return sum(mission.succeeded for mission in self.missions)

    @property
    def failures(self) -> int:
        return len(self.missions) - self.successes

    @property
    def is_decided(self) -> bool:
        return MISSIONS_TO_WIN in (self.successes, self.failures) or self.rejections == MOST_REJECTIONS

    def can_go_on_with(self, players: Collection[Seat]) -> bool:
        """A team that must take everyone is no choice."""
        return self.is_decided or len(players) > max(self.team_sizes)

    def fails_needed(self, number: int) -> int:
        return 2 if number == 4 and len(self.seats) >= 7 else 1

    def proposed_for(self, number: int) -> list[Proposal]:
        return [proposal for proposal in self.proposals if proposal.mission == number]

    def others(self, excluded: Collection[Seat]) -> list[Seat]:
        return [seat for seat in self.present if seat not in excluded]

    def pass_lead(self) -> None:
        self.leader = next((seat for seat in self.present if seat > self.leader), self.present[0])

    def key(self, name: str) -> str:
        return f"mission{self.number}/{name}{self.rejections + 1}"
