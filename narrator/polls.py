"""A vote on players, by phone or by pointing."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field

from narrator import ballot
from narrator.board import Grid
from narrator.questions import Manner, Pick, Question, acknowledgements
from narrator.script import Ask, Reply, Say, say
from narrator.words import Line, Seat, sentences

DEFENCE_SECONDS = 15
LONGEST_DEFENCE = 60


class Counted(list[Line]):
    """A vote in full. A timeline draws it as a chart, from each line's player, count and voters."""


@dataclass(frozen=True)
class Result:
    totals: Mapping[Seat, int]
    """From the most votes to the fewest."""
    voters: Mapping[Seat, Sequence[Seat]]
    """Who voted for each, where that is known."""
    panel: Grid | None
    announcement: Sequence[Say]
    uncounted: bool = False
    """Only who won is known, so the totals are not to be told."""

    @property
    def leaders(self) -> list[Seat]:
        """Nobody, one player, or a tie."""
        return ballot.leaders(self.totals)

    def in_full(self) -> list[Line]:
        return in_full(self.totals, self.voters)

    def summary(self, title: Line) -> Line:
        """For anyone who asks how it went."""
        if self.uncounted:
            return Line("poll.uncounted", title=title, player=self.leaders)
        counts = Line("poll.summary", title=title, counts=in_words(self.totals) or Line("poll.none"))
        return sentences([counts, Line("poll.tie", players=self.leaders)]) if self.leaders[1:] else counts


@dataclass(frozen=True)
class Poll:
    """`name` is its ask in records.

    The game's lines under `[topic]` are: title, call, ask, tied, runoff and decision.
    """

    name: str
    topic: str
    voters: Sequence[Seat]
    candidates: Sequence[Seat]
    may_vote_for: Callable[[Seat, Seat], bool] = lambda voter, candidate: voter != candidate
    double: Seat | None = None
    head_start: Counter[Seat] = field(default_factory=Counter)
    needs_a_vote: bool = False

    def ask(self, key: str) -> Ask:
        double = self.double if self.double in self.voters else None
        call = Line("poll.point_with_double", double=double) if double else Line("poll.point")
        votes = len(self.voters) + bool(double)
        tally = ballot.Tally(
            self.candidates, votes, call, self._verdict, self.needs_a_vote, double, self.head_start
        )
        return Ask(
            key,
            [self._ballot(voter) for voter in self.voters],
            self._line("runoff" if self.name == "runoff" else "call"),
            tally=tally,
            decision=self._line("decision"),
        )

    def result(self, ask: Ask, reply: Reply, living: Collection[Seat]) -> Result:
        ballots = {voter: choice for voter, choice in reply.ballots(ask).items() if isinstance(choice, Seat)}
        counts = ballot.count(ballots, self.double) if reply.counts is None else ballot.by_seat(reply.counts)
        totals = {seat: count for seat, count in (counts + self.head_start).most_common() if seat in living}
        if not totals:
            return Result({}, {}, None, [])
        if reply.uncounted:
            return Result(totals, {}, None, [], uncounted=True)
        head = [Line("poll.head.player"), Line("poll.head.votes"), Line("poll.head.voters")]
        voters = {seat: [voter for voter in ballots if ballots[voter] == seat] for seat in totals}
        extra = {seat: [Line("poll.extra", count=count)] for seat, count in self.head_start.items()}
        rows = [(seat, count, [*voters[seat], *extra.get(seat, ())]) for seat, count in totals.items()]
        columns = 3 if ballots else 2
        panel = Grid(self._line("title"), head[:columns], [row[:columns] for row in rows])
        announcement = say("poll.in_all" if extra else "poll.counts", counts=in_words(totals))
        read_back_already = reply.counts is not None
        return Result(totals, voters, panel, [] if read_back_already else [announcement])

    def _line(self, key: str) -> Line:
        return Line(f"{self.topic}.{key}", players=self.candidates)

    def _ballot(self, voter: Seat) -> Question:
        pick = Pick(
            [each for each in self.candidates if self.may_vote_for(voter, each)], least=0, name="votes"
        )
        return Question(self.name, voter, self._line("ask"), [pick], Manner.BALLOT, Line("button.vote"))

    def _verdict(self, counts: ballot.Counts) -> Line:
        totals = ballot.by_seat(counts) + self.head_start
        leaders = ballot.leaders(totals)
        verdict = Line(("poll.no_votes", "poll.leader", "poll.tie")[min(len(leaders), 2)], players=leaders)
        in_all = Line("poll.in_all", counts=in_words(dict(totals.most_common())))
        return Line("poll.summed_up", in_all=in_all, verdict=verdict) if self.head_start else verdict


def in_full(totals: Mapping[Seat, int], voters: Mapping[Seat, Sequence[Seat]]) -> Counted:
    """Counts for the timeline at the end."""
    return Counted(
        Line("poll.count_from", player=seat, count=count, voters=voters[seat])
        if voters.get(seat)
        else Line("poll.count", player=seat, count=count)
        for seat, count in totals.items()
    )


def in_words(totals: Mapping[Seat, int]) -> list[Line]:
    """Counts to read out. A long tail of single votes is left to the screen."""
    named = {seat: count for seat, count in totals.items() if count > 1 or len(totals) <= 3}
    rest = [Line("poll.the_rest", count=len(totals) - len(named))] if len(named) < len(totals) else []
    return [Line("poll.count", player=seat, count=count) for seat, count in named.items()] + rest


def defence(key: str, tied: Sequence[Seat], topic: str) -> Ask:
    """Tied players have their say before a run-off."""
    return Ask(
        key,
        acknowledgements("defence", tied, Line("poll.your_say"), Line("button.finished")),
        Line(f"{topic}.tied", players=tied),
        seconds=min(LONGEST_DEFENCE, DEFENCE_SECONDS * len(tied)),
        meanwhile=Line("poll.listen", players=tied),
        skippable=True,
    )
