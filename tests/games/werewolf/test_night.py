"""The night as players meet it: what is said, what each phone shows, and how long it takes."""

import json
import os
import random

import pytest

from narrator.engine.records import replay
from narrator.engine.simulation import simulate
from narrator.games.werewolf import GAME
from tests.conformance.setups import random_setup
from tests.games.werewolf.nights import VILLAGERS, choosing
from tests.party import passing


def notes(table, name):
    return " ".join(table.phone(name)["card"]["notes"])


def timed_night(table, night, choose):
    """What the table hears in a night and its dawn, and when."""
    table.play_until(f"night{night}/seer", choose)
    start, heard, timeline = table.table.clock.now, len(table.room.lines), []
    while table.key != f"day{night}/talk":
        table.answer_all(choose)
        table.wait(0.25)
        clock = table.public()["clock"]
        timeline.append(
            (table.table.clock.now - start, table.key, clock and clock["total"], table.room.lines[heard:])
        )
    return timeline


@pytest.mark.parametrize(
    ("option", "learnt"), [("role", "Ben is a werewolf."), ("side", "Ben is on the wolves' side.")]
)
def test_the_seers_result_stays_until_done_and_then_on_her_card(party, option, learnt):
    table = (
        party(7, seer_sees=option).start("seer", "werewolf", "witch", *VILLAGERS).play_until("night1/seer")
    )
    table.answer("Ada", "Ben")
    table.wait(10)
    assert table.phone("Ada")["question"]["prompt"] == learnt
    table.play_until("night1/werewolf")
    assert f"Night 1: {learnt}" in notes(table, "Ada")
    assert all("Ben is" not in json.dumps(table.phone(name)) for name in table.tokens if name != "Ada")


def test_a_changed_and_doubled_choice_counts_once_and_the_next_role_keeps_its_turn(party):
    table = party(7).start("seer", "werewolf", "witch", *VILLAGERS).play_until("night1/seer")
    ticket = table.phone("Ada")["question"]["id"]
    for seat in (2, 1, 1):
        table.tap("Ada", "answer", question=ticket, picks={"targets": [seat]})
    table.play_until("night1/werewolf")
    table.tap("Ada", "answer", question=ticket, picks={"targets": [1]})
    assert notes(table, "Ada").count("Night 1") == 1 and "Ben is a werewolf" in notes(table, "Ada")
    assert table.key == "night1/werewolf"


class TestThePack:
    @pytest.fixture
    def table(self, party):
        return party(7).start("werewolf", "werewolf", "werewolf", *VILLAGERS).play_until("night1/werewolf")

    def test_cards_name_the_pack(self, table):
        assert "Your pack: Ben and Cy" in notes(table, "Ada")

    def test_wolves_see_each_others_picks_and_end_on_agreement(self, table):
        table.answer("Ada", "Di", do="draft")
        table.answer("Ben", "Ed")
        choices = table.phone("Cy")["question"]["picks"][0]["choices"]
        assert {each["label"]: each["picked_by"] for each in choices if each["picked_by"]} == {
            "Di": ["Ada"],
            "Ed": ["Ben"],
        }
        table.answer("Ada", "Di")
        table.answer("Cy", "Di")
        table.wait(10)
        assert table.key == "night1/werewolf"
        table.answer("Ben", "Di")
        table.wait(3)
        assert table.out() == ["Di"]

    def test_at_the_cap_the_most_picked_is_the_victim(self, table):
        table.answer("Ada", "Di")
        table.answer("Ben", "Ed", do="draft")
        table.answer("Cy", "Ed", do="draft")
        table.wait(65)
        assert table.out() == ["Ed"]


def test_dawn_comes_with_no_phone_answering(party):
    table = party(8).start(
        "thief",
        "cupid",
        "seer",
        "werewolf",
        "werewolf",
        "witch",
        "little_girl",
        "villager",
        spare=VILLAGERS[:2],
    )
    table.play_until("night1/thief").wait(300)
    assert table.public()["board"]["phase"] == "Day 1"
    assert (
        table.out() and sum("was called" in line or "were called" in line for line in table.room.lines) == 1
    )


def test_after_cupid_everyone_finds_a_note(party):
    table = (
        party(7)
        .start("cupid", "werewolf", "seer", *VILLAGERS)
        .play_until("night1/cupid/news", choosing(cupid="Di,Ed"))
    )
    prompts = {name: table.phone(name)["question"]["prompt"] for name in table.tokens}
    assert [name for name, prompt in prompts.items() if "You love" in prompt] == ["Di", "Ed"]
    assert max(map(len, prompts.values())) < 1.3 * min(map(len, prompts.values()))


