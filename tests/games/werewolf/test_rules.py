import pytest

from narrator.engine.records import BadRecord
from tests.games.werewolf.records import counts, eat, pick, play, vote, witch

PLAIN = "werewolf villager villager villager villager villager"


def refused(roles, *moves, **more):
    """Why the last move is refused."""
    with pytest.raises(BadRecord) as error:
        play(roles, *moves, **more)
    assert error.value.move == len(moves) - 1
    return str(error.value)


def test_nothing_is_declared_before_the_hunters_shot_even_at_parity():
    game = ("werewolf hunter villager villager", eat(), vote(Ada="Di"), eat("Ben"))
    waiting = play(*game, wolves_win="parity")
    assert (waiting["next"], waiting["winner"]) == ("hunter", None)
    assert play(*game, pick("hunter", "Ada"), wolves_win="parity")["winner"] == "village"


@pytest.mark.parametrize(("rule", "winner"), [("parity", "werewolves"), ("last_villager", None)])
def test_when_wolves_win(rule, winner):
    assert (
        play("werewolf werewolf villager villager villager", eat("Cy"), wolves_win=rule)["winner"] == winner
    )


def test_mixed_lovers_hold_off_a_win_at_parity_and_win_as_the_last_two():
    game = ("werewolf cupid villager villager", pick("cupid", "Ada", "Ben"), eat("Cy"))
    assert play(*game, wolves_win="parity")["next"] == "vote"
    result = play(*game, vote(Ada="Di"), wolves_win="parity")
    assert (result["winner"], result["winners"]) == ("lovers", ["Ada", "Ben"])


def test_lovers_may_not_harm_each_other():
    assert "Ada cannot" in refused(
        "werewolf cupid villager villager", pick("cupid", "Ada", "Ben"), eat("Ben")
    )
    bound = ("werewolf cupid witch villager villager", pick("cupid", "Cy", "Di"), eat())
    assert "Cy cannot" in refused(*bound, witch(poison="Di"))
    assert "Di cannot" in refused(*bound, witch(), vote(Di="Cy"))


def test_the_witch_heals_herself_and_nobody_dies():
    assert len(play("werewolf witch villager villager", eat("Ben"), witch(heal="Ben"))["alive"]) == 4


def test_a_hunter_who_dies_of_grief_still_shoots():
    result = play("werewolf cupid hunter villager villager", pick("cupid", "Cy", "Di"), eat("Di"))
    assert (result["alive"], result["next"]) == (["Ada", "Ben", "Ed"], "hunter")


def test_a_thief_must_take_one_of_two_wolves_and_hunts_that_night():
    roles, spare = "thief villager villager villager", ["werewolf", "werewolf"]
    refused(roles, {"ask": "thief", "card": None}, spare=spare)
    assert play(roles, {"ask": "thief", "card": "werewolf"}, spare=spare)["next"] == "werewolves"


@pytest.mark.parametrize(("roll", "dead"), [(29, "Ben"), (30, "Cy")])
def test_a_little_girl_who_is_caught_dies_in_the_victims_place(roll, dead):
    result = play("werewolf little_girl villager villager", {"ask": "peek"}, eat("Cy"), draws=[[99], [roll]])
    assert {"Ada", "Ben", "Cy", "Di"} - set(result["alive"]) == {dead}


def test_the_little_girl_peeks_only_when_the_record_says_so():
    assert play("werewolf little_girl villager villager")["next"] == "werewolves"


def test_a_small_village_may_skip_the_first_hunt():
    assert play(PLAIN, first_night_victim=False)["next"] == "vote"


