"""Mercy and majority, in records and at the table."""

import random
from collections import Counter

import pytest

from narrator.engine.records import BadRecord, replay
from narrator.games import all_games
from narrator.polls import in_words
from narrator.table.protocol.commands import HeardCounts
from narrator.words import Seat, catalogue
from tests.games.werewolf.records import counts, eat, pick, play, record, vote
from tests.party import NAMES, Transcript
from tests.table.conftest import ROLES
from tests.table.test_tally import YES, says, shown, vote_out

SIX = "werewolf villager villager villager villager villager"
EVERYONE = ["Ada", "Ben", "Cy", "Di", "Ed", "Flo"]


def out(result):
    return [name for name in EVERYONE if name not in result["alive"]]


@pytest.mark.parametrize(
    ("verdict", "move", "dead", "then"),
    [
        ("plurality", vote(Ada="Ben", Ben=None, Cy=None), ["Ben"], "werewolves"),
        ("mercy", vote(Ada="Ben"), ["Ben"], "werewolves"),
        ("mercy", vote(Ada="Ben", Ben=None), [], "werewolves"),
        ("mercy", vote(Ada="Ben", Cy="Ben", Ben=None), ["Ben"], "werewolves"),
        ("mercy", vote(Ada="Ben", Ben="Cy", Cy=None), [], "werewolves"),
        ("mercy", counts(Ben=2, Cy=2) | {"nobody": 1}, [], "runoff"),
        ("mercy", counts(Ada=1, Ben=2) | {"nobody": 2}, [], "werewolves"),
        ("majority", counts(Ben=3), [], "werewolves"),
        ("majority", counts(Ben=3, Cy=3), [], "werewolves"),
        ("majority", counts(Ben=4, Cy=2), ["Ben"], "werewolves"),
        ("majority", vote(Ada="Ben", Cy="Ben"), [], "werewolves"),
    ],
)
def test_who_goes(verdict, move, dead, then):
    result = play(SIX, eat(), move, verdict=verdict)
    assert (out(result), result["next"]) == (dead, then)


def test_a_run_off_may_be_for_nobody_too():
    assert (
        out(play(SIX, eat(), counts(Ben=2, Cy=2), vote("runoff", Ada="Ben", Di=None), verdict="mercy")) == []
    )


@pytest.mark.parametrize(
    ("verdict", "move"),
    [
        ("plurality", counts(Ben=2) | {"nobody": 1}),
        ("mercy", counts(Ben=4) | {"nobody": 3}),
        ("mercy", counts(Ben=1) | {"nobody": -1}),
        ("mercy", vote(Ada="Ben") | {"nobody": 2}),
    ],
)
def test_votes_for_nobody_that_cannot_be_are_refused(verdict, move):
    with pytest.raises(BadRecord) as refusal:
        play(SIX, eat(), move, verdict=verdict)
    assert refusal.value.move == 1


@pytest.mark.parametrize(("verdict", "dead"), [("plurality", ["Flo"]), ("mercy", []), ("majority", [])])
def test_the_scapegoat_pays_only_where_a_tie_rule_applies(verdict, dead):
    tie = counts(Ben=2, Cy=2) | ({"nobody": 2} if verdict == "mercy" else {})
    roles = "werewolf villager villager villager villager scapegoat"
    assert out(play(roles, eat(), tie, verdict=verdict)) == dead


@pytest.mark.parametrize(("hands", "dead"), [(3, []), (4, ["Ben"])])
def test_the_sheriffs_double_is_part_of_the_whole(hands, dead):
    moves = [counts("election", Cy=1), eat(), counts(Ben=hands, Di=3)]
    result = play(SIX, *moves, verdict="majority", sheriff="start")
    assert (result["sheriff"], out(result), result["next"]) == ("Cy", dead, "werewolves")