def test_with_roles_hidden_a_night_is_the_same_with_the_seer_alive_or_dead(party):
    def second_night(*roles):
        table = party(7, reveal="nothing").start(*roles, "werewolf", *VILLAGERS)
        table.play_until("day1/talk", choosing(werewolves="Ada"))
        return timed_night(table, 2, choosing(werewolves="Di", seer="Cy"))

    assert second_night("seer", "witch") == second_night("witch", "seer")


def test_a_player_who_goes_home_in_their_own_step_is_not_given_away(party):
    def night(leaver):
        table = party(7, reveal="nothing").start("seer", "werewolf", "witch", *VILLAGERS)
        table.play_until("night1/seer").host("remove", guest=table.guest(leaver))
        start = table.table.clock.now
        return table.play_until("night1/werewolf").table.clock.now - start

    assert night("Ada") == night("Di")


def test_the_last_wolf_does_not_win_by_a_leaving_during_his_last_words(party):
    table = party(4, last_words=True, first_night_victim=True).start("werewolf", *VILLAGERS[:3])
    table.play_until("day1/last_words", choosing(werewolves="Di", vote="Ada"))
    table.host("remove", guest=table.guest("Cy"))
    assert "village wins" in table.play_until().public()["outcome"]


def test_a_role_known_to_be_dead_is_not_called(party):
    table = (
        party(7)
        .start("seer", "werewolf", "witch", *VILLAGERS)
        .play_until("day1/talk", choosing(werewolves="Ada"))
    )
    table.room.lines.clear()
    table.play_until("night2/witch", choosing(werewolves="Di"))
    assert not any("Seer" in line for line in table.room.lines)


def test_an_infection_sounds_exactly_like_a_heal(party):
    def night(**labels):
        table = party(7).start("seer", "wolf_father", "witch", "hunter", *VILLAGERS[:3])
        return timed_night(table, 1, choosing(werewolves="Di", **labels)), table.public()["seats"][3]["out"]

    assert night(wolf_father="Di") == night(witch="Di")


def test_the_child_turns_when_a_renamed_model_on_a_new_phone_dies(party):
    table = party(7).start("wild_child", "werewolf", "seer", *VILLAGERS)
    table.play_until("night1/werewolf", choosing(wild_child="Di"))
    table.host("rename", guest=table.guest("Di"), name="Diana")
    table.hand_over("Di", to="Diana")
    table.host("resume")
    table.play_until("night2/werewolf", choosing(werewolves="Diana"))
    assert "You hunt with Ben" in table.phone("Ada")["question"]["prompt"]


@pytest.mark.parametrize(
    ("target", "learnt", "again"),
    [("Cy", "a wolf among Ben, Cy and Di", True), ("Ed", "No wolf is among Di, Ed and Flo", False)],
)
def test_what_the_fox_learns(party, target, learnt, again):
    table = (
        party(7)
        .start("fox", "werewolf", "villager", *VILLAGERS)
        .play_until("night2/fox", choosing(fox=target, werewolves="Gus"))
    )
    assert learnt in notes(table, "Ada")
    assert bool(table.phone("Ada")["question"]["picks"]) == again
    assert table.public()["clock"]["total"] == 15


@pytest.mark.parametrize(("victim", "growls"), [("Ben", True), ("Ed", False)])
def test_the_bear_growls_at_a_living_neighbour(party, victim, growls):
    table = (
        party(7)
        .start("bear_tamer", "villager", "werewolf", *VILLAGERS)
        .play_until("day1/talk", choosing(werewolves=victim))
    )
    assert any("smells" in line for line in table.room.lines) == growls


def test_what_the_little_girl_glimpses_is_a_wolf(party):
    seen = set()
    for seed in range(12):
        table = party(7, seed=seed, peek_chance=50).start("little_girl", "werewolf", "seer", *VILLAGERS)
        seen.add(
            notes(table.play_until("night1/werewolf", choosing(peek="Peek")), "Ada").partition("Night 1: ")[2]
        )
    assert seen == {"You glimpse a werewolf: Ben.", "You peek, and see only shadows."}


