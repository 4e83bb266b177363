"""The day: a discussion, a vote, a run-off after a tie, and last words."""

from abc import ABC, abstractmethod
from typing import Generic

from narrator.games.shared.community import Community, P, seats
from narrator.polls import Poll, defence
from narrator.scenes import LAST_WORDS, discussion, discussion_seconds, last_words
from narrator.script import Script, say
from narrator.words import Line


class Day(ABC, Generic[P]):
    """A game says what becomes of the condemned. Its own rules, or another kind of day, replace a step."""

    def __init__(self, community: Community[P]) -> None:
        self.community = community

    def discuss(self) -> Script[None]:
        community, living = self.community, seats(self.community.living)
        seconds = discussion_seconds(community.options, len(living))
        talk = discussion(community.key("talk"), living, Line("day.talk"), seconds)
        dead = seats(each for each in community.players if not each.alive and each not in community.gone_home)
        yield from community.guesses.during(talk, dead, living)

    def vote(self) -> Script[None]:
        leaders = yield from self.community.hold(self.poll("vote", self.community.living))
        yield from self.break_tie(leaders) if len(leaders) > 1 else self.decide(leaders)

    def poll(self, name: str, candidates: list[P]) -> Poll:
        return Poll(name, "vote", seats(self.community.living), seats(candidates))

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
        else:
            yield say("vote.tied_again" if leaders else "vote.nobody")

    def condemn(self, player: P) -> Script[None]:
        if self.community.options[LAST_WORDS.name]:
            yield from self.community.ask(last_words(self.community.key("last_words"), player.seat))
        if player.alive:  # or they went home in mid-speech
            yield from self.put_out(player)

    @abstractmethod
    def put_out(self, player: P) -> Script[None]: ...