@pytest.mark.parametrize(
    ("hands", "dead"), [({"Ben": 1}, []), ({"Ben": 2}, ["Ben"]), ({"Ben": 2, "Cy": 4}, [])]
)
def test_the_ravens_two_count_towards_a_majority_and_not_in_the_whole(hands, dead):
    roles = "werewolf villager villager villager villager raven"
    assert out(play(roles, pick("raven", "Ben"), eat(), counts(**hands), verdict="majority")) == dead


def test_a_majority_is_of_those_who_are_left_with_a_vote():
    roles = "werewolf idiot villager villager villager villager"
    assert out(play(roles, eat(), counts(Ben=4), eat(), counts(Cy=3), verdict="majority")) == ["Cy"]
    leaving = pick("leave", "Flo") | {"during": "day1/vote"}
    assert out(play(SIX, eat(), leaving, counts(Cy=3), verdict="majority")) == ["Cy", "Flo"]


@pytest.mark.parametrize("verdict", ["mercy", "majority"])
def test_the_angels_opening_vote_is_by_plurality(verdict):
    roles = "werewolf angel villager villager villager villager"
    assert play(roles, vote(Ada="Ben", Cy=None), verdict=verdict)["winner"] == "angel"


def test_mafia_has_the_same_verdicts():
    def after(hands, verdict):
        game = record("mafioso citizen citizen citizen citizen citizen", verdict=verdict) | {"game": "mafia"}
        while (ask := replay(game, all_games())["next"]) != "vote":
            game["moves"].append({"ask": ask, "timed_out": {}})
        game["moves"].append(hands)
        return replay(game, all_games())["winner"]

    assert after(counts(Ada=2), "plurality") == "town"
    assert after(counts(Ada=2), "majority") is None
    assert after(counts(Ada=2) | {"nobody": 2}, "mercy") is None


def at_the_vote(party, **options):
    return party(8, room=Transcript(can_hear=True), **options).start(*ROLES).play_until("day1/vote")


def test_votes_for_nobody_are_counted_aloud_and_outlast_a_restart(party):
    table = at_the_vote(party, verdict="mercy")
    assert table.table.listening.nobody
    says(table, HeardCounts({1: 2, 0: 3}))
    table.restart()
    table.host("resume")
    table.wait(5)
    assert shown(table) == {"Ada": 2, "Nobody": 3}
    table.host("add_vote", choice="nobody", by=2)
    table.wait(1)
    assert table.room.lines[-1].startswith("I have Ada 2 and nobody 5.")
    says(table, YES)
    table.play_until("night2/seer")
    assert table.out() == ["Gus"]
    table.restart()
    assert table.table.conductor.saved.recorder.record["moves"][-1] == counts(Ada=2) | {"nobody": 5}


def test_a_phone_votes_for_nobody(party):
    table = at_the_vote(party, verdict="mercy", voting="phone")
    table.answer("Ada", "Di")
    table.answer("Ben", "Nobody")
    table.host("close")
    table.play_until("night2/seer")
    assert table.out() == ["Gus"]
    assert table.table.conductor.saved.recorder.record["moves"][-1] == vote(Ada="Di", Ben=None)


def test_a_verdict_without_counts_is_read_back_with_what_a_majority_takes(party):
    table = at_the_vote(party, verdict="majority")
    assert says(table, vote_out("Di")).startswith("The vote falls on Di. It takes 4 of the 7 votes.")


def test_a_read_out_names_five_at_most_and_accounts_for_every_vote():
    rng = random.Random(0)
    for _ in range(300):
        totals = Counter(Seat(rng.randrange(spread)) for spread in [rng.randint(1, 30)] * 31)
        lines = in_words(totals)
        named = [line.gaps["player"] for line in lines if "player" in line.gaps]
        assert len(named) <= 5 and len(catalogue().render(lines, NAMES).split()) <= 21
        assert all(totals[seat] < totals[named[-1]] for seat in totals if named and seat not in named)
        votes = [
            line.gaps["count"] * (line.gaps["players"] if line.key == "poll.level" else 1) for line in lines
        ]
        assert sum(votes) == 31
