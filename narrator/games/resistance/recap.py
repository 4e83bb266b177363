"""What really happened: every vote and mission for the screens, and the turning points for the narrator."""

from collections.abc import Iterator, Sequence

from narrator.games.resistance.campaign import MOST_REJECTIONS, Campaign, Mission, Proposal
from narrator.games.resistance.dealer import Truth
from narrator.games.resistance.roles import Role, Side
from narrator.scenes import DECISIVE, Moment
from narrator.words import Line, Seat


def timeline(campaign: Campaign, truth: Truth) -> Iterator[tuple[Line, Line]]:
    for number in range(1, campaign.number + 1):
        when = Line("phase.mission", number=number)
        for proposal in campaign.proposed_for(number):
            yield when, _vote(proposal, len(campaign.seats))
        if number < campaign.number:
            saboteurs = truth.saboteurs[number - 1]
            yield when, Line("story.sabotaged" if saboteurs else "story.clean", spies=saboteurs)
        for visit in campaign.visits:
            if visit.mission == number:
                side = truth.roles[visit.target].side
                yield when, Line(f"story.lady.{side}", holder=visit.holder, player=visit.target)
    if campaign.assassin and campaign.shot:
        yield Line("phase.shot"), Line("story.shot", assassin=campaign.assassin, player=campaign.shot)


def turning_points(campaign: Campaign, truth: Truth) -> Iterator[Moment]:
    """What the table could not know at the time, and what decided the game."""
    for number in range(1, campaign.number + 1):
        when = Line("phase.mission", number=number)
        mission = campaign.missions[number - 1] if number < campaign.number else None
        rejected = [each.team for each in campaign.proposed_for(number) if not each.vote.approves]
        spurned = [team for team in rejected if not _spies(team, truth)]
        if spurned and not (mission and mission.succeeded):
            yield Moment(when, Line("recap.spurned", team=spurned[-1]), drama=3)
        if mission:
            is_last = mission is campaign.missions[-1] and not campaign.rejections
            what, drama = _cards(mission, truth)
            yield Moment(when, what, DECISIVE if is_last else drama)
        elif campaign.rejections == MOST_REJECTIONS:
            yield Moment(when, Line("recap.deadlock", leader=campaign.proposals[-1].leader), DECISIVE)
    if campaign.assassin and campaign.shot:
        key = "recap.merlin_found" if truth.roles[campaign.shot] is Role.MERLIN else "recap.merlin_missed"
        shot = Line(key, assassin=campaign.assassin, player=campaign.shot)
        yield Moment(Line("phase.shot"), shot, DECISIVE)


def _vote(proposal: Proposal, players: int) -> Line:
    vote = proposal.vote
    key = "story.approved" if vote.approves else "story.rejected"
    result = Line(key, leader=proposal.leader, team=proposal.team, ayes=vote.ayes, noes=vote.noes)
    if vote.was_by_hands:
        return result
    ayes, noes = vote.voters(approving=True), vote.voters(approving=False)
    if len(vote.ballots) < players:
        return Line("story.voters", result=result, ayes=ayes, noes=noes)
    # Naming the fewer names everyone, and ten names a vote would be a wall.
    fewer, key = (noes, "all_but") if vote.approves else (ayes, "none_but")
    return Line(f"story.{key}", result=result, players=fewer) if fewer else result


def _cards(mission: Mission, truth: Truth) -> tuple[Line, int]:
    """How the mission was won or lost, and how great a turning point that was."""
    if saboteurs := truth.saboteurs[mission.number - 1]:
        return Line("recap.fell_short" if mission.succeeded else "recap.sabotaged", spies=saboteurs), 4
    if spies := _spies(mission.team, truth):
        return Line("recap.lay_low", spies=spies), 2
    return Line("recap.loyal", team=mission.team), 1


def _spies(team: Sequence[Seat], truth: Truth) -> list[Seat]:
    return [seat for seat in team if truth.roles[seat].side is Side.SPIES]
