import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from narrator.engine.records import BadRecord
from narrator.engine.setup import Setup
from narrator.engine.simulation import simulate
from narrator.games.resistance import GAME
from tests.games.resistance.records import (
    AVALON,
    FIVE,
    SEVEN,
    THREE_SUCCESSES,
    hands,
    mission,
    name,
    play,
    rejected,
)
from tests.party import NAMES


def test_three_successes_win_for_the_resistance():
    result = play(FIVE, THREE_SUCCESSES)
    assert (result["winner"], result["winners"]) == ("resistance", ["Ada", "Ben", "Cy"])


def test_three_failures_win_for_the_spies():
    result = play(FIVE, mission("Ada Di", "Di"), mission("Ada Di Ed", "Di Ed"), mission("Ada Ed", "Ed"))
    assert (result["winner"], result["winners"]) == ("spies", ["Di", "Ed"])


def test_rejections_are_counted_within_one_mission():
    result = play(FIVE, rejected("Ada Ben") * 4, mission("Ada Ben"), rejected("Ada Ben Cy"))
    assert (result["next"], result["rejections"], result["leader"]) == ("team", 1, "Ben")
    assert play(FIVE, rejected("Ada Ben") * 5)["winner"] == "spies"


@pytest.mark.parametrize(("ayes", "then"), [(3, "team"), (4, "mission")])
def test_a_tie_rejects(ayes, then):
    assert play(f"{FIVE} resistance", name("team", "Ada Ben"), hands(ayes))["next"] == then


def test_a_loyal_players_fail_is_a_success():
    assert play(FIVE, mission("Ada Ben", "Ada Ben"))["missions"] == [True]


@pytest.mark.parametrize(("fails", "succeeds"), [("Ed", True), ("Ed Flo", False)])
def test_the_fourth_mission_needs_two_fails_from_seven_players(fails, succeeds):
    before = [*mission("Ada Ed", "Ed"), *mission("Ada Ben Ed", "Ed"), *mission("Ada Ben Cy")]
    assert play(SEVEN, before, mission("Ada Ben Ed Flo", fails))["missions"][3] is succeeds


@pytest.mark.parametrize(
    ("target", "winner"), [("Ada", "spies"), ("Ben", "resistance"), ("Ed", "resistance")]
)
def test_the_assassin_wins_only_by_naming_merlin(target, winner):
    assert play(AVALON, THREE_SUCCESSES)["winner"] is None
    assert play(AVALON, THREE_SUCCESSES, name("assassin", target))["winner"] == winner


@pytest.mark.parametrize("target", NAMES[:5])
def test_with_no_assassin_card_a_record_may_name_anyone(target):
    result = play("merlin resistance resistance spy spy", THREE_SUCCESSES, name("assassin", target))
    assert result["winner"] == ("spies" if target == "Ada" else "resistance")


def test_the_lady_comes_after_missions_two_three_and_four():
    moves = [
        *mission("Ada Ben"),
        *mission("Ada Ben Di", "Di"),
        name("lady", "Ada"),
        *mission("Ada Ben"),
        name("lady", "Di"),
        *mission("Ada Ben Di", "Di"),
    ]
    assert play(FIVE, lady=True)["lady"] == "Ed"
    assert play(FIVE, moves, lady=True)["next"] == "lady"
    assert play(FIVE, moves, name("lady", "Cy"), mission("Ada Ben Cy"), lady=True)["winner"] == "resistance"
    for former_holder in ("Ed", "Ada", "Di"):
        with pytest.raises(BadRecord):
            play(FIVE, moves, name("lady", former_holder), lady=True)


@pytest.mark.parametrize(
    "moves",
    [
        [name("team", "Ada")],
        [name("team", "Ada Ada")],
        [name("team", "Ada Ben"), hands(6)],
        [name("team", "Ada Ben"), {"ask": "approve", "votes": {"Ada": True}}],
        [name("team", "Ada Ben"), hands(5), {"ask": "mission", "cards": {"Ada": True}}],
        [name("team", "Ada Ben"), hands(5), {"ask": "mission", "cards": {"Ada": True, "Cy": True}}],
        [*THREE_SUCCESSES, name("assassin", "")],
        [*THREE_SUCCESSES, name("assassin", "Di")],
    ],
)
def test_an_illegal_move_is_refused_by_its_index(moves):
    with pytest.raises(BadRecord) as refused:
        play(AVALON, moves)
    assert refused.value.move == len(moves) - 1


