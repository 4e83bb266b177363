"""The game from the first leader to the last shot. It reads no role; the dealer is asked instead."""

from contextlib import suppress

from narrator.games.resistance import missions
from narrator.games.resistance.asking import CalledOff, ask
from narrator.games.resistance.board import board
from narrator.games.resistance.campaign import MISSIONS_TO_WIN, Campaign, Ending, Visit
from narrator.games.resistance.dealer import Dealer
from narrator.games.resistance.roles import Role, Side
from narrator.questions import Pick, Question, acknowledgements
from narrator.script import Ask, Say, Script, say
from narrator.words import Line, Seat

FIRST_VISIT = 2
"""The Lady of the Lake comes after this mission, and after each later one."""


def play(campaign: Campaign, dealer: Dealer, *, gentle: bool) -> Script[Ending]:
    if campaign.lady:
        yield say("lady.starts", holder=campaign.lady)
    while not campaign.is_decided:
        if campaign.lady and len(campaign.missions) >= FIRST_VISIT:
            with suppress(CalledOff):
                yield from _visit(campaign, dealer, campaign.lady)
        yield from missions.attempt(campaign, dealer)
    if campaign.successes < MISSIONS_TO_WIN:
        how = "sabotage" if campaign.failures == MISSIONS_TO_WIN else "deadlock"
        return Ending(Side.SPIES, Line(f"end.{how}"))
    if Role.MERLIN in campaign.deck:
        return (yield from _hunt_merlin(campaign, dealer, gentle))
    return Ending(Side.RESISTANCE, Line("end.missions"))


def _visit(campaign: Campaign, dealer: Dealer, holder: Seat) -> Script[None]:
    after = len(campaign.missions)
    choices = campaign.others([holder, *(visit.holder for visit in campaign.visits)])
    question = Question("lady", holder, Line("lady.ask"), [Pick(choices)])
    phase, call = Line("phase.lady", number=after), Line("lady.call", holder=holder)
    yield board(campaign, phase)
    choice = Ask(
        f"lady{after}", [question], call, decision=Line("lady.decision"), if_missing=Line("lady.if_missing")
    )
    if not (chosen := (yield from dealer.choose(choice, needs=[holder]))):
        return
    [target] = chosen
    campaign.visits.append(Visit(after, holder, target))
    campaign.lady = target
    yield from dealer.show_side(target, to=holder)
    yield board(campaign, phase)
    yield Say(Line("lady.passes", holder=holder, player=target), reveals=True)
    done = acknowledgements("read", [holder], Line("lady.read"), Line("button.done"))
    yield from ask(campaign, Ask(f"lady{after}/read", done, Line("lady.look", holder=holder)), needs=[holder])


def _hunt_merlin(campaign: Campaign, dealer: Dealer, gentle: bool) -> Script[Ending]:
    yield board(campaign)
    yield say("assassin.due")
    while campaign.shot is None:
        if campaign.assassin is None or campaign.assassin in campaign.gone:
            campaign.assassin = yield from dealer.find_assassin()
            if campaign.assassin is None:
                return Ending(Side.RESISTANCE, Line("end.no_assassin"))
            yield board(campaign)
            yield Say(Line("assassin.steps_out", player=campaign.assassin), reveals=True)
        with suppress(CalledOff):
            campaign.shot = yield from _aim(campaign, dealer, campaign.assassin)
    yield Say(Line("assassin.fires", player=campaign.shot), sound=None if gentle else "shot")
    if (yield from dealer.is_merlin(campaign.shot)):
        return Ending(Side.SPIES, Line("end.merlin_dies", player=campaign.shot))
    return Ending(Side.RESISTANCE, Line("end.merlin_lives", player=campaign.shot))


def _aim(campaign: Campaign, dealer: Dealer, assassin: Seat) -> Script[Seat]:
    """Merlin cannot escape by going home, so a leaver starts this afresh and stays a target."""
    # A record does not say which spy stood in for the Assassin, so a stand-in may name anyone.
    stands_in = Role.ASSASSIN not in campaign.deck
    targets = [seat for seat in campaign.seats if seat != assassin or stands_in]
    question = Question("assassin", assassin, Line("assassin.ask"), [Pick(targets)])
    prompt, decision = Line("assassin.call", player=assassin), Line("assassin.decision")
    shot = Ask("assassin", [question], prompt, decision=decision)
    [target] = yield from dealer.choose(shot, needs=campaign.seats)
    return target
