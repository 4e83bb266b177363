"""A trial: an accusation that was seconded, a defence, and thumbs for guilty."""

from dataclasses import replace
from enum import StrEnum
from typing import Generic

from narrator import ballot
from narrator.board import Grid
from narrator.floor import Accusation, Floor
from narrator.games.shared.community import Community, P, seats
from narrator.games.shared.talk import Talk
from narrator.polls import Poll
from narrator.questions import Choice, Manner, Pick, Question, acknowledgements
from narrator.script import Ask, Reply, Say, Script
from narrator.words import Line, Seat, Text, sentences

DEFENCE_SECONDS = 30
AFTER_TALK_SECONDS = 90
"""For accusations at a table that has had its discussion."""


class Finding(StrEnum):
    GUILTY = "guilty"
    SPLIT = "split"
    NOT_GUILTY = "not_guilty"


class Court(Generic[P]):
    """One round of accusations, on one clock. The `poll` says who has a vote, and what it weighs."""

    def __init__(self, community: Community[P], poll: Poll, *, has_talked: bool) -> None:
        self.community = community
        self.has_opened = False
        self._poll = poll
        self._talk = Talk(community)
        self._seconds = self._talk.seconds and (AFTER_TALK_SECONDS if has_talked else self._talk.seconds)
        community.docket.rounds += 1
        self._key = community.key(f"accusations{community.docket.rounds}")
        self._prompt = Line("trial.opens")
        if not has_talked:
            self._prompt = sentences([Line("day.talk"), self._prompt])

    @property
    def floor(self) -> Floor:
        living, cases = seats(self.community.living), self.community.docket.cases
        speakers = seats(self.community.speakers)
        accusers = [seat for seat in speakers if all(seat != case.by for case in cases)]
        suspects = [seat for seat in living if all(seat != case.against for case in cases)]
        return Floor(living, accusers, suspects, self._poll.may_vote_for, set(living) - set(speakers))

    def await_accusation(self) -> Script[Accusation | None]:
        """The discussion, until an accusation is seconded or there can be no more."""
        if not (floor := self.floor).is_open:
            return None
        self.has_opened = True
        yield from self.community.begin_talk()
        prompt, self._prompt = self._prompt, Line("trial.talk_on")
        resting = acknowledgements("talk", floor.present, Line("trial.talk"), Line("trial.rest"))
        talk = Ask(
            self._key,
            resting,
            prompt,
            seconds=self._seconds,
            clock=self._key,
            calls_time=True,
            skippable=True,
            decision=Line("trial.accusations"),
            floor=floor,
        )
        return (yield from self._talk.ask(talk)).accusation

    def hear(self, case: Accusation) -> Script[Finding | None]:
        """There is no finding if the accused goes home."""
        community, accused = self.community, self.community.players[case.against]
        community.docket.cases.append(case)
        head = [Line("trial.head.accused"), Line("trial.head.accuser")]
        community.last_vote = Grid(Line("trial.on_trial"), head, [(case.against, case.by)])
        yield community.board()
        for compose in (self._defence, self._vote):
            while (reply := (yield from community.ask_once(ask := compose(case)))).left is not None:
                if not accused.alive:
                    community.last_vote = None
                    yield community.board()
                    return None
        return (yield from self._count(case, ask, reply))

    @property
    def _jury(self) -> Poll:
        accused = self.community.docket.cases[-1].against
        voters = [seat for seat in seats(self.community.living) if seat in self._poll.voters]
        return replace(self._poll, voters=[seat for seat in voters if seat != accused])

    def _defence(self, case: Accusation) -> Ask:
        key = self.community.key(f"defence{case.against + 1}")
        return Ask(
            key,
            acknowledgements("defence", [case.against], Line("trial.your_say"), Line("button.finished")),
            Line("trial.defence", player=case.against, seconds=DEFENCE_SECONDS),
            seconds=DEFENCE_SECONDS,
            clock=key,
            meanwhile=Line("poll.listen", players=[case.against]),
            skippable=True,
        )

    def _vote(self, case: Accusation) -> Ask:
        jury, accused = self._jury, case.against
        double = jury.double if jury.double in jury.voters else None
        extra = {accused: jury.head_start[accused]} if jury.head_start[accused] else {}

        def verdict(counts: ballot.Counts) -> Line:
            return Line(f"trial.{self._finding(accused, counts.get(True, 0))}", player=accused)

        call = Line("trial.thumbs_with_double", double=double) if double else Line("trial.thumbs")
        return Ask(
            self.community.key("trial"),
            [self._ballot(voter, accused) for voter in jury.voters],
            Line("trial.call", player=accused, count=ballot.majority(jury.votes)),
            meanwhile=Line("trial.meanwhile", player=accused),
            tally=ballot.Tally([True], jury.votes, call, verdict, False, double, extra, accused=accused),
            decision=Line("trial.decision"),
        )

    def _ballot(self, voter: Seat, accused: Seat) -> Question:
        labels: dict[Choice, Text] = {True: Line("trial.say_guilty"), False: Line("trial.say_not_guilty")}
        if not self._poll.may_vote_for(voter, accused):
            del labels[True]
        pick, prompt = Pick.among("votes", labels, least=0), Line("trial.ask", player=accused)
        return Question("trial", voter, prompt, [pick], Manner.BALLOT, Line("button.vote"))

    def _finding(self, accused: Seat, thumbs: int) -> Finding:
        against, votes = thumbs + self._poll.head_start[accused], self._jury.votes
        if against >= ballot.majority(votes):
            return Finding.GUILTY
        return Finding.SPLIT if 2 * against == votes > 0 else Finding.NOT_GUILTY

    def _count(self, case: Accusation, ask: Ask, reply: Reply) -> Script[Finding]:
        community, jury, accused = self.community, self._jury, case.against
        ballots = reply.ballots(ask)
        counts = ballot.count(ballots, jury.double) if reply.counts is None else reply.counts
        thumbs, extra = counts.get(True, 0), jury.head_start[accused]
        finding = self._finding(accused, thumbs)
        community.remarks.note_vote({accused: thumbs + extra, ballot.NOBODY: jury.votes - thumbs}, jury)
        condemning = [voter for voter, is_guilty in ballots.items() if is_guilty]
        community.ballots += [(voter, accused) for voter in condemning]

        head = [Line("trial.head.finding"), Line("poll.head.votes"), Line("poll.head.voters")]
        from_the_start = [Line("poll.extra", count=extra)] if extra else []
        rows: list[tuple[Text, ...]] = [
            (Line("trial.say_guilty"), thumbs + extra, [*condemning, *from_the_start]),
            (Line("trial.say_not_guilty"), jury.votes - thumbs, sorted({*jury.voters} - {*condemning})),
        ]
        columns = 3 if reply.counts is None else 2
        title = Line("trial.title", player=accused)
        community.last_vote = Grid(title, head[:columns], [row[:columns] for row in rows])

        count = Line(
            "trial.count_with_extra" if extra else "trial.count", count=thumbs, votes=jury.votes, extra=extra
        )
        result = sentences([count, Line(f"trial.{finding}", player=accused)])
        community.answers["last_vote"] = Line("trial.recap", by=case.by, player=accused, result=result)
        community.remember(community.answers["last_vote"])
        community.digest.note_vote(title, community.last_vote, result)
        yield community.board()
        if reply.counts is None:  # a show of thumbs has been read back already
            yield Say(result)
        return finding
