import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from narrator.refusal import NotAllowed, Refusal
from narrator.table.protocol.commands import (
    HeardConfirm,
    HeardCorrection,
    HeardCounts,
    HeardDone,
    HeardNumber,
    HeardQuestion,
    HeardSomethingElse,
    HeardUnclear,
    HeardVerdict,
    HeardWakeWord,
)
from tests.party import NAMES, Party, Transcript
from tests.table.conftest import ROLES

YES, NO = HeardConfirm(True), HeardConfirm(False)


def counts(**by_name):
    return HeardCounts({NAMES.index(name) + 1: count for name, count in by_name.items()})


def no_but(**by_name):
    return HeardCorrection(counts(**by_name).by_number)


def vote_out(name):
    return HeardVerdict(NAMES.index(name) + 1 if name else None)


def shown(table):
    return {row["label"]: row["count"] for row in table.screen()["tally"]["rows"] if row["count"]}


def says(table, *heard):
    """The narrator's last words after hearing these."""
    for each in heard:
        table.shout(each)
        table.wait(0.5)
    return table.room.lines[-1]


@pytest.fixture
def table(village):
    return village("day1/vote", can_hear=True)


def test_nothing_is_decided_before_the_read_back_a_yes_and_three_seconds(table):
    assert "Point on three" in table.room.lines[-2] and "Ada" in table.room.lines[-1]
    says(table, counts(Di=3), counts(Ed=2), counts(Di=4))
    assert shown(table) == {"Di": 4, "Ed": 2}
    assert says(table, counts(Flo=1)).startswith("I have Di 4, Ed 2 and Flo 1.")
    table.wait(15)
    assert says(table, YES) == "Di has the most votes."
    table.wait(2.5)
    assert table.out() == ["Gus"]
    table.wait(3)
    assert table.out() == ["Di", "Gus"]


def test_a_no_in_the_last_seconds_reopens_the_counts(table):
    says(table, counts(Di=4, Ed=3), YES)
    table.wait(2)
    says(table, NO)
    table.wait(10)
    assert table.out() == ["Gus"] and table.screen()["tally"]["stage"] == "counting"
    assert says(table, counts(Cy=4, Ed=3)).startswith("I have Cy 4 and Ed 3.")


def test_a_correction_changes_that_count_alone(table):
    says(table, counts(Di=3, Ed=2), HeardDone())
    assert says(table, no_but(Ed=4)).startswith("I have Di 3 and Ed 4.")
    says(table, YES)
    assert says(table, no_but(Ed=2)).startswith("I have Di 3 and Ed 2.")
    table.wait(10)
    assert table.out() == ["Gus"]


def test_a_correction_that_makes_too_many_is_kept_while_the_other_count_is_asked_for(table):
    assert "only 7. Which other count" in says(table, counts(Di=4, Ed=3), no_but(Ed=5))
    assert "Which other count" in says(table, HeardDone(), YES)
    table.host("add_vote", choice=3, by=-1)
    assert shown(table) == {"Di": 3, "Ed": 5}
    assert says(table, counts(Di=2)).startswith("I have Di 2 and Ed 5.")


def test_a_bare_no_keeps_the_counts_and_asks_which_is_wrong(table):
    says(table, counts(Ada=3, Ben=1), HeardDone())
    for _ in range(3):
        assert says(table, NO).startswith("Which count is wrong?")
        assert shown(table) == {"Ada": 3, "Ben": 1}
        says(table, HeardDone())
    assert says(table, NO, counts(Ada=0, Cy=3)).startswith("I have Ben 1 and Cy 3.")


@pytest.mark.parametrize(
    "half", [HeardUnclear(), HeardUnclear((4, 5)), HeardUnclear(count=4), HeardSomethingElse()], ids=repr
)
def test_a_correction_that_is_only_half_heard_puts_nobody_out(table, half):
    says(table, counts(Di=4, Ed=3))
    for _ in range(3):
        says(table, YES, half)
        table.wait(8)
    assert table.out() == ["Gus"]


def test_the_result_waits_for_someone_who_has_begun_to_speak_but_not_for_ever(table):
    says(table, counts(Di=4, Ed=3), YES)
    table.room.mid_phrase = True
    table.wait(7)
    assert says(table, no_but(Di=3)).startswith("I have Di 3 and Ed 3.")
    says(table, no_but(Di=4), YES)
    table.wait(12)
    assert table.out() == ["Di", "Gus"]


