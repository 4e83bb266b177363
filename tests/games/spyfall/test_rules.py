import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from narrator.engine import bots
from narrator.engine.records import BadRecord, replay
from narrator.engine.setup import Setup
from narrator.engine.stepper import Stepper, chance_from
from narrator.games import all_games
from narrator.games.spyfall import GAME, packs
from narrator.questions import Answer
from narrator.script import Reply

PLAYERS = ["Ada", "Ben", "Cy", "Di", "Ed"]
LISTED = list(packs.standard())[:24]
TIME_UP = {"ask": "round"}


def play(*moves, **options):
    """Cy is the first spy, and the place is the bakery."""
    record = {
        "game": "spyfall",
        "players": [{"name": name} for name in PLAYERS],
        "options": options,
        "draws": [[2], LISTED, ["Bakery"]],
        "moves": moves,
    }
    return replay(record, all_games())


def accuse(by, accused):
    return {"ask": "round", "by": by, "accuse": accused}


def guess(by, location):
    return {"ask": "round", "by": by, "location": location}


def hands(count):
    return {"ask": "indict", "count": count}


def last_guess(location):
    return {"ask": "last_guess", "location": location}


def name(ask, *names):
    return {"ask": ask, "targets": list(names)}


def again(**votes):
    return {"ask": "again", "votes": votes}


LAST_GUESS, IN_TURN, BONUS = {"last_guess": True}, {"final_accusations": True}, {"accuser_bonus": True}
CATCH = [accuse("Ada", "Cy"), hands(4)]


@pytest.mark.parametrize(
    ("moves", "options", "ending", "scores"),
    [
        ([TIME_UP], {}, "time_up", [0, 0, 2, 0, 0]),
        ([guess("Cy", "bakery")], {}, "right_guess", [0, 0, 4, 0, 0]),
        ([guess("Cy", "Campsite")], {}, "wrong_guess", [1, 1, 0, 1, 1]),
        (CATCH, {}, "spy_indicted", [1, 1, 0, 1, 1]),
        ([accuse("Ada", "Ben"), hands(4)], {}, "innocent_indicted", [0, 0, 4, 0, 0]),
        ([accuse("Cy", "Ben"), hands(4)], BONUS, "innocent_indicted", [0, 0, 4, 0, 0]),
        ([accuse("Ada", "Cy"), hands(3), TIME_UP], {}, "time_up", [0, 0, 2, 0, 0]),
        (CATCH, BONUS, "spy_indicted", [2, 1, 0, 1, 1]),
        ([accuse("Ben", "Cy"), hands(3), *CATCH], BONUS, "spy_indicted", [2, 1, 0, 1, 1]),
        ([accuse("Ada", "Cy"), hands(3), guess("Cy", "Campsite")], BONUS, "wrong_guess", [1, 1, 0, 1, 1]),
        ([*CATCH, last_guess("Bakery")], LAST_GUESS | BONUS, "right_guess", [0, 0, 4, 0, 0]),
        ([*CATCH, last_guess("Campsite")], LAST_GUESS | BONUS, "spy_indicted", [2, 1, 0, 1, 1]),
        ([TIME_UP, *[name("accuse")] * 5], IN_TURN, "time_up", [0, 0, 2, 0, 0]),
        (
            [TIME_UP, name("accuse"), name("accuse", "Cy"), hands(4)],
            IN_TURN | BONUS,
            "spy_indicted",
            [1, 2, 0, 1, 1],
        ),
        ([TIME_UP, name("accuse", "Ed"), hands(4)], IN_TURN, "innocent_indicted", [0, 0, 4, 0, 0]),
        ([name("leave", "Cy")], {}, "called_off", [0, 0, 0, 0, 0]),
        ([name("leave", "Ed"), accuse("Ada", "Cy"), hands(3)], {}, "spy_indicted", [1, 1, 0, 1, 0]),
        ([*CATCH, name("leave", "Cy")], LAST_GUESS, "spy_indicted", [1, 1, 0, 1, 1]),
    ],
)
def test_each_ending_scores_as_the_rules_say(moves, options, ending, scores):
    result = play(*moves, **options)
    assert result["rounds"] == [{"spy": "Cy", "location": "Bakery", "ending": ending}]
    assert (list(result["scores"].values()), result["next"]) == (scores, "again")


