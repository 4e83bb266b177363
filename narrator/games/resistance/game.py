"""A game of The Resistance from the deal to the last reveal."""

import random
from collections import Counter
from pathlib import Path

from narrator import scenes
from narrator.game import STYLE, WORDING, Deal, Deck, Feature, Game, Option, Options, is_gentle
from narrator.games.resistance import advice, decks, recap, rules
from narrator.games.resistance.asking import Abandoned
from narrator.games.resistance.board import board, last_board
from narrator.games.resistance.campaign import Campaign, Ending
from narrator.games.resistance.dealer import Dealer
from narrator.games.resistance.open_dealer import OpenDealer
from narrator.games.resistance.roles import Role, Side
from narrator.games.resistance.sealed.audit import Void
from narrator.games.resistance.sealed.dealer import SealedDealer
from narrator.questions import Answer, Question
from narrator.refusal import Refusal
from narrator.script import Outcome, Say, Script, draw_one, say
from narrator.words import Line, Seat


class Resistance(Game):
    name = "resistance"
    scenery = "citadel"
    players = range(5, 11)
    line_files = tuple(
        Path(__file__).parent / name for name in ("lines.toml", "plot.toml", "sealed/lines.toml")
    )
    cards = decks.MOST
    plain_card = Role.RESISTANCE.value
    house_rules = (
        Option("voting", ("phone", "voice"), without_phones="voice"),
        Option("lady", (False, True)),
        Option("first_leader", ("drawn", "first_seat"), in_records="first_seat"),
        Option("sealed", (False, True)),
        WORDING,
        STYLE,
    )

    def __init__(self, deal: Deal, options: Options) -> None:
        super().__init__(deal, options)
        if options["sealed"]:
            if any(deal.roles):
                raise Refusal("In a sealed game the phones deal, so no seat can be given a role.")
        elif deal.spare:
            raise Refusal("The Resistance has no spare cards.")
        elif not all(deal.roles):
            raise Refusal("Every player needs a role.")
        decks.check(deal.deck, len(self.seats))
        self.roles = [Role(name) for name in deal.roles if name]
        """Empty in a sealed game."""
        self.campaign = Campaign(self.seats, deal.deck, options)
        self.dealer: Dealer = OpenDealer(self.campaign, self.roles)
        if options["sealed"]:
            self.dealer = SealedDealer(self.campaign, self.words(gentle=is_gentle(options)))
            self.relayed = self.dealer.relayed

    def play(self) -> Script[Outcome]:
        try:
            return (yield from self._unmask((yield from self._play_out())))
        except Void as void:
            return (yield from self._call_off(void))

    def _play_out(self) -> Script[Ending]:
        try:
            yield from self._gather()
            return (yield from rules.play(self.campaign, self.dealer, gentle=is_gentle(self.options)))
        except Abandoned:
            return Ending(None, Line("end.abandoned"))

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
        yield from scenes.explain_roles(self, (role for role in Role if role in campaign.deck))
        yield from self.dealer.acquaint()
        yield from scenes.set_the_scene(self.options, campaign.present)

    def _unmask(self, ending: Ending) -> Script[Outcome]:
        truth = yield from self.dealer.unmask()
        sides = {side: [seat for seat in self.seats if truth.roles[seat].side is side] for side in Side}
        yield last_board(self.campaign, truth)
        yield Say(ending.headline, sound="victory" if ending.winner else None, reveals=True)
        yield Say(Line("end.spies_were", spies=sides[Side.SPIES]), reveals=True)
        for seat in self.seats:
            if truth.roles[seat] is Role.MERLIN and seat != self.campaign.shot:
                yield Say(Line("end.merlin_was", player=seat), reveals=True)
        yield from scenes.recap(list(recap.turning_points(self.campaign, truth)))
        if ending.winner is None:
            return Outcome("nobody", [], ending.headline, void=True)
        return Outcome(ending.winner.value, sides[ending.winner], ending.headline)

    def _call_off(self, void: Void) -> Script[Outcome]:
        yield board(self.campaign, phase=Line("phase.end"))
        for seat, fault in void.faults.items():
            yield say(f"sealed.fault.{fault}", player=seat)
        headline = Line("sealed.void", players=list(void.faults))
        yield Say(headline)
        return Outcome("nobody", [], headline, void=True)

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

    def survives_leaving(self, seat: Seat) -> bool:
        return not self.options["sealed"] and self.campaign.can_go_on_with(self.campaign.others([seat]))

    @classmethod
    def needs_voice(cls, options: Options) -> bool:
        return bool(options["sealed"])

    @classmethod
    def suggest_deck(cls, players: int, options: Options) -> Deck:
        return decks.suggest(players)

    @classmethod
    def review(cls, deck: Deck, players: int, options: Options) -> list[Line]:
        decks.check(deck, players)
        if options["sealed"] and options["voting"] == "voice":
            raise Refusal(cls._why_not("voice"))
        if options["sealed"] and options["lady"]:
            raise Refusal(cls._why_not("lady"))
        return decks.warnings(deck)

    @classmethod
    def goal(cls, deck: Deck, options: Options) -> Line:
        return Line("answer.goal.with_merlin" if Role.MERLIN in deck else "answer.goal.plain")

    @classmethod
    def forbids(cls, options: Options, feature: Feature) -> str | None:
        return cls._why_not(feature) if options["sealed"] else None

    @classmethod
    def deal(cls, deck: Deck, players: int, options: Options, rng: random.Random) -> Deal:
        if options["sealed"]:  # every card stays undealt, for the phones to shuffle
            return Deal([""] * players, sorted(Counter(deck).elements()))
        return super().deal(deck, players, options, rng)

    @classmethod
    def _why_not(cls, feature: str) -> str:
        return cls.words().render(Line(f"sealed.forbids.{feature}"))