@pytest.mark.parametrize(
    ("roles", "why"),
    [
        ("merlyn resistance resistance spy spy", 'Did you mean "merlin"'),
        ("merlin merlin resistance spy spy", "only one Merlin"),
        ("resistance resistance spy spy spy", "exactly 2 spies"),
    ],
)
def test_a_bad_deal_is_refused(roles, why):
    with pytest.raises(BadRecord, match=why):
        play(roles)


class TestGoingOnWithoutSomeone:
    @staticmethod
    def closed(ask, field="", **given):
        return {"ask": ask, "timed_out": {player: {field: choice} for player, choice in given.items()}}

    @pytest.mark.parametrize(
        ("cast", "then"),
        [
            ({"Ada": True, "Ben": True, "Cy": False}, "mission"),
            ({"Ada": True, "Ben": False}, "team"),
            ({}, "team"),
        ],
    )
    def test_the_votes_that_are_in_decide(self, cast, then):
        result = play(FIVE, name("team", "Ada Ben"), self.closed("approve", "votes", **cast))
        assert (result["next"], result["rejections"]) == (then, int(then == "team"))

    def test_the_lead_passes_with_no_rejection(self):
        result = play(FIVE, self.closed("team"))
        assert (result["next"], result["leader"], result["rejections"]) == ("team", "Ben", 0)

    @pytest.mark.parametrize("card", [True, False])
    def test_a_mission_that_lacks_a_card_shows_nothing_and_is_picked_again(self, card):
        result = play(FIVE, mission("Ada Di")[:2], self.closed("mission", "cards", Di=card))
        assert (result["next"], result["leader"], result["missions"]) == ("team", "Ada", [])

    def test_the_lady_stays_where_she_is(self):
        result = play(FIVE, THREE_SUCCESSES[:6], self.closed("lady"), lady=True)
        assert (result["next"], result["lady"]) == ("team", "Ed")

    def test_the_shot_at_merlin_is_waited_for(self):
        with pytest.raises(BadRecord, match="must be answered"):
            play(AVALON, THREE_SUCCESSES, self.closed("assassin"))


class TestGoingHome:
    def test_the_lead_passes_over_a_leaver(self):
        assert play(SEVEN, name("leave", "Ada"))["leader"] == "Ben"
        assert play(SEVEN, name("leave", "Ben"), rejected("Ada Cy"))["leader"] == "Cy"

    @pytest.mark.parametrize("moves", [1, 2])
    def test_a_leavers_team_is_picked_again_with_no_rejection(self, moves):
        result = play(FIVE, mission("Ben Cy")[:moves], name("leave", "Cy"))
        assert (result["next"], result["leader"], result["rejections"]) == ("team", "Ada", 0)

    def test_a_majority_is_of_those_who_stay(self):
        result = play(f"{FIVE} resistance", name("team", "Ada Ben"), name("leave", "Cy"), hands(3))
        assert result["next"] == "mission"

    def test_too_few_players_end_the_game(self):
        result = play(FIVE, name("leave", "Ada"), name("leave", "Di"))
        assert (result["winner"], result["winners"]) == ("nobody", [])

    def test_merlin_cannot_escape(self):
        result = play(AVALON, THREE_SUCCESSES, name("leave", "Ada"), name("assassin", "Ada"))
        assert result["winner"] == "spies"

    def test_the_shot_passes_on_while_a_spy_is_left(self):
        assert play(AVALON, THREE_SUCCESSES, name("leave", "Di"))["next"] == "assassin"
        result = play(AVALON, THREE_SUCCESSES, name("leave", "Di"), name("leave", "Ed"))
        assert result["winner"] == "resistance"

    def test_the_lady_leaves_with_her_holder(self):
        result = play(FIVE, THREE_SUCCESSES[:6], name("leave", "Ed"), lady=True)
        assert (result["next"], result["lady"]) == ("team", None)


@given(st.integers(5, 10), st.integers())
def test_no_mission_has_more_fails_than_spies_and_a_whole_side_wins(players, seed):
    game = simulate(Setup(GAME), players, random.Random(seed))
    roles = [player["role"] for player in game.record["players"]]
    spies = {player["name"] for player in game.record["players"] if player["role"] == "spy"}
    teams = [move["cards"].keys() for move in game.record["moves"] if move["ask"] == "mission"]
    fails = [say.line.gaps["fails"] for say in game.spoken if "fails" in say.line.gaps]
    assert all(count <= len(team & spies) for team, count in zip(teams, fails, strict=True))
    winning = "spy" if game.outcome.winner == "spies" else "resistance"
    assert game.outcome.winners == [seat for seat, role in enumerate(roles) if role == winning]
