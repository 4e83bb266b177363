"""The club favourites, and what a host's own role can do."""

import json

import pytest

from narrator.engine.records import replay
from narrator.games import all_games
from narrator.games.werewolf import GAME
from tests.games.werewolf.nights import VILLAGERS, choosing
from tests.games.werewolf.records import eat, pick, play, vote, witch
from tests.games.werewolf.test_cards import card


def own(**fields):
    return {"roles": [{"name": "Owl", "card": "You hoot.", **fields}]}


def with_owl(party, *roles, options=None, **fields):
    table = party(7, **options or {})
    table.host("upload", filename="owl.json", text=json.dumps(own(**fields)))
    return table.start(*roles, *["villager"] * (7 - len(roles)))


def test_the_tanner_wins_alone_by_a_vote_and_in_no_other_way():
    deal = "tanner werewolf villager villager elder"
    assert play(deal, eat(), vote(Ben="Ada"))["winners"] == ["Ada"]
    assert play(deal, eat(), vote(Ben="Ada"))["winner"] == "tanner"
    assert play(deal, eat("Ada"), vote(Cy="Ben"))["winners"] == ["Cy", "Di", "Ed"]
    assert play(deal, eat(), vote(Ben="Ed"), eat(), vote(Ben="Ada"))["winner"] is None


def test_the_tanner_wins_before_the_wolves_and_by_the_sheriffs_pick():
    moves = vote("election", Ada="Ben"), eat("Di"), vote(Ada="Cy", Cy="Ada"), pick("sheriff_tie", "Ada")
    assert play("tanner werewolf villager villager", *moves, sheriff="start")["winner"] == "tanner"
    at_parity = play("tanner werewolf villager villager", eat("Di"), vote(Ben="Ada"), wolves_win="parity")
    assert at_parity["winner"] == "tanner"


def test_the_minion_is_prey_and_wins_only_with_the_wolves():
    deal = "minion werewolf villager villager"
    assert play(deal, eat("Ada"), vote(Ben="Cy"), eat("Di"))["winners"] == ["Ada", "Ben"]
    assert play(deal, eat(), vote(Cy="Ben"))["winners"] == ["Cy", "Di"]
    assert play(deal, eat("Cy"), wolves_win="parity")["winner"] is None


def test_the_minion_knows_the_wolves_and_the_masons_each_other(party):
    table = party(7).start("minion", "werewolf", "mason", "mason", *VILLAGERS[:3]).play_until("deal/ready")
    assert "The wolves: Ben." in card(table, "Ada") and "when the wolves equal the rest" in card(table, "Ada")
    assert "hunt alone" in card(table, "Ben")
    assert "same card as you: Di." in card(table, "Cy")


@pytest.mark.parametrize(("sees", "seen"), [("role", "a werewolf"), ("side", "on the wolves' side")])
def test_only_the_seer_is_deceived_by_the_lycan(party, sees, seen):
    table = party(7, seer_sees=sees).start("seer", "lycan", "fox", *VILLAGERS[:3], "werewolf")
    table.play_until("day1/talk", choosing(seer="Ben", fox="Ben", werewolves="Ben"))
    assert f"Ben is {seen}." in card(table, "Ada") and "No wolf is among" in card(table, "Cy")
    assert any("the lycan" in line and "Ben" in line for line in table.room.lines)


def test_the_cursed_joins_the_pack_unless_saved_poisoned_or_powerless():
    deal, hunted = "cursed werewolf witch villager elder", [vote(Cy="Ben")]
    assert play(deal, eat("Ada"), witch(), *hunted)["winner"] is None
    assert play(deal, eat("Ada"), witch(heal="Ada"), *hunted)["winner"] == "village"
    assert "Ada" not in play(deal, eat(), witch(poison="Ada"))["alive"]
    assert "Ada" not in play(deal, eat(), witch(), vote(Ben="Ed"), eat("Ada"))["alive"]
    second_victim = play("cursed big_bad_wolf villager villager", eat("Cy"), pick("big_bad_wolf", "Ada"))
    assert second_victim["alive"] == ["Ben", "Di"]


def test_everyone_reads_their_card_again_and_the_cursed_finds_it_changed(party):
    table = party(7).start("cursed", "werewolf", "seer", *VILLAGERS)
    table.play_until("day1/cards", choosing(werewolves="Ada"))
    assert "Your pack: Ben." in card(table, "Ada") and "The pack came for you." in card(table, "Ada")
    assert not table.out()


def test_the_prince_is_spared_once_and_keeps_his_vote():
    deal, spared = "prince werewolf villager villager", (eat(), vote(Ben="Ada"), eat())
    assert play(deal, *spared, vote(Ada="Ben"))["winner"] == "village"
    assert "Ada" not in play(deal, *spared, vote(Ben="Ada"))["alive"]


def test_a_shield_stops_wolves_and_poison_but_no_vote_and_a_pass_spends_nothing():
    def after(*moves):
        return play("owl werewolf witch villager villager", *moves, own_file=own(power="shield", uses=1))

    assert len(after(pick("owl", "Di"), eat("Di"), witch())["alive"]) == 5
    assert len(after(pick("owl", "Di"), eat(), witch(poison="Di"))["alive"]) == 5
    assert "Di" not in after(pick("owl", "Di"), eat(), witch(), vote(Ben="Di"))["alive"]
    assert after(pick("owl", "Di"), eat(), witch(), vote())["next"] == "werewolves"
    assert after(pick("owl"), eat(), witch(), vote())["next"] == "owl"