def test_the_result_waits_for_the_request_after_a_wake_word(table):
    says(table, counts(Di=7), YES)
    table.wait(3)
    says(table, HeardWakeWord())
    table.wait(4.5)
    assert table.out() == ["Gus"]


def test_a_pause_in_the_last_seconds_takes_a_fresh_yes(table):
    assert says(table, counts(Di=7), YES, "pause", "resume").startswith("I have Di 7.")
    table.wait(10)
    assert table.out() == ["Gus"]


def test_a_verdict_is_read_back_and_no_count_is_made_up_for_it(table):
    assert says(table, counts(Ed=2), vote_out("Di")).startswith("The vote falls on Di.")
    assert table.screen()["tally"]["verdict"] == "The vote falls on Di" and shown(table) == {}
    table.wait(10)
    assert table.out() == ["Gus"]
    says(table, YES)
    table.wait(8)
    assert table.out() == ["Di", "Gus"]
    table.restart()
    assert says(table, HeardQuestion("last_vote")) == "The vote fell on Di, without a count."
    table.host("resume")
    assert "Di, without a count" in str(table.play_until(choose=table.at_random).public()["board"])


def test_a_verdict_can_be_refused_replaced_or_fall_on_nobody(table):
    assert "count" in says(table, vote_out("Di"), NO) and shown(table) == {}
    says(table, vote_out("Gus"))
    assert table.screen()["tally"]["stage"] == "counting"
    assert says(table, vote_out("Di"), vote_out(None)).startswith("The vote falls on nobody.")
    says(table, YES)
    table.wait(5)
    assert table.out() == ["Gus"] and table.key != "day1/vote"


def test_a_verdict_ends_the_discussion_and_is_still_read_back(village):
    table = village("day1/talk", can_hear=True)
    assert "Di" in [each.name for each in table.table.listening.names]
    assert says(table, vote_out("Di")).startswith("The vote falls on Di.")
    assert table.key == "day1/vote" and table.out() == ["Gus"]


def test_a_verdict_cannot_stand_in_for_ballots(village):
    table = village("day1/vote")
    assert says(table, vote_out("Di"), YES) == "This vote is on your phones."


@pytest.mark.parametrize(
    ("heard", "again"),
    [
        ([counts(Di=3)], "I have 3 of 7 votes."),
        ([counts(Di=4, Ed=3)], "I have Di 4 and Ed 3."),
        ([counts(Di=4, Ed=3), YES], "I have Di 4 and Ed 3."),
        ([counts(Di=4, Ed=3), no_but(Ed=4)], "That makes 8 votes"),
        ([vote_out("Di")], "The vote falls on Di."),
    ],
)
def test_an_unconfirmed_count_survives_a_restart_and_takes_a_fresh_yes(table, heard, again):
    says(table, *heard)
    before = shown(table)
    table.room.can_hear = False  # the ears are still loading
    table.restart()
    assert says(table, "resume").startswith(again) and shown(table) == before
    table.wait(10)
    assert table.out() == ["Gus"]


def test_a_count_does_not_come_back_after_an_undo_or_once_the_phones_have_taken_over(table):
    says(table, counts(Di=7), YES)
    table.wait(6)
    table.host("undo")
    table.host("confirm_undo", yes=True)
    assert shown(table) == {}
    says(table, counts(Di=3))
    table.host("ballots")
    table.room.can_hear = False
    table.restart()
    assert table.screen()["tally"] is None


def test_a_yes_before_the_read_back_is_over_does_not_count(table):
    table.room.slow = True
    says(table, counts(Di=7), YES)
    assert table.screen()["tally"]["stage"] == "confirming" and not table.room.cut_short


def test_a_dead_player_going_home_does_not_spoil_the_count(table):
    says(table, counts(Di=7), YES)
    table.host("remove", guest=table.guest("Gus"))
    table.wait(5)
    assert table.out() == ["Di", "Gus"]


def test_something_unclear_in_the_last_seconds_is_asked_about(table):
    says(table, counts(Di=7), YES, HeardUnclear())
    table.wait(10)
    assert table.out() == ["Gus"] and table.screen()["tally"]["stage"] == "confirming"
    assert "confirm it on your phone" in says(table, YES, HeardUnclear())
    table.tap("Ada", "confirm", yes=True)
    says(table, HeardUnclear())
    table.wait(5)
    assert table.out() == ["Di", "Gus"]


def test_thats_all_ends_a_count_with_abstentions(table):
    assert says(table, counts(Di=2), HeardDone()).startswith("I have Di 2.")