class TestSpokenCounts:
    def test_they_decide_like_ballots(self):
        assert play(PLAIN, eat(), counts(Ada=3, Ben=2))["winner"] == "village"

    def test_a_tie_goes_to_a_run_off_among_the_tied(self):
        assert play(PLAIN, eat(), counts(Ada=2, Ben=2))["next"] == "runoff"
        assert "not in this vote" in refused(PLAIN, eat(), counts(Ada=2, Ben=2), counts("runoff", Cy=1))

    def test_the_sheriff_adds_one_vote_to_the_most_that_can_be_counted(self):
        elected = (PLAIN, counts("election", Ben=6), eat())
        assert play(*elected, counts(Ada=7), sheriff="start")["winner"] == "village"
        assert "only 7" in refused(*elected, counts(Ada=7, Cy=1), sheriff="start")

    def test_the_raven_adds_his_two_himself(self):
        game = ("werewolf raven villager villager", pick("raven", "Ada"), eat())
        assert play(*game, counts(Ada=1, Cy=2))["winner"] == "village"

    @pytest.mark.parametrize("bad", [{"Ada": -1}, {"Zed": 1}, {"Ada": "three"}, {"Ada": 1.5}, {"Ada": True}])
    def test_nonsense_is_refused(self, bad):
        assert refused(PLAIN, eat(), counts(**bad))

    def test_an_election_that_the_host_closed_empty_goes_to_a_run_off(self):
        assert play(PLAIN, {"ask": "election", "timed_out": {}}, sheriff="start")["next"] == "runoff"

    def test_an_election_needs_a_vote(self):
        assert "At least one vote" in refused(PLAIN, counts("election"), sheriff="start")


class TestFurtherRoles:
    def test_the_big_bad_wolf_loses_his_power_once_a_wolf_has_died(self):
        night = ("big_bad_wolf werewolf" + " villager" * 6, eat("Cy"), pick("big_bad_wolf", "Di"))
        assert play(*night, vote(), eat("Ed"))["next"] == "big_bad_wolf"
        assert play(*night, vote(Ed="Ben"), eat("Ed"))["next"] == "vote"

    def test_the_wolf_father_infects_only_once(self):
        game = ("wolf_father" + " villager" * 6, eat("Ben"), pick("wolf_father", "Ben"), vote(), eat("Cy"))
        result = play(*game)
        assert (result["next"], "Ben" in result["alive"], "Cy" in result["alive"]) == ("vote", True, False)

    def test_a_revealed_idiot_dies_with_the_elder(self):
        roles = "werewolf idiot elder villager villager villager"
        assert play(roles, eat("Cy"), vote(Ada="Ben"), eat("Cy"))["alive"] == ["Ada", "Di", "Ed", "Flo"]
        assert "Ben" in play(roles, eat("Cy"), vote(), eat("Cy"))["alive"]

    @pytest.mark.parametrize("roles", ["elder villager", "villager elder"])
    def test_a_hunter_who_grieves_on_the_night_of_the_elders_poisoning_keeps_his_shot(self, roles):
        elder, beloved = ("Ada", "Ben") if roles.startswith("elder") else ("Ben", "Ada")
        night = (pick("cupid", beloved, "Cy"), eat(beloved), witch(poison=elder))
        assert play(f"{roles} hunter cupid witch werewolf villager", *night)["next"] == "hunter"

    def test_the_white_werewolf_and_his_wolf_lover_can_win_together(self):
        game = (
            "white_werewolf werewolf cupid villager",
            pick("cupid", "Ada", "Ben"),
            eat("Cy"),
            vote(Ada="Di"),
        )
        assert play(*game)["winner"] == "lovers"


class TestGoingHome:
    def test_the_last_wolf_leaving_ends_the_game(self):
        assert play(PLAIN, pick("leave", "Ada"))["winner"] == "village"

    def test_it_fires_no_shot_and_breaks_no_heart(self):
        result = play(
            "werewolf cupid hunter villager villager", pick("cupid", "Cy", "Di"), pick("leave", "Cy")
        )
        assert (result["alive"], result["next"]) == (["Ada", "Ben", "Di", "Ed"], "werewolves")

    def test_a_dead_hunter_who_leaves_takes_his_shot_with_him(self):
        assert play("werewolf hunter villager villager", eat("Ben"), pick("leave", "Ben"))["next"] == "vote"

    def test_nobody_leaves_twice(self):
        assert "only once" in refused(PLAIN, pick("leave", "Ben"), pick("leave", "Ben"))
