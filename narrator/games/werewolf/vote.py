"""What is Werewolf's own in the day: bans, lovers, the sheriff, and roles that meddle with a vote."""

from collections import Counter
from dataclasses import replace

from narrator.games.shared.day import Day
from narrator.games.werewolf import deaths, sheriff
from narrator.games.werewolf.player import Player, seats
from narrator.games.werewolf.village import Village
from narrator.polls import Poll
from narrator.script import Script, draw_one, say
from narrator.words import Line, Seat


class VillageDay(Day[Player]):
    community: Village

    def __init__(self, village: Village, *, must_decide: bool = False) -> None:
        """With `must_decide`, the most votes always win, and a second tie is drawn."""
        super().__init__(village, "plurality" if must_decide else None)
        self._must_decide = must_decide
        self._head_start: Counter[Seat] = Counter()

    @property
    def voters(self) -> list[Player]:
        return self.community.voters

    def first_vote(self) -> Script[None]:
        village = self.community
        if not village.voters:
            yield say("vote.no_voters")
            return
        self._head_start = sum((role.extra_votes() for role in village.roles.values()), Counter())
        yield from self.vote()
        yield from village.each_role(lambda role: role.after_vote())

    def vote(self) -> Script[None]:
        yield from super().vote()
        yield from deaths.bury(self.community)

    def poll(self, name: str, candidates: list[Player]) -> Poll:
        village = self.community

        def may_condemn(voter: Seat, candidate: Seat) -> bool:
            return voter != candidate and village.players[voter].lover is not village.players[candidate]

        double = village.sheriff.seat if village.sheriff else None
        head_start, self._head_start = self._head_start, Counter()  # it counts once, and not in a run-off
        return replace(
            super().poll(name, candidates),
            may_vote_for=may_condemn,
            double=double,
            head_start=head_start,
        )

    def lays_blame(self) -> bool:
        return any(role.settles_tie() for role in self.community.roles.values())

    def break_tie(self, tied: list[Player]) -> Script[None]:
        if not self.lays_blame():
            chosen = yield from sheriff.break_tie(self.community, tied)
            yield from self.condemn(chosen) if chosen else super().break_tie(tied)

    def decide(self, leaders: list[Player]) -> Script[None]:
        village = self.community
        if len(leaders) > 1 and self._must_decide:
            yield say("vote.drawn")
            unlucky = yield from draw_one(village.key("lot"), seats(leaders))
            village.remember(Line("vote.lot", player=unlucky))
            leaders = [village.players[unlucky]]
        yield from super().decide(leaders)

    def condemn(self, player: Player) -> Script[None]:
        self.community.burying = True  # nobody wins before the verdict is carried out
        return super().condemn(player)

    def put_out(self, player: Player) -> Script[None]:
        yield from player.role.voted_out(player) or ()
