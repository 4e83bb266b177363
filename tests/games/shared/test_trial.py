"""A trial in records: who may accuse, what the votes weigh, and each role that touches them."""

import pytest

from narrator.engine.records import BadRecord
from tests.games.shared.test_verdicts import out
from tests.games.werewolf.records import counts, eat, pick, play, vote

SEVEN = "werewolf villager villager villager villager villager villager"
TIME_UP = pick("accuse")


def accuse(by, against, **more):
    return {"ask": "accuse", "by": by, "targets": [against], **more}


def thumbs(count):
    return {"ask": "trial", "count": count}


def judge(again):
    return {"ask": "judge", "again": again}


def with_last(role):
    return SEVEN.removesuffix("villager") + role


def trial(roles, *moves, **options):
    return play(roles, *moves, verdict="trial", **options)


def refused(roles, *moves, **options):
    with pytest.raises(BadRecord) as refusal:
        trial(roles, *moves, **options)
    assert refusal.value.move == len(moves) - 1
    return str(refusal.value)


@pytest.mark.parametrize(
    ("moves", "dead", "then"),
    [
        ([], [], "accuse"),
        ([TIME_UP], [], "werewolves"),
        ([accuse("Ada", "Ben")], [], "trial"),
        ([accuse("Ada", "Ben"), thumbs(4)], ["Ben"], "werewolves"),
        ([accuse("Ada", "Ben"), thumbs(3)], [], "accuse"),
        ([accuse("Ada", "Ben"), vote("trial", Ada=True, Cy=True, Di=True)], [], "accuse"),
        ([accuse("Ada", "Ben"), vote("trial", Ada=True, Cy=True, Di=True, Ed=True)], ["Ben"], "werewolves"),
        ([accuse("Ada", "Ben"), thumbs(0), accuse("Ben", "Cy"), thumbs(6)], ["Cy"], "werewolves"),
        ([accuse("Ada", "Ben"), thumbs(0), TIME_UP, eat(), accuse("Ada", "Ben")], [], "trial"),
        ([accuse("Ada", "Ben"), pick("leave", "Ben")], ["Ben"], "accuse"),
        ([accuse("Ada", "Ben"), pick("leave", "Cy"), thumbs(3)], ["Ben", "Cy"], "werewolves"),
    ],
)
def test_how_a_day_goes(moves, dead, then):
    result = trial(SEVEN, eat(), *moves)
    assert (out(result), result["next"]) == (dead, then)


@pytest.mark.parametrize(
    ("moves", "why"),
    [
        ([accuse("Ada", "Ada")], "Nobody can accuse themselves"),
        ([accuse("Gus", "Ada")], "Gus is out"),
        ([accuse("Ada", "Gus")], "Gus is out"),
        ([accuse("Ada", "Zed")], "Zed"),
        ([pick("accuse", "Ben")], '"by" says who'),
        ([accuse("Ada", "Ben") | {"targets": ["Ben", "Cy"]}], "one name"),
        ([accuse("Ada", "Ben", votes={})], '"votes" cannot be given'),
        ([counts(Ben=4)], 'The open question is "accuse"'),
        ([accuse("Ada", "Ben"), thumbs(0), accuse("Ada", "Cy")], "Ada has brought one trial today"),
        ([accuse("Ada", "Ben"), thumbs(0), accuse("Cy", "Ben")], "Ben has been tried today"),
        ([accuse("Ada", "Ben"), thumbs(6)], "there are only 5"),
        ([accuse("Ada", "Ben"), vote("trial", Ben=False)], "Ben has no say"),
        ([accuse("Ada", "Cy"), counts("trial", Ben=3)], "not in this vote"),
    ],
)
def test_what_is_refused(moves, why):
    assert why in refused(SEVEN, eat("Gus"), *moves)


def test_the_day_ends_when_everyone_has_been_tried_or_too_few_are_left():
    pairs = [("Ada", "Ben"), ("Ben", "Cy"), ("Cy", "Ada")]
    acquittals = [move for pair in pairs for move in (accuse(*pair), thumbs(0))]
    four = "werewolf villager villager villager"
    assert trial(four, eat("Di"), *acquittals)["next"] == "werewolves"
    assert trial(four, eat("Di"), TIME_UP, eat("Cy"))["next"] == "werewolves"


