"""The day: a discussion, a vote with its run-off or else trials, and last words."""

from abc import ABC, abstractmethod
from typing import Generic

from narrator.games.shared.community import Community, P, seats
from narrator.games.shared.talk import Talk
from narrator.games.shared.trial import Court, Finding
from narrator.games.shared.verdicts import RULES, VERDICT
from narrator.polls import Poll, defence
from narrator.scenes import LAST_WORDS, last_words
from narrator.script import Script, say


class Day(ABC, Generic[P]):
    """A game says what becomes of the condemned. Its own rules, or another kind of day, replace a step."""

    def __init__(self, community: Community[P], verdict: str | None = None) -> None:
        """A `verdict` overrules the house's."""
        self.community = community
        self.verdict = verdict or community.options[VERDICT.name]
        self._talks_in_court = False

    @property
    def voters(self) -> list[P]:
        return self.community.living

    def discuss(self) -> Script[None]:
        talk = Talk(self.community)
        self._talks_in_court = self.verdict == "trial" and talk.kind != "round" and bool(self.voters)
        if not self._talks_in_court:
            yield from talk.hold()

    def vote(self) -> Script[None]:
        yield from self.hold_trials() if self.verdict == "trial" else self.hold_vote()

    def hold_trials(self) -> Script[None]:
        community = self.community
        court = Court(community, self.poll("trial", community.living), has_talked=not self._talks_in_court)
        while case := (yield from court.await_accusation()):
            finding = yield from court.hear(case)
            if finding is Finding.GUILTY:
                yield from self.condemn(community.players[case.against])
                return
            if finding is Finding.SPLIT and self.lays_blame():
                return
        yield say("trial.adjourned" if court.has_opened else "trial.no_quorum")

    def lays_blame(self) -> bool:
        """Whether a tie costs someone else their place, which ends the day."""
        return False

    def hold_vote(self) -> Script[None]:
        leaders = yield from self.community.hold(self.poll("vote", self.community.living))
        yield from self.break_tie(leaders) if len(leaders) > 1 else self.decide(leaders)

    def poll(self, name: str, candidates: list[P]) -> Poll:
        return Poll(name, "vote", seats(self.voters), seats(candidates), rule=RULES[self.verdict])

    def break_tie(self, tied: list[P]) -> Script[None]:
        speakers = seats(each for each in tied if each.alive)
        yield from self.community.ask(defence(self.community.key("defence"), speakers, "vote"))
        yield from self.run_off([each for each in tied if each.alive])

    def run_off(self, tied: list[P]) -> Script[None]:
        leaders = yield from self.community.hold(self.poll("runoff", tied))
        yield from self.decide(leaders)

    def decide(self, leaders: list[P]) -> Script[None]:
        if len(leaders) == 1:
            yield from self.condemn(leaders[0])
        elif leaders:
            yield say("vote.tied_again")
        else:
            yield say("vote.nobody" if self.verdict == "plurality" else "verdict.spared")

    def condemn(self, player: P) -> Script[None]:
        yield from self.community.remarks.on_verdict(player.seat)
        if self.community.options[LAST_WORDS.name]:
            yield from self.community.ask(last_words(self.community.key("last_words"), player.seat))
        if player.alive:  # or they went home in mid-speech
            yield from self.put_out(player)

    @abstractmethod
    def put_out(self, player: P) -> Script[None]: ...
