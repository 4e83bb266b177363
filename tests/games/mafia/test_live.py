"""Mafia at a table, seen through its phones and its screen."""

import json
import logging

import pytest

from narrator.engine.records import BadRecord, replay
from narrator.games import all_games
from narrator.refusal import Refusal
from tests.party import NAMES

FAMILY = ("godfather", "mafioso", "citizen", "doctor", "bodyguard", "detective", "citizen")


@pytest.fixture
def nightfall(party):
    def begin(*roles, preset="family", **options):
        table = party(len(roles), game="mafia", preset=preset, voting="phone", **options)
        return table.start(*roles).play_until("night1/choose")

    return begin


def until_notes(table, **picks):
    for who, target in picks.items():
        table.answer(who, target)
    return table.play_until("day1/read")


def note(table, name):
    return table.phone(name)["question"]["prompt"]


def test_every_phone_has_the_same_list_and_the_night_keeps_its_length(nightfall):
    table = nightfall(*FAMILY)
    picks = [table.phone(name)["question"]["picks"] for name in table.tokens]
    lists = [[choice | {"hint": bool(choice["hint"])} for choice in pick["choices"]] for (pick,) in picks]
    assert all(each == lists[0] for each in lists)
    for name in table.tokens:
        table.answer(name, "Cy")
    table.wait(29)
    assert table.key == "night1/choose"
    assert not any(seat["awaited"] for seat in table.public()["seats"])
    table.wait(4)
    assert table.key == "day1/read"


def test_dawn_comes_with_no_phone_answering(nightfall):
    table = nightfall(*FAMILY)
    table.wait(45)
    assert (table.key, table.out()) == ("day1/talk", [])


def test_a_shootout_is_heard_by_all_and_explained_only_on_phones(nightfall):
    table = until_notes(nightfall(*FAMILY), Ada="Cy", Ed="Cy", Di="Ed", Flo="Ben", Gus="Gus")
    assert table.room.sounds == ["night", "shootout", "dawn", "death"]
    assert table.out() == ["Ben"]
    assert {name: note(table, name) for name in table.tokens} == {
        "Ada": "The Godfather sent Ben after Cy.",
        "Ben": "The Godfather sent Ben after Cy. You ran into a bodyguard, and were shot.",
        "Cy": "You were attacked, and a bodyguard stepped in.",
        "Di": "Ed was shot, and you treated the wound.",
        "Ed": "You shot the attacker of Cy, and were hit. A doctor treated your wound.",
        "Flo": "You followed Ben, who visited Cy.",
        "Gus": "You wore a vest for nothing, and have 0 left.",
    }
    assert table.phone("Flo")["card"]["notes"][-1] == "Night 1: You followed Ben, who visited Cy."


@pytest.mark.parametrize("vest", [{}, {"Cy": "Cy"}])
def test_the_table_cannot_tell_the_godfathers_strike_from_a_mafiosos(nightfall, vest):
    def seen(*roles, killer):
        table = until_notes(nightfall(*roles), **{killer: "Cy"}, **vest)
        public = table.public()
        return table.room.lines, table.room.sounds, table.out(), public["board"], public["clock"]

    by_godfather = seen("godfather", "doctor", "citizen", "citizen", "detective", killer="Ada")
    assert by_godfather == seen("citizen", "doctor", "citizen", "detective", "mafioso", killer="Ed")
    assert "shot" in by_godfather[1]


def test_the_order_of_the_shots_does_not_follow_the_seats(nightfall):
    roles = ("mafioso", "mafioso", "citizen", "citizen", "citizen", "citizen")
    one = until_notes(nightfall(*roles), Ada="Cy", Ben="Di", Cy="Cy")
    other = until_notes(nightfall(*roles), Ada="Di", Ben="Cy", Cy="Cy")
    assert one.room.lines == other.room.lines


def test_a_name_out_of_reach_is_taken_like_any_other_and_does_nothing(nightfall):
    table = until_notes(nightfall(*FAMILY), Ada="Ben", Ben="Ben", Cy="Ada", Di="Di")
    assert table.out() == []
    assert note(table, "Cy") == "You lay awake, and wondered about Ada."


@pytest.mark.parametrize(
    ("name", "useless"),
    [("Di", "Di"), ("Ed", "Ed"), ("Flo", "Flo"), ("Ben", "Ada Ben"), ("Cy", "Ada Ben Di Ed Flo Gus")],
)
def test_a_phone_says_which_names_will_do_nothing(nightfall, name, useless):
    choices = nightfall(*FAMILY).phone(name)["question"]["picks"][0]["choices"]
    assert [each["label"] for each in choices if "do nothing" in each["hint"]] == useless.split()