def test_one_ballot_against_defeats_an_indictment():
    votes = {"Ada": True, "Ben": True, "Di": False, "Ed": True}
    assert play(accuse("Ada", "Cy"), {"ask": "indict", "votes": votes})["next"] == "round"
    assert play(accuse("Ada", "Cy"), {"ask": "indict", "votes": votes | {"Di": True}})["next"] == "again"


@pytest.mark.parametrize(
    "moves",
    [
        [accuse("Ada", "Ada")],
        [accuse("Ada", "Ben"), hands(0), accuse("Ada", "Cy")],
        [accuse("Ada", "Ben"), guess("Cy", "Bakery")],
        [accuse("Ada", "Ben"), hands(5)],
        [accuse("Cy", "Ben") | {"location": "Bakery"}],
        [guess("Cy", "Stuck Lift")],
        [guess("Ada", "Bakery")],
        [{"ask": "round", "accuse": "Cy"}],
    ],
)
def test_an_illegal_move_is_refused_by_its_index(moves):
    with pytest.raises(BadRecord) as refused:
        play(*moves)
    assert refused.value.move == len(moves) - 1


def test_draws_votes_and_counts_may_be_written_as_text():
    record = {
        "game": "spyfall",
        "players": [{"name": name} for name in PLAYERS],
        "draws": [["2"], [place.upper().replace("'", "\u2019") for place in LISTED], ["bakery"]],
        "moves": [accuse("Ada", "Cy"), hands("4"), again(Ada="false")],
    }
    assert replay(record, all_games()) == play(*CATCH, again(Ada=False))


def test_a_record_cannot_deal_roles():
    players = [{"name": each, "role": "spy"} for each in PLAYERS]
    with pytest.raises(BadRecord, match="no roles"):
        replay({"game": "spyfall", "players": players}, all_games())


@pytest.mark.parametrize(
    ("vote", "then"),
    [(again(Ada=True, Ben=False), "round"), (again(Ada=True, Ben=False, Cy=False), None), (again(), None)],
)
def test_the_table_votes_on_another_round(vote, then):
    assert play(TIME_UP, vote)["next"] == then


@pytest.mark.parametrize(("options", "then"), [({"no_votes": "play_on"}, "round"), ({}, None)])
def test_going_on_before_anyone_has_voted_ends_only_an_older_record(options, then):
    assert play(TIME_UP, {"ask": "again", "timed_out": {}}, **options)["next"] == then


@pytest.mark.parametrize(
    ("cast", "then"),
    [
        ({}, "round"),
        ({"Ada": True, "Ben": True}, "round"),
        ({"Ada": True, "Ben": True, "Di": False}, "round"),
        ({"Ada": True, "Ben": True, "Di": True}, "again"),
    ],
)
def test_without_every_ballot_an_indictment_needs_most_of_them_and_none_against(cast, then):
    closed = {"ask": "indict", "timed_out": {voter: {"votes": vote} for voter, vote in cast.items()}}
    assert play(accuse("Ada", "Cy"), closed)["next"] == then


def test_a_last_guess_that_is_not_waited_for_is_lost():
    result = play(*CATCH, {"ask": "last_guess", "timed_out": {}}, **LAST_GUESS)
    assert result["rounds"][0]["ending"] == "spy_indicted"


@pytest.mark.parametrize("between", [[], [again(Ada=True)], [again(Ada=True), accuse("Ada", "Ben")]])
def test_finishing_keeps_the_scores_so_far(between):
    result = play(TIME_UP, *between, {"ask": "finish"})
    assert (result["winners"], sum(result["scores"].values())) == (["Cy"], 2)


def test_finishing_during_a_last_guess_adds_no_points():
    opening = [TIME_UP, again(Ada=True)]
    spy = play(*opening)["rounds"][1]["spy"]
    caught = [accuse(next(each for each in PLAYERS if each != spy), spy), hands(4)]
    assert play(*opening, *caught, {"ask": "finish"}, **LAST_GUESS)["scores"] == play(TIME_UP)["scores"]


