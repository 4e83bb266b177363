"""A discussion with no clock, and one that goes round the table."""

import pytest

from tests.party import Transcript
from tests.table.conftest import ROLES
from tests.table.test_tally import says, vote_out


@pytest.fixture
def talking(party):
    def make(key, discussion):
        return party(8, room=Transcript(can_hear=True), discussion=discussion).start(*ROLES).play_until(key)

    return make


def test_with_no_clock_the_table_talks_until_it_calls_the_vote(talking):
    table = talking("day1/talk", "no_clock")
    table.wait(3600, step=60)
    assert table.key == "day1/talk" and table.public()["clock"] is None
    says(table, "vote")
    table.wait(5)
    assert table.key == "day1/vote"


def test_each_living_player_has_one_timed_turn_and_tomorrow_another_begins(talking):
    table, turns = talking("day1/turn1", "round"), []
    while table.key != "day1/vote":
        if table.key and table.key not in turns:
            turns.append(table.key)
            assert table.public()["clock"]["total"] == 30
        table.wait(1, step=1)
    assert turns == [f"day1/turn{number}" for number in (1, 2, 3, 4, 5, 6, 8)]
    table.host("ballots")
    table.play_until("day2/turn2")
    assert table.phone("Ada")["instruction"] == "Listen to Ben."


def test_skip_ends_a_turn_and_a_verdict_ends_the_round(talking):
    table = talking("day1/turn1", "round")
    says(table, "skip")
    table.wait(3)
    assert table.key == "day1/turn2"
    assert says(table, vote_out("Di")).startswith("The vote falls on Di.")
    table.restart()
    assert table.table.conductor.saved.stepper.ask.key == "day1/vote"
    assert [move["ask"] for move in table.table.conductor.saved.recorder.record["moves"]] == [
        "seer",
        "werewolves",
    ]


def test_the_dead_guess_once_a_day_in_any_turn(talking):
    table = talking("day1/turn1", "round").play_until("day1/turn2", choose=lambda question: None)
    table.answer("Gus", "Ada")
    table.play_until("day1/turn3")
    assert table.phone("Gus")["question"] is None