def test_a_lover_neither_accuses_nor_condemns_the_other_except_on_their_honour():
    roles, night = with_last("cupid"), [pick("cupid", "Ben", "Cy"), eat()]
    refused(roles, *night, accuse("Ben", "Cy"))
    refused(roles, *night, accuse("Ada", "Cy"), vote("trial", Ben=True))
    assert trial(roles, *night, accuse("Ben", "Cy", aloud=True))["next"] == "trial"


def test_the_sheriff_counts_two_unless_accused_and_breaks_no_tie():
    def after(*moves):
        return trial(SEVEN, counts("election", Cy=1), eat(), *moves, sheriff="start")

    assert out(after(accuse("Ada", "Ben"), vote("trial", Ada=True, Cy=True, Di=True))) == ["Ben"]
    assert out(after(accuse("Ada", "Ben"), vote("trial", Ada=True, Ed=True, Di=True))) == []
    assert after(accuse("Ada", "Cy"), thumbs(3))["next"] == "accuse"
    assert after(accuse("Ada", "Cy"), thumbs(4))["next"] == "sheriff_heir"


@pytest.mark.parametrize(("guilty", "dead", "then"), [(2, [], "accuse"), (3, ["Gus"], "scapegoat")])
def test_the_scapegoat_dies_at_exactly_half(guilty, dead, then):
    result = trial(with_last("scapegoat"), eat(), accuse("Ada", "Ben"), thumbs(guilty))
    assert ([name for name in ("Ben", "Gus") if name not in result["alive"]], result["next"]) == (dead, then)


def test_the_barred_may_accuse_but_have_no_vote_and_with_all_barred_there_is_no_trial():
    blamed = [with_last("scapegoat"), eat(), accuse("Ada", "Ben"), thumbs(3)]
    assert out(trial(*blamed, pick("scapegoat", "Cy", "Di"), eat(), accuse("Cy", "Ben"), thumbs(2))) == [
        "Ben"
    ]
    everyone = pick("scapegoat", "Ada", "Ben", "Cy", "Di", "Ed", "Flo")
    assert trial(*blamed, everyone, eat())["next"] == "werewolves"


def test_the_idiot_is_spared_which_ends_the_day_and_then_has_no_vote():
    spared = [with_last("idiot"), eat(), accuse("Ada", "Gus"), thumbs(6), eat()]
    assert out(trial(*spared, accuse("Gus", "Ben"), thumbs(3))) == ["Ben"]
    refused(*spared, accuse("Gus", "Ben"), vote("trial", Gus=True))


def test_the_ravens_two_count_at_the_marked_players_trial_only():
    marked = [with_last("raven"), pick("raven", "Ben"), eat()]
    assert out(trial(*marked, accuse("Ada", "Ben"), thumbs(1))) == []
    assert out(trial(*marked, accuse("Ada", "Cy"), thumbs(2), accuse("Cy", "Ben"), thumbs(2))) == ["Ben"]


def test_the_judge_calls_a_second_round_without_the_raven_and_within_the_days_limits():
    roles = "werewolf villager villager villager villager raven judge"
    first = [roles, pick("raven", "Ben"), eat(), accuse("Ada", "Cy"), thumbs(0), TIME_UP]
    assert trial(*first)["next"] == "judge"
    assert out(trial(*first, judge(True), accuse("Cy", "Ben"), thumbs(3))) == []
    assert out(trial(*first, judge(True), accuse("Cy", "Ben"), thumbs(4))) == ["Ben"]
    refused(*first, judge(True), accuse("Ada", "Ben"))


def test_the_angels_opening_vote_is_no_trial():
    assert trial(with_last("angel"), vote(Ada="Gus"))["winner"] == "angel"


def test_a_conviction_is_a_vote_to_the_tanner_and_the_prince():
    assert trial(with_last("tanner"), eat(), accuse("Ada", "Gus"), thumbs(4))["winner"] == "tanner"
    spared = trial(with_last("prince"), eat(), accuse("Ada", "Gus"), thumbs(4))
    assert "Gus" in spared["alive"] and spared["next"] == "werewolves"
