"""The laptop as dealer: it knows every card, and tells each phone its share."""

from collections.abc import Collection, Sequence

from narrator import scenes
from narrator.games.resistance import faces
from narrator.games.resistance.asking import CalledOff, ask
from narrator.games.resistance.campaign import Campaign, Vote
from narrator.games.resistance.dealer import Dealer, Truth
from narrator.games.resistance.roles import SPIES, Role, Side, seen_by
from narrator.questions import Answer
from narrator.script import Ask, Card, Script, Tell, draw_one
from narrator.words import Line, Seat


class OpenDealer(Dealer):
    def __init__(self, campaign: Campaign, roles: Sequence[Role]) -> None:
        self.campaign = campaign
        self.roles = roles
        self.saboteurs: list[list[Seat]] = []

    def deal(self) -> Script[None]:
        campaign = self.campaign
        for seat, role in zip(campaign.seats, self.roles, strict=True):
            seen = seen_by(seat, self.roles)
            notes = faces.notes(role, campaign.deck, role.line("sees" if seen else "blind", players=seen))
            yield Card(seat, role.line("name"), faces.text(role, campaign.deck), notes)
        yield from scenes.look_at_cards(lambda asked: ask(campaign, asked), lambda: campaign.present)

    def choose(self, choice: Ask, needs: Collection[Seat]) -> Script[list[Seat]]:
        reply = yield from ask(self.campaign, choice, needs)
        return (reply.to(choice.questions[0]) or Answer()).seats()

    def vote(self, ballots: Ask) -> Script[Vote]:
        reply = yield from ask(self.campaign, ballots, needs=self.campaign.team)
        if reply.counts is not None:
            return Vote.by_hands(reply.counts, len(self.campaign.present))
        return Vote.by_ballot({seat: choice is True for seat, choice in reply.ballots(ballots).items()})

    def count_fails(self, cards: Ask) -> Script[int]:
        campaign = self.campaign
        tapped = (yield from ask(campaign, cards, needs=campaign.team)).ballots(cards)
        if len(tapped) < len(campaign.team):
            raise CalledOff
        failed = [seat for seat in tapped if not tapped[seat] and self.roles[seat].side is Side.SPIES]
        for seat in tapped:
            yield Tell(
                seat, Line("card.failed" if seat in failed else "card.succeeded", number=campaign.number)
            )
        self.saboteurs.append(failed)
        return len(failed)

    def show_side(self, target: Seat, to: Seat) -> Script[None]:
        yield Tell(to, Line(f"lady.shows.{self.roles[target].side}", player=target))

    def find_assassin(self) -> Script[Seat | None]:
        for role in SPIES:
            if equals := [seat for seat in self.campaign.present if self.roles[seat] is role]:
                return (yield from draw_one("assassin", equals))
        return None

    def unmask(self) -> Script[Truth]:
        yield from ()
        return Truth(self.roles, self.saboteurs)