def test_a_card_says_what_was_done_what_is_left_and_how_to_win(nightfall):
    table = nightfall(*FAMILY)
    assert "You have 1 vest left." in table.phone("Cy")["card"]["notes"]
    vote_out(until_notes(table, Ada="Cy", Cy="Cy"), "Ben")
    table.play_until("night2/choose")
    assert table.phone("Cy")["card"]["notes"] == [
        "You are with the Town. You win when the Mafia are gone, or a Citizen is one of the last two.",
        "You have 0 vests left.",
        "Night 1: You wore a vest. You were attacked, but came to no harm.",
    ]
    assert "You are with the Mafia, and work alone." in table.phone("Ada")["card"]["notes"][0]


def test_a_changed_and_double_tapped_choice_counts_once(nightfall):
    table = nightfall(*FAMILY)
    for target in ("Cy", "Gus", "Gus"):
        table.answer("Ben", target)
    assert until_notes(table).out() == ["Gus"]


def test_the_classic_mafia_alone_see_each_others_picks(nightfall):
    table = nightfall("mafioso", "mafioso", "detective", "doctor", "citizen", "citizen", preset="classic")
    table.answer("Ada", "Ed", do="draft")

    def sees(name):
        return [each["picked_by"] for each in table.phone(name)["question"]["picks"][0]["choices"]]

    assert sees("Ben")[4] == ["Ada"]
    assert not any(picked for name in NAMES[2:6] for picked in sees(name))
    table.answer("Ben", "Ed")
    table.answer("Cy", "Ben")
    table.wait(33)
    assert table.out() == ["Ed"]
    assert note(table, "Cy") == "You looked into Ben, who is with the Mafia."


def test_a_victim_who_goes_home_is_not_shot_and_the_clock_runs_on(nightfall):
    table = nightfall(*FAMILY)
    table.answer("Ada", "Cy")
    table.wait(20)
    table.host("remove", guest=table.guest("Cy"))
    table.wait(14)
    assert (table.key, table.out()) == ("day1/read", ["Cy"])
    assert "shot" not in table.room.sounds


def test_the_line_up_is_read_from_the_tags_and_not_from_the_deal(party):
    tables = [party(9, game="mafia", preset="mystery", seed=seed).start() for seed in range(4)]
    assert len({frozenset(table.table.conductor.saved.dealt.deal.deck.items()) for table in tables}) > 1
    for table in tables:
        table.play_until("night1/choose")
        said = "1 Godfather, 1 mafioso, 1 detective, 5 unknown members of the Town and 1 protector"
        assert any(line.endswith(f" {said}.") for line in table.room.lines)
        assert table.public()["deck"] == []


def test_the_hosts_file_is_reviewed_and_dealt(party):
    table = party(4, game="mafia")
    text = 'tags = ["Godfather", "town_killing", "Doctor", "Doctor", "Mafioso"]\n[roles]\n'
    table.host("upload", filename="ours.toml", text=text + "Godfather = {}\nDoctor = { max = 1 }")
    assert table.public()["line_up"] == "In this game: 2 citizens, 1 doctor and 1 Godfather."
    assert table.public()["warnings"] == [
        "With 4 players, only the first 4 of its 5 tags are used.",
        "None of its roles can fill town_killing, which will give Citizens.",
    ]
    table.start().play_until("night1/choose")
    cards = sorted(table.phone(name)["card"]["title"] for name in table.tokens)
    assert cards == ["Citizen", "Citizen", "Doctor", "Godfather"]


def test_a_file_that_does_not_suit_the_table_cannot_start(party):
    table = party(4, game="mafia")
    config = {"tags": ["Mafioso", "Mafioso"], "settings": {"classic": True}}
    table.host("upload", filename="ours.json", text=json.dumps(config))
    with pytest.raises(Refusal, match="won before they begin"):
        table.start()


def test_each_shot_takes_the_seconds_of_its_scene(nightfall):
    def seconds_until_notes(**picks):
        table = nightfall(*FAMILY)
        for who, target in picks.items():
            table.answer(who, target)
        seconds = 0
        while table.key != "day1/read" or not table.table.narration.is_quiet:
            table.wait(0.25)
            seconds += 0.25
        return seconds

    assert seconds_until_notes(Ada="Cy", Cy="Cy") - seconds_until_notes() == pytest.approx(3, abs=0.75)