def test_a_kill_comes_after_the_witch_and_counts_its_uses():
    def after(*moves):
        return play("owl werewolf witch villager villager", *moves, own_file=own(power="kill", uses=2))

    first = eat("Di"), witch(heal="Di"), pick("owl", "Di"), vote()
    assert "Di" not in after(*first)["alive"]
    assert after(*first, eat(), witch(), pick("owl", "Ed"), vote(), eat(), witch())["next"] == "vote"


def test_a_block_stops_a_power_for_a_night_and_spends_none_but_never_stops_the_pack():
    def after(*moves):
        return play("owl werewolf witch villager villager", *moves, own_file=own(power="block"))

    blocked = pick("owl", "Cy"), eat(), witch(poison="Di"), vote()
    assert len(after(*blocked)["alive"]) == 5
    assert "Di" not in after(*blocked, pick("owl"), eat(), witch(poison="Di"))["alive"]
    assert "Di" not in after(pick("owl", "Ben"), eat("Di"), witch())["alive"]


@pytest.mark.parametrize("night", ["called", "quick"])
def test_a_blocked_seer_learns_only_that(party, night):
    table = with_owl(party, "owl", "seer", "werewolf", options={"night": night}, power="block")
    table.play_until("day1/talk", choosing(owl="Ben", seer="Cy", werewolves="Gus"))
    assert "blocked your power" in card(table, "Ben") and "Cy is" not in card(table, "Ben")


@pytest.mark.parametrize(
    ("learns", "target", "learnt"),
    [
        ("power", "Ben", "Ben has a power."),
        ("power", "Cy", "Cy has no power."),
        ("side", "Cy", "Cy is on the wolves' side."),
        ("role", "Ben", "Ben is the hunter."),
    ],
)
def test_what_is_learnt(party, learns, target, learnt):
    table = with_owl(party, "owl", "hunter", "werewolf", power="learn", learns=learns)
    assert learnt in card(table.play_until("night1/werewolf", choosing(owl=target)), "Ada")


def test_a_silence_is_announced_and_lasts_a_day(party):
    table = with_owl(party, "owl", "werewolf", power="silence")
    table.play_until("day1/talk", choosing(owl="Cy", werewolves="Gus"))
    assert any(line.startswith("Cy") and "not speak" in line for line in table.room.lines)
    assert table.public()["seats"][2]["badges"] == ["Silenced"]
    assert not table.play_until("day2/talk", choosing(werewolves="Flo")).public()["seats"][2]["badges"]


def test_one_who_need_only_stay_in_wins_with_either_side():
    def winners(*moves):
        return play(
            "owl werewolf villager villager", *moves, own_file=own(wins="alive"), wolves_win="parity"
        )["winners"]

    assert winners(eat(), vote(Cy="Ben")) == ["Ada", "Cy", "Di"]
    assert winners(eat("Cy"), vote(Ben="Di")) == ["Ada", "Ben"]
    assert winners(eat("Ada"), vote(Cy="Ben")) == ["Cy", "Di"]


@pytest.mark.parametrize("power", ["learn", "shield", "kill", "block", "silence"])
def test_a_wolf_with_a_power_never_has_two_questions_at_once(party, power):
    table = with_owl(party, "owl", "werewolf", options={"night": "quick"}, side="werewolves", power=power)
    asked = []

    def note(question):
        asked.append([each.name for each in table.table.conductor.asking.ask.questions if each.seat == 0])
        return choosing(werewolves="Gus")(question)

    table.play_until("day1/talk", note)
    assert ["owl"] in asked and ["werewolves"] in asked and max(map(len, asked)) == 1


def test_its_text_stays_text_through_a_restart_and_into_the_record(party):
    name, text = "{role} 50% }|<i>", "{0.__class__} {count:a|b} }} \\n"
    table = party(7)
    table.host("make", entry={"name": name, "card": text, "power": "kill", "uses": 1})
    table.host("start")
    table.play_until("night1/werewolf").restart()
    table.host("resume")
    table.play_until(choose=table.at_random)
    faces = [table.phone(each)["card"] for each in table.tokens]
    assert sum(face["title"] == name and face["text"].startswith(text) for face in faces) == 1
    saved = table.table.conductor.saved
    record = json.loads(json.dumps(saved.recorder.record))
    assert replay(record, all_games())["winner"] == saved.stepper.outcome.winner
    assert "role_50_i" in saved.dealt.roles and "role_50_i" not in GAME.cards


def test_a_removed_role_leaves_the_rest_of_the_deck_as_it_was(party):
    table = party(7)
    table.host("make", entry={"name": "Owl", "card": "You hoot."})
    table.host("deck", deck={"werewolf": 1, "owl": 1, "fox": 1, "villager": 4})
    assert table.table.lobby.setup.deck(7)["owl"] == 1
    table.host("make", replacing="Owl")
    assert table.table.lobby.setup.deck(7) == {"werewolf": 1, "fox": 1, "villager": 4}