class TestQuickNight:
    def test_everyone_has_a_list_to_tap_in_every_beat(self, party):
        table = party(12, night="quick", preset="chaos").start().play_until("deal/ready")
        beats = set()
        while table.key != "day1/campaign":
            if table.key and "/beat/" in table.key:
                beats.add(table.key)
                living = [name for name in table.tokens if name not in table.out()]
                for question in (table.phone(name)["question"] for name in living):
                    assert sum(len(pick["choices"]) for pick in question["picks"]) >= 5
            table.answer_all(passing)
            table.wait(1, step=1)
        assert len(beats) > 2

    def test_a_large_pack_has_no_longer_a_question_than_the_rest(self, party):
        table = party(20, night="quick").start(*["werewolf"] * 5, *["villager"] * 15)
        table.play_until("night1/beat/werewolf")
        assert table.phone("Ada")["question"]["prompt"] == "You hunt with the pack. Agree on a victim."

    @pytest.mark.parametrize(("players", "seconds"), [(8, 15), (12, 15), (20, 25)])
    def test_a_longer_list_is_given_longer(self, party, players, seconds):
        table = party(players, night="quick", first_night_victim=True)
        table.start("werewolf", *["villager"] * (players - 1)).play_until("night1/beat/werewolf")
        assert table.table.conductor.saved.stepper.ask.seconds == pytest.approx(seconds)

    def test_suspects_are_shown_at_the_end(self, party):
        table = party(5, night="quick", first_night_victim=True).start("werewolf", *VILLAGERS)
        table.play_until(choose=choosing(suspect="Ada", werewolves="Ben", vote="Ada"))
        story = table.public()["board"]["panels"][0]
        suspects = story["counts"][story["rows"].index(["Night 1", "Suspected in the dark"])]
        assert suspects == [{"player": "Ada", "count": "4", "voters": "Ben, Cy, Di and Ed"}]

    def test_the_same_choices_give_the_same_outcome_in_both_nights(self):
        for seed in range(int(os.environ.get("GAMES", "60"))):
            rng = random.Random(seed)
            players = rng.choice(GAME.players)
            game = simulate(random_setup(GAME, players, rng), players, rng)
            record = json.loads(json.dumps(game.record))
            called, quick = (
                replay(record | {"options": record["options"] | {"night": night}}, {"werewolf": GAME})
                for night in ("called", "quick")
            )
            assert called == quick and called["winner"] == game.outcome.winner, seed


def test_the_dead_guess_in_silence_and_are_scored_at_the_end(party):
    table = (
        party(7)
        .start("werewolf", "seer", "witch", *VILLAGERS)
        .play_until("day1/talk", choosing(werewolves="Di"))
    )
    assert "Stay silent" in table.phone("Di")["instruction"]
    assert table.phone("Di")["question"]["optional"]
    table.play_until(choose=choosing(guess="Ada", vote="Ada")).wait(10)
    assert table.public()["board"]["panels"][1]["rows"] == [["Di", "1", "1"]]
    assert any(line.startswith("Day 1.") and "Ada, a werewolf" in line for line in table.room.lines)


def test_last_words_come_before_the_reveal(party):
    table = party(7, last_words=True).start("werewolf", "seer", "witch", *VILLAGERS)
    table.play_until("day1/last_words", choosing(werewolves="Di", vote="Ben"))
    assert table.out() == ["Di"] and table.phone("Ben")["question"]
    table.wait(25)
    assert table.out() == ["Ben", "Di"]


def test_the_day_shows_only_once_eyes_have_been_told_to_open(party):
    table = party(7).start("werewolf", "seer", "witch", *VILLAGERS).play_until("night1/witch")
    table.room.slow = True
    while not table.room.lines[-1].endswith("Everyone, open your eyes."):
        table.room.finish()
        table.wait(1, step=1)
    assert table.public()["board"]["mood"] == "night"


def test_the_ravens_votes_are_shown_and_added_aloud(party):
    table = party(8, voting="voice").start("raven", "werewolf", "seer", "villager", *VILLAGERS)
    table.play_until("day1/vote", choosing(raven="Di", werewolves="Hal"))
    assert {row["label"]: row["extra"] for row in table.screen()["tally"]["rows"] if row["extra"]} == {
        "Di": 2
    }
    for seat, count in ((6, 4), (3, 3)):
        table.host("count", choice=seat, count=count)
    table.host("confirm", yes=True)
    assert table.room.lines[-1] == "In all, that makes 5 for Di and 4 for Gus. Di has the most votes."
