"""The actor, the devoted servant and the manipulator."""

import random

import pytest

from narrator.engine.records import BadRecord, replay
from narrator.engine.setup import Setup
from narrator.games import all_games
from narrator.games.werewolf import GAME
from narrator.refusal import Refusal
from tests.games.werewolf.nights import VILLAGERS, choosing
from tests.games.werewolf.records import eat, pick, play, record, vote, witch
from tests.games.werewolf.test_cards import card

PROPS = ["bear_tamer", "little_girl", "fox"]


def act(prop):
    return {"ask": "actor", "card": prop}


def swap(*master):
    return pick("devoted_servant", *master)


def acted(roles, *moves, props=PROPS):
    return replay(record(roles, *moves) | {"props": props}, all_games())


def grouped(roles, groups, *moves, **options):
    game = record(roles, *moves, **options)
    game["players"] = [
        player | {"group": group} for player, group in zip(game["players"], groups, strict=True)
    ]
    return replay(game, all_games())


def test_the_actor_is_his_prop_to_the_seer_the_bear_and_in_death(party):
    table = party(7).start("actor", "werewolf", "seer", *VILLAGERS, props=PROPS)
    table.play_until("day1/vote", choosing(actor="Bear Tamer", seer="Ada", werewolves="Ed"))
    assert "Ada is the bear tamer." in card(table, "Cy")
    assert any("smells" in line for line in table.room.lines)
    table.play_until("night2/seer", choosing(vote="Ada"))
    assert table.public()["seats"][0]["role"] == "Bear Tamer"
    table.room.lines.clear()
    table.play_until("day2/talk", choosing(werewolves="Flo"))
    assert not any("Fox" in line or "bear" in line for line in table.room.lines)


def test_each_prop_is_called_whichever_he_took(party):
    def night(prop):
        table = party(7).start("actor", "werewolf", "seer", *VILLAGERS, props=["cupid", "witch", "fox"])
        table.play_until("day1/talk", choosing(actor=prop, cupid="Ada,Cy", werewolves="Ed"))
        table.play_until("day2/talk", choosing(werewolves="Flo", vote="Gus"))
        return table.room.lines, table.table.clock.now

    assert night("Cupid") == night("Fox") == night("")


def test_a_miss_as_the_fox_ends_only_that_prop():
    moves = act("fox"), pick("fox", "Ed"), eat(), vote(), act("little_girl"), {"ask": "peek"}
    assert acted("actor werewolf villager villager villager villager", *moves)["next"] == "werewolves"


@pytest.mark.parametrize("props", [["angel"], ["fox", "fox"], ["seer"]])
def test_props_are_other_cards_from_the_list(props):
    with pytest.raises(BadRecord):
        acted("actor werewolf seer villager", props=props)


def test_the_host_chooses_some_props_and_the_rest_are_drawn():
    setup = Setup(GAME).with_deck({"actor": 1, "seer": 1, "werewolf": 1, "villager": 4})
    for seed in range(20):
        props = setup.with_options({"prop_2": "cupid"}).deal(7, random.Random(seed)).props
        assert len(set(props)) == 3 and "cupid" in props and "seer" not in props
    with pytest.raises(Refusal, match="seer is there twice"):
        setup.with_options({"prop_1": "seer"}).review(7)


def test_after_a_swap_the_dead_is_shown_as_the_servant_and_she_is_seen_as_her_new_card(party):
    table = party(7).start("devoted_servant", "werewolf", "seer", "hunter", *VILLAGERS[:3])
    table.play_until("day1/devoted_servant", choosing(werewolves="Di"))
    assert len({table.phone(name)["question"]["prompt"] for name in ("Ada", "Ben", "Cy")}) == 1
    table.play_until("day1/cards", choosing(devoted_servant="Di"))
    assert table.public()["seats"][3]["role"] == "Devoted Servant"
    assert table.phone("Ada")["card"]["title"] == "Hunter"
    assert "Ada is the hunter." in card(table.play_until("night2/werewolf", choosing(seer="Ada")), "Cy")


@pytest.mark.parametrize("reveal", ["role", "nothing"])
def test_a_first_night_role_is_called_again_whether_or_not_she_took_it(party, reveal):
    def second_night(*roles):
        table = party(7, reveal=reveal).start("devoted_servant", *roles, "werewolf", *VILLAGERS[:3])
        table.play_until("day1/vote", choosing(wild_child="Gus", werewolves="Ben", devoted_servant="Ben"))
        table.room.lines.clear()
        return table.play_until("day2/talk", choosing(wild_child="Gus", werewolves="Flo")).room.lines

    heard = second_night("wild_child", "villager")
    assert heard == second_night("villager", "wild_child") and any("Wild child" in line for line in heard)


def test_cards_are_read_again_once_a_dawn_however_many_may_have_changed(party):
    table = party(7, reveal="nothing").start(
        "devoted_servant", "werewolf", "cursed", "hunter", *VILLAGERS[:3]
    )
    table.play_until("day1/talk", choosing(werewolves="Di", hunter="Ed"))
    assert table.out() == ["Di", "Ed"] and sum("may have changed" in line for line in table.room.lines) == 1


def test_a_revealed_idiots_card_stays_spent_but_she_votes():
    deal = "devoted_servant werewolf idiot villager villager"
    taken = eat(), vote(Ben="Cy"), eat("Cy"), swap("Cy")
    assert play(deal, *taken, vote(Ada="Ben"))["winner"] == "village"
    assert "Ada" not in play(deal, *taken, vote(Ben="Ada"))["alive"]


def test_a_swap_robs_the_tanner_and_renews_the_witch():
    assert (
        play("devoted_servant werewolf tanner villager", eat(), vote(Ben="Cy"), swap("Cy"))["winner"] is None
    )
    moves = eat("Cy"), witch(poison="Di"), swap("Cy"), vote(), eat(), witch(poison="Ben")
    assert play("devoted_servant werewolf witch villager villager", *moves)["winner"] == "village"


def test_the_manipulator_wins_before_wolves_at_parity_but_not_without_his_power():
    moves = eat("Cy"), vote(Ben="Di")
    won = grouped("manipulator werewolf villager villager", "aabb", *moves, wolves_win="parity")
    assert (won["winner"], won["winners"]) == ("manipulator", ["Ada"])
    assert grouped("manipulator werewolf villager elder", "aabb", *moves)["winner"] is None


def test_the_groups_are_the_halves_of_the_table_and_a_record_needs_them():
    deal = Setup(GAME).with_deck({"manipulator": 1, "werewolf": 1, "villager": 3}).deal(5, random.Random(0))
    assert deal.groups == list("aaabb")
    with pytest.raises(BadRecord, match="group"):
        play("manipulator werewolf villager villager")
