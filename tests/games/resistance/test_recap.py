"""What the narrator tells of The Resistance once the cards are face up."""

import pytest

from narrator.games.resistance import recap
from narrator.games.resistance.campaign import Campaign, Mission, Proposal, Vote
from narrator.games.resistance.dealer import Truth
from narrator.games.resistance.roles import Role
from narrator.words import Seat
from tests.games.resistance.records import FIVE
from tests.games.resistance.test_table import approving

LOYAL, WITH_SPY = [Seat(0), Seat(1)], [Seat(0), Seat(3)]


def told(*, rejected=(), team=None, saboteurs=(), succeeded=True):
    campaign = Campaign([Seat(number) for number in range(5)], {}, {})
    campaign.proposals = [Proposal(1, Seat(0), each, Vote(1, 4, {})) for each in rejected]
    campaign.missions = [Mission(1, team, len(saboteurs), succeeded)] if team else []
    truth = Truth([Role(name) for name in FIVE.split()], [saboteurs])
    return [(each.what.key, *each.what.gaps.values()) for each in recap.turning_points(campaign, truth)]


@pytest.mark.parametrize(
    ("mission", "expected"),
    [
        ({"team": LOYAL}, [("recap.loyal", LOYAL)]),
        ({"team": WITH_SPY}, [("recap.lay_low", [3])]),
        ({"team": WITH_SPY, "saboteurs": [3]}, [("recap.fell_short", [3])]),
        ({"rejected": [LOYAL], "team": LOYAL}, [("recap.loyal", LOYAL)]),
        ({"rejected": [LOYAL, WITH_SPY]}, [("recap.spurned", LOYAL)]),
        (
            {"rejected": [LOYAL], "team": WITH_SPY, "saboteurs": [3], "succeeded": False},
            [("recap.spurned", LOYAL), ("recap.sabotaged", [3])],
        ),
    ],
)
def test_a_mission_is_retold_by_what_was_hidden(mission, expected):
    assert told(**mission) == expected


def test_the_narrator_names_the_saboteur_after_the_winners(party):
    table = party(5, game="resistance", first_leader="first_seat", style="brief")
    table.start("spy", "resistance", "resistance", "resistance", "spy")
    table.play_until("mission1/cards1", approving).answer("Ada", "Fail")
    table.play_until(choose=approving).wait(30)
    lines = table.room.lines
    first, *later = lines[lines.index("The spies were… Ada and Ed.") + 2 :]
    assert first.startswith("Mission 1.") and "Ada" in first and "Ben" not in first
    assert [line.partition(".")[0] for line in later] == ["Mission 2", "Mission 3", "Mission 4"]