def test_counts_above_the_number_of_votes_are_refused_aloud(table):
    assert "8 votes, and there are only 7" in says(table, counts(Di=5), counts(Ed=3))
    assert shown(table) == {"Di": 5}


def test_a_doubtful_name_is_asked_about(table):
    assert says(table, HeardUnclear((4, 5))).startswith("Di, seat 4, or Ed, seat 5?")


def test_after_two_failures_a_small_table_goes_name_by_name_and_confirms_by_tap(table):
    assert says(table, HeardUnclear(), HeardUnclear()) == "How many for Ada?"
    assert table.table.current.listening().expecting == "count"
    assert says(table, HeardNumber(0), HeardNumber(2), HeardNumber(5)).startswith("I have Ben 2 and Cy 5.")
    assert "confirm it on your phone" in says(table, YES)
    table.tap("Ada", "confirm", yes=True)
    table.wait(6)
    assert table.out() == ["Cy", "Gus"]


def test_after_two_failures_a_large_table_votes_by_phone(party):
    table = party(11, room=Transcript(can_hear=True), sheriff=False).start().play_until("day1/vote")
    assert table.phone("Ada")["question"] is None
    assert "use the phones" in says(table, HeardUnclear(), HeardUnclear())
    assert table.screen()["tally"] is None and any(table.phone(name)["question"] for name in table.tokens)


def test_a_silent_table_is_asked_again_and_ends_on_the_phones(table):
    table.wait(100)
    assert table.screen()["tally"] is None and table.out() == ["Gus"]


@pytest.mark.parametrize(
    ("players", "bots", "can_hear", "voting", "aloud"),
    [
        (12, 0, True, "auto", True),
        (13, 0, True, "auto", False),
        (13, 0, True, "voice", True),
        (8, 0, True, "phone", False),
        (8, 0, False, "auto", False),
        (8, 0, False, "voice", True),
        (1, 7, True, "auto", False),
    ],
)
def test_when_a_vote_is_aloud(party, players, bots, can_hear, voting, aloud):
    table = party(players, bots=bots, room=Transcript(can_hear=can_hear), voting=voting, sheriff="start")
    assert bool(table.start().play_until("day0/election").screen()["tally"]) == aloud


def test_the_sheriffs_hand_counts_two_and_the_narrator_says_so(village):
    table = village("day0/election", can_hear=True, sheriff="start")
    says(table, counts(Di=8), YES)
    table.play_until("day1/vote")
    assert "Di is sheriff, so that hand counts two" in table.room.lines[-2]
    assert table.screen()["tally"]["votes"] == 8


def test_buttons_edit_the_same_counts(table):
    says(table, counts(Di=3))
    table.host("count", choice=4, count=1)
    table.tap("Ada", "count", choice=3, count=2)
    assert shown(table) == {"Di": 2, "Ed": 1}
    with pytest.raises(NotAllowed):
        table.tap("Ben", "count", choice=3, count=5)
    for choice, count in ((3, 9), (3, -1), (6, 1), (99, 1), (True, 1)):
        with pytest.raises(Refusal):
            table.host("count", choice=choice, count=count)
    table.host("counted")
    table.host("confirm", yes=True)
    table.wait(6)
    assert table.out() == ["Di", "Gus"]


def test_counts_are_heard_only_while_asked_for(village):
    table = village("day1/talk", can_hear=True)
    assert table.table.current.listening().expecting == "command"
    says(table, counts(Di=7), YES)
    table.play_until("day1/vote")
    table.shout("pause")
    says(table, counts(Di=7))
    assert shown(table) == {}


chatter = st.one_of(
    st.just(YES),
    st.just(NO),
    st.just(HeardDone()),
    st.just(HeardUnclear()),
    st.just(HeardSomethingElse()),
    st.builds(HeardNumber, st.integers(0, 9)),
)


@settings(max_examples=60)
@given(st.lists(st.tuples(chatter, st.sampled_from([0.5, 5, 25])), max_size=25))
def test_talk_that_is_taken_for_yeses_and_numbers_eliminates_nobody(tmp_path_factory, heard):
    table = Party(tmp_path_factory.mktemp("table"), 8, room=Transcript(can_hear=True))
    table.start(*ROLES).play_until("day1/vote")
    for each, seconds in heard:
        if table.key == "day1/vote":
            table.shout(each)
            table.wait(seconds, step=0.5)
    assert not any(
        line.key == "cause.vote" for _, line, _ in table.table.conductor.saved.game.village.chronicle
    )
    table.close()
