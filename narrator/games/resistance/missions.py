"""A mission: the leader's team, the vote on it, and the cards."""

from narrator.ballot import Counts, Tally
from narrator.games.resistance import remarks
from narrator.games.resistance.asking import CalledOff
from narrator.games.resistance.board import board
from narrator.games.resistance.campaign import MOST_REJECTIONS, Campaign, Mission, Proposal, Vote
from narrator.games.resistance.dealer import Dealer
from narrator.questions import Manner, Pick, Question
from narrator.script import Ask, Say, Script, say
from narrator.words import Line


def attempt(campaign: Campaign, dealer: Dealer) -> Script[None]:
    """Teams are proposed until one goes out, or too many have been rejected."""
    number = campaign.number
    yield board(campaign)
    yield say(f"mission.opens.{number}")
    yield from remarks.before_mission(campaign)
    if campaign.fails_needed(number) > 1:
        yield say("mission.takes_two")
    while campaign.number == number and not campaign.is_decided:
        try:
            yield from _propose(campaign, dealer)
            if campaign.team and (yield from _vote(campaign, dealer)):
                yield from _carry_out(campaign, dealer)
            campaign.pass_lead()
        except CalledOff:
            if campaign.team:
                yield say("leave.new_team")


def _propose(campaign: Campaign, dealer: Dealer) -> Script[None]:
    if campaign.leader in campaign.gone:
        campaign.pass_lead()
    leader, size = campaign.leader, campaign.team_size
    campaign.team = ()
    yield board(campaign)
    if campaign.rejections == MOST_REJECTIONS - 1:
        yield say("team.last_chance")
    prompt = Line("team.ask", size=size, number=campaign.number)
    question = Question(
        "team", leader, prompt, [Pick(campaign.present, size, size)], button=Line("team.button")
    )
    choice = Ask(
        campaign.key("team"),
        [question],
        Line("team.call", leader=leader, size=size),
        meanwhile=Line("team.meanwhile", leader=leader),
        decision=Line("team.decision"),
        if_missing=Line("team.if_missing"),
    )
    campaign.team = yield from dealer.choose(choice, needs=[leader])
    yield board(campaign)


def _vote(campaign: Campaign, dealer: Dealer) -> Script[bool]:
    vote = yield from dealer.vote(_ballots(campaign))
    campaign.proposals.append(Proposal(campaign.number, campaign.leader, campaign.team, vote))
    if not vote.approves:
        campaign.rejections += 1
    yield board(campaign)
    if not vote.was_by_hands:  # that has had its verdict already
        verdict, *losers = vote.in_words()
        yield Say(verdict, reveals=True)
        yield from map(Say, losers)
    if not vote.approves and 1 < campaign.rejections < MOST_REJECTIONS - 1:
        yield say("approve.rejections", count=campaign.rejections)
    yield from remarks.after_vote(campaign)
    return vote.approves


def _ballots(campaign: Campaign) -> Ask:
    def verdict(counts: Counts) -> Line:
        return Vote.by_hands(counts, len(campaign.present)).in_words()[0]

    team, voters = campaign.team, campaign.present
    pick = Pick.among("votes", {True: Line("approve.yes"), False: Line("approve.no")})
    prompt = Line("approve.ask", team=team)
    return Ask(
        campaign.key("approve"),
        [
            Question("approve", seat, prompt, [pick], Manner.BALLOT, Line("button.vote"), hidden=True)
            for seat in voters
        ],
        Line("approve.call", team=team),
        tally=Tally([True], len(voters), Line("approve.hands"), verdict),
        decision=Line("approve.decision"),
        if_missing=Line("approve.if_missing"),
    )


def _carry_out(campaign: Campaign, dealer: Dealer) -> Script[None]:
    number = campaign.number
    fails = yield from dealer.count_fails(_cards(campaign))
    succeeded = fails < campaign.fails_needed(number)
    yield say("mission.cards_in")
    campaign.missions.append(Mission(number, campaign.team, fails, succeeded))
    campaign.team, campaign.rejections = (), 0
    yield board(campaign, phase=Line("phase.mission", number=number))
    key = "failed" if not succeeded else "survived" if fails else "succeeded"
    yield Say(Line(f"mission.{key}", fails=fails), sound="dawn" if succeeded else "death", reveals=True)
    if not campaign.is_decided:
        yield say("mission.score", successes=campaign.successes, failures=campaign.failures)
        yield from remarks.after_mission(campaign)


def _cards(campaign: Campaign) -> Ask:
    """Everyone gets both buttons, so a neighbour's glance learns nothing."""
    pick = Pick.among("cards", {True: Line("mission.success"), False: Line("mission.fail")})
    prompt, button = Line("mission.ask"), Line("mission.button")
    cards = [
        Question("mission", seat, prompt, [pick], Manner.BALLOT, button, hidden=True)
        for seat in campaign.team
    ]
    call = Line("mission.call", team=campaign.team)
    return Ask(campaign.key("cards"), cards, call, if_missing=Line("mission.if_missing"))
