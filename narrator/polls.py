"""A vote on players, by phone or by pointing."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from narrator import ballot
from narrator.board import Grid
from narrator.questions import Choice, Manner, Pick, Question, acknowledgements
from narrator.script import Ask, Reply, Say
from narrator.words import Line, Seat, Text, sentences

Chosen = TypeVar("Chosen", bound=Choice)

DEFENCE_SECONDS = 15
LONGEST_DEFENCE = 60
MOST_READ_OUT = 5
"""Names in one breath. A longer list is left to the screens."""


class Counted(list[Line]):
    """A vote in full. A timeline draws it as a chart, from each line's player, count and voters."""


class Plurality:
    """The most votes win. A subclass is another rule for counting."""

    offers_nobody = False

    def proviso(self, votes: int) -> Line | None:
        """What else it takes, where there are so many votes."""
        return None

    def objection(self, totals: ballot.Counts, votes: int) -> Line | None:
        """Why these totals choose no one, and leave no tie to break."""
        return None


@dataclass(frozen=True)
class Result:
    totals: ballot.Counts
    """From the most votes to the fewest."""
    voters: Mapping[Choice, Sequence[Seat]]
    """Who voted for each, where that is known."""
    panel: Grid | None
    announcement: Sequence[Say]
    uncounted: bool = False
    """Only who won is known, so the totals are not to be told."""
    objection: Line | None = None

    @property
    def leaders(self) -> list[Seat]:
        """Nobody, one player, or a tie."""
        return [] if self.objection else ballot.leaders(ballot.by_seat(self.totals))

    def in_full(self) -> list[Line]:
        return in_full(self.totals, self.voters)

    def summary(self, title: Line) -> Line:
        """For anyone who asks how it went."""
        if self.uncounted:
            return Line("poll.uncounted", title=title, player=self.leaders)
        counts = Line("poll.summary", title=title, counts=in_words(self.totals) or Line("poll.none"))
        upshot = Line("poll.tie", players=in_brief(self.leaders)) if self.leaders[1:] else self.objection
        return sentences([counts, upshot]) if upshot else counts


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
    rule: Plurality = field(default_factory=Plurality)

    @property
    def votes(self) -> int:
        """How many could be cast."""
        return len(self.voters) + (self.double in self.voters)

    def without(self, seat: Seat) -> "Poll":
        return replace(
            self,
            voters=[each for each in self.voters if each != seat],
            candidates=[each for each in self.candidates if each != seat],
            head_start=Counter({each: count for each, count in self.head_start.items() if each != seat}),
        )

    def ask(self, key: str) -> Ask:
        double = self.double if self.double in self.voters else None
        prompt = [self._line("runoff" if self.name == "runoff" else "call")]
        call = [Line("poll.point_with_double", double=double) if double else Line("poll.point")]
        if proviso := self.rule.proviso(self.votes):
            prompt.append(proviso)
        if self.rule.offers_nobody:
            prompt.append(Line("verdict.or_nobody"))
            call.insert(0, Line("verdict.point_at_nobody"))
        tally = ballot.Tally(
            [*self.candidates, *self._nobody],
            self.votes,
            sentences(call),
            self._verdict,
            self.needs_a_vote,
            double,
            self.head_start,
            proviso,
        )
        ballots = [self._ballot(voter) for voter in self.voters]
        return Ask(key, ballots, sentences(prompt), tally=tally, decision=self._line("decision"))

    def result(self, ask: Ask, reply: Reply, living: Collection[Seat]) -> Result:
        ballots = reply.ballots(ask)
        counts = self._totals(ballot.count(ballots, self.double) if reply.counts is None else reply.counts)
        totals = {each: count for each, count in counts.items() if each in living or each == ballot.NOBODY}
        if not totals:
            return Result({}, {}, None, [])
        if reply.uncounted:
            return Result(totals, {}, None, [], uncounted=True)
        head = [Line("poll.head.player"), Line("poll.head.votes"), Line("poll.head.voters")]
        voters = {each: [voter for voter in ballots if ballots[voter] == each] for each in totals}
        extra: dict[Choice, list[Line]] = {
            seat: [Line("poll.extra", count=count)] for seat, count in self.head_start.items()
        }
        rows = [
            (ballot.label(each), count, [*voters[each], *extra.get(each, ())])
            for each, count in totals.items()
        ]
        columns = 3 if ballots else 2
        panel = Grid(self._line("title"), head[:columns], [row[:columns] for row in rows])
        objection = self.rule.objection(totals, self.votes)
        told = [Line("poll.in_all" if extra else "poll.counts", counts=in_words(totals)), objection]
        read_back_already = reply.counts is not None
        announcement = [] if read_back_already else [Say(line) for line in told if line]
        return Result(totals, voters, panel, announcement, objection=objection)

    @property
    def _nobody(self) -> dict[Choice, Text]:
        return {ballot.NOBODY: Line("poll.spare_all")} if self.rule.offers_nobody else {}

    def _line(self, key: str) -> Line:
        return Line(f"{self.topic}.{key}", players=in_brief(self.candidates))

    def _ballot(self, voter: Seat) -> Question:
        players = [each for each in self.candidates if self.may_vote_for(voter, each)]
        pick = Pick([*self._nobody, *players], least=0, name="votes", labels=self._nobody)
        return Question(self.name, voter, self._line("ask"), [pick], Manner.BALLOT, Line("button.vote"))

    def _totals(self, counts: ballot.Counts) -> ballot.Counts:
        return dict((Counter(counts) + self.head_start).most_common())

    def _verdict(self, counts: ballot.Counts) -> Line:
        totals = self._totals(counts)
        leaders = ballot.leaders(ballot.by_seat(totals))
        key = ("poll.no_votes", "poll.leader", "poll.tie")[min(len(leaders), 2)]
        verdict = self.rule.objection(totals, self.votes) or Line(key, players=in_brief(leaders))
        in_all = Line("poll.in_all", counts=in_words(totals))
        return Line("poll.summed_up", in_all=in_all, verdict=verdict) if self.head_start else verdict


