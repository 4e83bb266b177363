"""What a storyteller would notice. The campaign holds no role, so all of it is public."""

from narrator.games.resistance.campaign import MISSIONS_TO_WIN, Campaign, Vote
from narrator.scenes import remark
from narrator.script import Script


def before_mission(campaign: Campaign) -> Script[None]:
    needs_one = [score == MISSIONS_TO_WIN - 1 for score in (campaign.successes, campaign.failures)]
    if any(needs_one):
        side = "both" if all(needs_one) else "resistance" if needs_one[0] else "spies"
        yield from remark(campaign.options, f"match_point.{side}")


def after_vote(campaign: Campaign) -> Script[None]:
    """Each kind of vote is remarked on once a game."""
    *earlier, latest = (_kind(each.vote, len(campaign.seats)) for each in campaign.proposals)
    if latest and latest not in earlier:
        yield from remark(campaign.options, latest)


def after_mission(campaign: Campaign) -> Script[None]:
    failed = [mission for mission in campaign.missions if not mission.succeeded]
    if len(failed) == 2 and failed[-1] is campaign.missions[-1]:
        on_both = [seat for seat in campaign.present if all(seat in mission.team for mission in failed)]
        if 1 <= len(on_both) <= 2:
            yield from remark(campaign.options, "always_there", players=on_both)


def _kind(vote: Vote, players: int) -> str | None:
    if vote.ayes == players:
        return "unanimous"
    return "one_vote" if vote.approves and vote.ayes - 1 <= vote.noes + 1 else None
