"""How a bot plays: from its own card, and what the whole table has seen."""

import random
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from narrator.games.resistance.campaign import MOST_REJECTIONS, Campaign
from narrator.games.resistance.decks import SPY_COUNT
from narrator.games.resistance.roles import Role, Side, seen_by
from narrator.questions import Answer, Question
from narrator.words import Seat

GOOD_ENOUGH = 0.5
"""A loyal bot approves a team that is this likely to be clean, against the best that it could pick."""
BLUFFS = 0.5
"""How often a bot that knows the spies acts as if it did not."""
UNLIKELY = 0.5
"""The odds of a spy acting against the spies' interest."""


def advise(question: Question, campaign: Campaign, roles: Sequence[Role], rng: random.Random) -> Answer:
    seat, [pick] = question.seat, question.picks
    role, seen = roles[seat], seen_by(seat, roles)
    sides = {seat: role.side} | {other: Side.SPIES for other in seen if role is not Role.PERCIVAL}
    sides |= {visit.target: roles[visit.target].side for visit in campaign.visits if visit.holder == seat}
    bot = Bot(seat, sides, campaign, rng)
    choices = [choice for choice in pick.choices if isinstance(choice, Seat)]
    match question.name:
        case "team":
            return Answer(targets=tuple(bot.team()))
        case "approve":
            return Answer(votes=(bot.approves(),))
        case "mission":
            return Answer(cards=(not bot.sabotages(),))
        case "assassin":
            return Answer(targets=(bot.likeliest_merlin(choices),))
        case _:
            return Answer(targets=(rng.choice([each for each in choices if each not in sides] or choices),))


@dataclass
class Bot:
    seat: Seat
    sides: dict[Seat, Side]
    """Those that it knows, its own among them."""
    campaign: Campaign
    rng: random.Random

    @cached_property
    def spies(self) -> set[Seat]:
        return {seat for seat, side in self.sides.items() if side is Side.SPIES}

    @cached_property
    def rings(self) -> dict[frozenset[Seat], float]:
        """Every set of spies that fits what it knows, and how well each explains the game so far."""
        campaign = self.campaign
        unknown = [seat for seat in campaign.seats if seat not in self.sides]
        missing = SPY_COUNT[len(campaign.seats)] - len(self.spies)
        sent = [proposal for proposal in campaign.proposals if proposal.vote.approves]
        rings = {frozenset(self.spies.union(guess)): 1.0 for guess in combinations(unknown, missing)}
        for ring in rings:
            for mission in campaign.missions:
                aboard = len(ring.intersection(mission.team))
                rings[ring] *= (aboard >= mission.fails) * (UNLIKELY if aboard and not mission.fails else 1)
            for proposal in sent:
                suits_spies = not ring.isdisjoint(proposal.team)
                rings[ring] *= UNLIKELY ** len(ring.intersection(proposal.vote.voters(not suits_spies)))
        return rings

    @property
    def is_spy(self) -> bool:
        return self.seat in self.spies

    def team(self) -> list[Seat]:
        """Itself, and those it has least reason to suspect."""
        others = self.campaign.others([self.seat])
        self.rng.shuffle(others)
        others.sort(key=lambda other: sum(odds for ring, odds in self.rings.items() if other in ring))
        return [self.seat, *others][: self.campaign.team_size]

    def approves(self) -> bool:
        campaign = self.campaign
        if campaign.rejections == MOST_REJECTIONS - 1 or campaign.leader == self.seat:
            return True
        if self.spies and self.rng.random() < BLUFFS:
            return self.rng.random() < 0.5
        if self.is_spy:
            return not self.spies.isdisjoint(campaign.team)
        return self._safety(campaign.team) >= GOOD_ENOUGH * self._safety(self.team())

    def sabotages(self) -> bool:
        """Two fails would show too much, so the first spies on the team do the work."""
        campaign = self.campaign
        if not self.is_spy or (campaign.number == 1 and self.rng.random() < 0.5):
            return False
        aboard = sorted(self.spies.intersection(campaign.team))
        return self.seat in aboard[: campaign.fails_needed(campaign.number)]

    def likeliest_merlin(self, targets: Sequence[Seat]) -> Seat:
        """Whoever most often voted as if they could see the spies."""

        def insight(seat: Seat) -> int:
            return sum(
                proposal.vote.ballots.get(seat) == self.spies.isdisjoint(proposal.team)
                for proposal in self.campaign.proposals
            )

        suspects = [seat for seat in targets if seat not in self.spies]
        return max(self.rng.sample(suspects, len(suspects)), key=insight)

    def _safety(self, team: Collection[Seat]) -> float:
        """The odds that this team cannot fail."""
        needed = self.campaign.fails_needed(self.campaign.number)
        return sum(odds for ring, odds in self.rings.items() if len(ring.intersection(team)) < needed)