def test_a_gentle_night_has_no_gunfire(nightfall):
    table = until_notes(nightfall(*FAMILY, wording="gentle"), Ada="Cy")
    assert table.room.sounds == ["night", "dawn", "death"]
    assert note(table, "Cy") == "You were hit by the Mafia's sleeping dart."


def vote_out(table, name):
    table.play_until("day1/vote")
    for voter in table.tokens:
        if voter not in table.out():
            table.answer(voter, *([] if voter == name else [name]))


def test_last_words_come_before_the_card_is_turned(nightfall):
    table = nightfall(*FAMILY, last_words=True)
    vote_out(table, "Ben")
    assert table.play_until("day1/last_words").out() == []
    assert table.play_until("night2/choose").out() == ["Ben"]


@pytest.mark.parametrize("leaver", ["Ada", "Cy"])
def test_the_last_mafioso_does_not_win_by_a_leaving_during_his_last_words(nightfall, leaver):
    table = nightfall("mafioso", "doctor", "citizen", "citizen", preset="classic", last_words=True)
    vote_out(until_notes(table, Ada="Ben"), "Ada")
    table.play_until("day1/last_words").host("remove", guest=table.guest(leaver))
    table.wait(25)
    assert table.table.conductor.outcome.winner == "town"


def test_the_end_retells_the_game_and_scores_the_guesses_of_the_dead(nightfall):
    table = nightfall("mafioso", "doctor", "citizen", "citizen", "citizen", preset="classic")
    until_notes(table, Ada="Ben").play_until("day1/talk").answer("Ben", "Ada")
    vote_out(table, "Ada")
    table.play_until().wait(30)
    story, guesses = table.public()["board"]["panels"]
    vote = story["rows"].index(["Day 1", "The vote"])
    assert story["counts"][vote] == [{"player": "Ada", "count": "3", "voters": "Cy, Di and Ed"}]
    assert guesses["rows"] == [["Ben", "1", "1"]]
    night, day, praise = table.room.lines[-3:]
    assert night.startswith("Night 1.") and "Ben, a doctor" in night
    assert day.startswith("Day 1.") and "Ada, a mafioso" in day
    assert "Ben saw most clearly" in praise


def test_a_live_game_never_logs(party, caplog):
    caplog.set_level(logging.DEBUG, "narrator")
    table = party(7, game="mafia", preset="family", voting="phone").start()
    assert table.play_until(choose=table.at_random).public()["outcome"]
    assert not caplog.records


def record(roles, *moves, **options):
    players = [{"name": name, "role": role} for name, role in zip(NAMES, roles.split(), strict=False)]
    return replay({"game": "mafia", "options": options, "players": players, "moves": moves}, all_games())


def test_a_tie_has_one_run_off():
    night = {"ask": "mafia", "targets": ["Ed"]}
    tie = {"ask": "vote", "counts": {"Ada": 2, "Ben": 2}}
    roles = "mafioso citizen citizen citizen citizen"
    assert record(roles, night, tie)["next"] == "runoff"
    tied_again = record(roles, night, tie, tie | {"ask": "runoff"})
    assert (tied_again["next"], tied_again["alive"]) == ("mafia", NAMES[:4])
    settled = record(roles, night, tie, {"ask": "runoff", "votes": {"Ben": "Ada"}})
    assert (settled["winner"], settled["winners"]) == ("town", NAMES[1:5])


def test_a_last_shootout_leaves_nobody_to_win():
    night = [("bodyguard", ["Di"]), ("bodyguard", ["Cy"]), ("mafioso", ["Cy"]), ("mafioso", ["Di"])]
    moves = [{"ask": ask, "targets": targets} for ask, targets in night]
    result = record("mafioso mafioso bodyguard bodyguard", *moves, preset="family")
    assert (result["winner"], result["winners"], result["alive"]) == ("nobody", [], [])


@pytest.mark.parametrize(
    ("roles", "options", "why"),
    [
        ("mafioso docter citizen citizen", {}, 'Seat 2: .* Did you mean "Doctor"'),
        ("citizen citizen citizen citizen", {}, "the Town has won"),
        ("mafioso mafioso citizen citizen", {}, "the Mafia has won"),
        ("mafioso citizen citizen citizen", {"own_file": {"tags": ["mafia"]}}, "own_file, tags"),
    ],
)
def test_a_record_with_a_bad_deal_or_config_is_refused(roles, options, why):
    with pytest.raises(BadRecord, match=why):
        record(roles, **options)
