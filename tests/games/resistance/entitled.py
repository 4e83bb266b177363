"""What the rules of The Resistance entitle a viewer to know. All else must be hidden from them."""

SPIES = {"spy", "assassin", "morgana", "mordred", "oberon"}
SHOWN = {
    "merlin": SPIES - {"mordred"},
    "percival": {"merlin", "morgana"},
    **dict.fromkeys(SPIES - {"oberon"}, SPIES - {"oberon"}),
}


def entitled(game, viewer):
    return public(game.campaign), viewer is not None and private(game, viewer)


def public(campaign):
    return {
        "leader": campaign.leader,
        "votes": [proposal.vote for proposal in campaign.proposals],
        "fails": [mission.fails for mission in campaign.missions],
        "assassin": campaign.assassin if campaign.successes == 3 else None,
    }


def private(game, me):
    roles = game.roles
    return {
        "role": roles[me],
        "shown": [seat for seat in game.seats if roles[seat] in SHOWN.get(roles[me], ())],
        "lady": [roles[visit.target] in SPIES for visit in game.campaign.visits if visit.holder == me],
    }
