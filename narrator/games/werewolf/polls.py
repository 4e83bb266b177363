"""One round of voting, by phone or by pointing."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from narrator import ballot
from narrator.board import Grid
from narrator.games.werewolf.player import Player, seats
from narrator.games.werewolf.village import Village
from narrator.questions import Manner, Pick, Question
from narrator.script import Ask, Script, say
from narrator.words import Line, Seat

DEFENCE_SECONDS = 15


@dataclass(frozen=True)
class Poll:
    """`name` is its ask in records; its lines are under `[topic]`."""

    name: str
    topic: str
    voters: Sequence[Player]
    candidates: Sequence[Player]
    may_vote_for: Callable[[Player, Player], bool] = lambda voter, candidate: True
    head_start: Counter[Seat] = field(default_factory=Counter)
    needs_a_vote: bool = False

    def line(self, key: str) -> Line:
        return Line(f"{self.topic}.{key}", players=seats(self.candidates))


def hold(village: Village, poll: Poll) -> Script[list[Player]]:
    """Who got the most votes: nobody, one player, or a tie."""
    ask = _ask(village, poll)
    reply = yield from village.ask(ask)
    ballots = {voter: choice for voter, choice in reply.ballots(ask).items() if isinstance(choice, Seat)}
    if reply.counts is None:
        counts = ballot.count(ballots, double=village.sheriff.seat if village.sheriff else None)
    else:
        counts = ballot.by_seat(reply.counts)
    totals = {seat: n for seat, n in (counts + poll.head_start).most_common() if village.players[seat].alive}
    village.last_vote = _result(poll, totals, ballots)
    yield village.board()
    if totals:
        read_out = [Line("poll.count", player=seat, count=count) for seat, count in totals.items()]
        village.remember(Line(f"{poll.topic}.recap", counts=read_out))
        if reply.counts is None:  # spoken counts have been read back already
            yield say("poll.counts", counts=read_out)
    return [village.players[seat] for seat in ballot.leaders(totals)]


def hear_out(village: Village, tied: Sequence[Player], topic: str) -> Script[None]:
    """Tied players have their say before a run-off."""
    prompt = Line(f"{topic}.tied", players=seats(tied))
    seconds = min(60, DEFENCE_SECONDS * len(tied))
    finished = [
        Question("defence", player.seat, Line("poll.your_say"), button=Line("button.finished"))
        for player in tied
    ]
    listen = Line("poll.listen", players=seats(tied))
    ask = Ask(village.key("defence"), finished, prompt, seconds=seconds, meanwhile=listen, skippable=True)
    yield from village.ask(ask)


def _ask(village: Village, poll: Poll) -> Ask:
    def ballot_for(voter: Player) -> Question:
        choices = seats(candidate for candidate in poll.candidates if poll.may_vote_for(voter, candidate))
        pick = Pick(choices, least=0, name="votes")
        return Question(poll.name, voter.seat, poll.line("ask"), [pick], Manner.BALLOT, Line("button.vote"))

    def verdict(counts: ballot.Counts) -> Line:
        leaders = ballot.leaders(ballot.by_seat(counts) + poll.head_start)
        return Line(("poll.no_votes", "poll.leader", "poll.tie")[min(len(leaders), 2)], players=leaders)

    double = village.sheriff.seat if village.sheriff and village.sheriff in poll.voters else None
    call = Line("poll.point_with_sheriff", sheriff=double) if double else Line("poll.point")
    votes = len(poll.voters) + bool(double)
    return Ask(
        village.key(poll.name),
        [ballot_for(voter) for voter in poll.voters],
        poll.line("runoff" if poll.name == "runoff" else "call"),
        tally=ballot.Tally(seats(poll.candidates), votes, call, verdict, poll.needs_a_vote, double),
        decision=poll.line("decision"),
    )


def _result(poll: Poll, totals: dict[Seat, int], ballots: dict[Seat, Seat]) -> Grid | None:
    head = [Line("poll.head.player"), Line("poll.head.votes"), Line("poll.head.voters")]
    rows = [
        (seat, count, [voter for voter, choice in ballots.items() if choice == seat])
        for seat, count in totals.items()
    ]
    columns = 3 if ballots else 2
    return Grid(poll.line("title"), head[:columns], [row[:columns] for row in rows]) if rows else None