def test_a_round_that_is_dealt_again_is_not_counted():
    result = play({"ask": "redeal_round"}, TIME_UP, TIME_UP, TIME_UP, rounds=3)
    assert [each["ending"] for each in result["rounds"]] == ["redealt", *["time_up"] * 3]
    assert len({each["location"] for each in result["rounds"]}) == 4 and result["winner"]


@pytest.mark.parametrize("moves", [[{"ask": "finish"}], [TIME_UP, {"ask": "redeal_round"}]])
def test_no_way_out_is_taken_where_it_makes_no_sense(moves):
    with pytest.raises(BadRecord, match="The open question is"):
        play(*moves)


def test_points_add_up_over_a_set_number_of_rounds():
    result = play(TIME_UP, TIME_UP, TIME_UP, rounds=3)
    turns = Counter(each["spy"] for each in result["rounds"])
    assert result["scores"] == {each: 2 * turns[each] for each in PLAYERS}
    assert result["winners"] == [each for each in PLAYERS if turns[each] == max(turns.values())]


def test_equal_scores_share_the_win():
    result = play(*CATCH, rounds=1)
    assert (result["winner"], result["winners"]) == ("tie", ["Ada", "Ben", "Di", "Ed"])


def test_an_accusation_is_dropped_if_the_accused_goes_home():
    assert play(accuse("Ada", "Ben"), name("leave", "Ben"))["next"] == "round"


def test_the_game_ends_when_fewer_than_three_are_left():
    leaving = [name("leave", each) for each in ("Ada", "Ben", "Di")]
    assert play(*leaving)["winner"] == "nobody"
    assert play(TIME_UP, *leaving)["winners"] == ["Cy"]


def endless(players, rounds, rng):
    """Every round runs out of time, and the table votes for more."""
    setup = Setup(GAME)
    run = Stepper(GAME(setup.deal(players, rng), setup.options(players)), chance_from(rng))
    run.advance()
    while len(run.game.series.rounds) < rounds:
        votes = [question for question in run.ask.questions if question.name == "again"]
        run.advance(Reply({question.id: Answer(votes=(True,)) for question in votes}))
    return run.game.series.rounds


def test_each_seat_is_the_spy_equally_often():
    turns = Counter(each.spy for seed in range(10) for each in endless(5, 200, random.Random(seed)))
    chi_squared = sum((turns[seat] - 400) ** 2 / 400 for seat in range(5))
    assert chi_squared < 13.3  # a fair draw stays below this 99 times in 100


def test_no_location_comes_twice_until_the_pack_is_used_up():
    pack = packs.standard()
    rounds = endless(4, 2 * len(pack), random.Random(0))
    for half in (rounds[: len(pack)], rounds[len(pack) :]):
        assert sorted(each.location for each in half) == sorted(pack)
    assert all(each.location in each.listed and len(set(each.listed)) == 24 for each in rounds)


@given(st.integers(4, 12), st.integers())
def test_everyone_but_the_spy_has_a_job_at_the_location(players, seed):
    [dealt] = endless(players, 1, random.Random(seed))
    assert sorted([*dealt.jobs, dealt.spy]) == list(range(players))
    assert set(dealt.jobs.values()) <= set(packs.standard()[dealt.location])
    assert players > 8 or len(set(dealt.jobs.values())) == players - 1


@given(
    st.integers(4, 12),
    st.integers(),
    st.fixed_dictionaries(dict.fromkeys(LAST_GUESS | IN_TURN, st.booleans())),
)
def test_random_taps_always_bring_a_round_to_one_sides_points(players, seed, options):
    rng, setup = random.Random(seed), Setup(GAME).with_options(options | {"rounds": 1})
    run = Stepper(GAME(setup.deal(players, rng), setup.options(players)), chance_from(rng))
    run.advance()
    while run.ask:
        asked = [
            each for each in run.ask.questions if not each.tucked or (each.has_choices and rng.random() < 0.2)
        ]
        run.advance(Reply({question.id: bots.at_random(question, rng) for question in asked}))
    series, spy = run.game.series, run.game.series.round.spy
    assert dict(series.scores) in ({spy: 2}, {spy: 4}, dict.fromkeys(series.others(spy), 1))
