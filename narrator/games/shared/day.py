"""The day: a discussion, a vote, a run-off after a tie, and last words."""

from abc import ABC, abstractmethod
from typing import Generic

from narrator.games.shared.community import Community, P, seats
from narrator.games.shared.talk import Talk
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

    def discuss(self) -> Script[None]:
        yield from Talk(self.community).hold()

    def vote(self) -> Script[None]:
        leaders = yield from self.community.hold(self.poll("vote", self.community.living))
        yield from self.break_tie(leaders) if len(leaders) > 1 else self.decide(leaders)

    def poll(self, name: str, candidates: list[P]) -> Poll:
        return Poll(name, "vote", seats(self.community.living), seats(candidates), rule=RULES[self.verdict])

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
        if self.community.options[LAST_WORDS.name]:
            yield from self.community.ask(last_words(self.community.key("last_words"), player.seat))
        if player.alive:  # or they went home in mid-speech
            yield from self.put_out(player)

    @abstractmethod
    def put_out(self, player: P) -> Script[None]: ...
