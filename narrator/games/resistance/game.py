"""A game of The Resistance from the deal to the last reveal."""

import random
from pathlib import Path

from narrator import scenes
from narrator.game import Deal, Deck, Game, Option, Options
from narrator.games.resistance import advice, decks, rules
from narrator.games.resistance.asking import Abandoned
from narrator.games.resistance.board import board, last_board
from narrator.games.resistance.campaign import Campaign, Ending
from narrator.games.resistance.dealer import Dealer
from narrator.games.resistance.open_dealer import OpenDealer
from narrator.games.resistance.roles import PLAIN, Role, Side
from narrator.questions import Answer, Question
from narrator.refusal import Refusal
from narrator.script import Outcome, Say, Script, draw_one, say
from narrator.words import Line


class Resistance(Game):
    name = "resistance"
    players = range(5, 11)
    line_files = (Path(__file__).with_name("lines.toml"),)
    cards = decks.MOST
    house_rules = (
        Option("voting", ("phone", "voice")),
        Option("lady", (False, True)),
        Option("first_leader", ("drawn", "first_seat"), in_records="first_seat"),
    )

    def __init__(self, deal: Deal, options: Options) -> None:
        super().__init__(deal, options)
        if deal.spare:
            raise Refusal("The Resistance has no spare cards.")
        if not all(deal.roles):
            raise Refusal("Every player needs a role.")
        decks.check(deal.deck, len(self.seats))
        self.roles = [Role(name) for name in deal.roles]
        self.campaign = Campaign(self.seats, deal.deck)
        self.dealer: Dealer = OpenDealer(self.campaign, self.roles)

    def play(self) -> Script[Outcome]:
        try:
            yield from self._gather()
            ending = yield from rules.play(self.campaign, self.dealer)
        except Abandoned:
            ending = Ending(None, Line("end.abandoned"))
        return (yield from self._unmask(ending))

    def _gather(self) -> Script[None]:
        campaign = self.campaign
        if self.options["first_leader"] == "drawn":
            campaign.leader = yield from draw_one("first_leader", self.seats)
        if self.options["lady"]:
            campaign.lady = self.seats[campaign.leader - 1]
        yield board(campaign, phase=Line("phase.deal"))
        yield from self.dealer.deal()
        yield from scenes.introduce(self.words())
        yield scenes.read_deck(campaign.deck, self.cards)
        for role in Role:
            if role in campaign.deck and role not in PLAIN:
                yield Say(role.line("brief"), speech="deck")

    def _unmask(self, ending: Ending) -> Script[Outcome]:
        truth = yield from self.dealer.unmask()
        sides = {side: [seat for seat in self.seats if truth.roles[seat].side is side] for side in Side}
        yield last_board(self.campaign, truth)
        yield Say(ending.headline, sound="victory" if ending.winner else None, reveals=True)
        yield say("end.spies_were", spies=sides[Side.SPIES])
        for seat in self.seats:
            if truth.roles[seat] is Role.MERLIN and seat != self.campaign.shot:
                yield say("end.merlin_was", player=seat)
        if ending.winner is None:
            return Outcome("nobody", [], ending.headline)
        return Outcome(ending.winner.value, sides[ending.winner], ending.headline)

    def standing(self) -> dict[str, object]:
        campaign = self.campaign
        return {
            "alive": campaign.present,
            "sheriff": None,
            "missions": [mission.succeeded for mission in campaign.missions],
            "leader": campaign.leader,
            "rejections": campaign.rejections,
            "lady": campaign.lady,
        }

    def advise(self, question: Question, rng: random.Random) -> Answer | None:
        return advice.advise(question, self.campaign, self.roles, rng)

    @classmethod
    def suggest_deck(cls, players: int, options: Options) -> Deck:
        return decks.suggest(players)

    @classmethod
    def review(cls, deck: Deck, players: int, options: Options) -> list[Line]:
        decks.check(deck, players)
        return decks.warnings(deck)