def in_full(totals: Mapping[Chosen, int], voters: Mapping[Chosen, Sequence[Seat]]) -> Counted:
    """Counts for the timeline at the end."""
    return Counted(
        Line("poll.count_from", player=ballot.label(each), count=count, voters=voters[each])
        if voters.get(each)
        else Line("poll.count", player=ballot.label(each), count=count)
        for each, count in totals.items()
    )


def in_words(totals: Mapping[Chosen, int]) -> list[Line]:
    """Counts to read out, the highest first. A long tail is left to the screen."""
    ranked = Counter(totals).most_common()
    named = [(each, count) for each, count in ranked if count > 1 or len(totals) <= 3]
    if len(named) > MOST_READ_OUT:
        # Of those who are level, all are named or none.
        named = [(each, count) for each, count in named if count > named[MOST_READ_OUT - 1][1]]
    lines = [Line("poll.said", player=ballot.label(each), count=count) for each, count in named]
    rest = [count for _, count in ranked[len(named) :]]
    if not rest:
        return lines
    if len(rest) == 1 and len(named) < MOST_READ_OUT:
        return [*lines, Line("poll.said", player=ballot.label(ranked[-1][0]), count=rest[0])]
    if named and rest[0] == 1 < len(rest):
        return [*lines, Line("poll.the_rest", count=len(rest))]
    if named:
        return [*lines, Line("poll.scattered", count=sum(rest), players=len(rest))]
    level = rest.count(rest[0])
    others = [Line("poll.scattered", count=sum(rest[level:]), players=len(rest) - level)]
    return [Line("poll.level", count=rest[0], players=level), *(others if rest[level:] else [])]


def in_brief(players: Sequence[Seat]) -> Text:
    """Their names, or of a crowd only their number."""
    return players if len(players) <= MOST_READ_OUT else Line("poll.crowd", count=len(players))


def defence(key: str, tied: Sequence[Seat], topic: str) -> Ask:
    """Tied players have their say before a run-off."""
    return Ask(
        key,
        acknowledgements("defence", tied, Line("poll.your_say"), Line("button.finished")),
        Line(f"{topic}.tied", players=in_brief(tied)),
        seconds=min(LONGEST_DEFENCE, DEFENCE_SECONDS * len(tied)),
        meanwhile=Line("poll.listen", players=in_brief(tied)),
        skippable=True,
    )
