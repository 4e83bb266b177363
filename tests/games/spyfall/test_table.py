"""Spyfall as the phones and the table screen show it."""

import json
import random
import re

import pytest

from narrator.engine.records import replay
from narrator.engine.setup import Setup
from narrator.engine.simulation import simulate
from narrator.games.spyfall import packs
from narrator.refusal import Refusal
from narrator.table.storage.archive import Archive
from narrator.words import Line
from tests.conformance.setups import GAMES
from tests.table.test_resuming import journal_of, tamper


@pytest.fixture
def begin(party):
    def begin(players=5, **options):
        return party(players, game="spyfall", **options).start().play_until("round1/questions")

    return begin


def spy_and_others(table):
    [spy] = [name for name in table.tokens if table.phone(name)["card"]["title"] == "Place unknown"]
    return spy, [name for name in table.tokens if name != spy]


def seconds_left(table):
    return table.table.conductor.asking.countdown.left


def playing_on(question):
    return {"votes": [True]} if question["prompt"] == "Another round?" else None


@pytest.mark.parametrize(
    ("players", "minutes"),
    [(3, 6), (4, 6), (5, 7), (6, 7), (7, 8), (8, 8), (9, 9), (10, 9), (11, 10), (12, 10)],
)
def test_the_clock_follows_the_number_of_players(begin, players, minutes):
    assert begin(players).room.lines[-1] == f"You have {minutes} minutes."


def test_the_narrator_gives_the_manners_and_who_asks_first(begin):
    table = begin(style="brief")
    spy, _ = spy_and_others(table)
    manners, first = table.room.lines[-3:-1]
    assert "No follow-up" in manners and "straight back" in manners
    assert first.startswith("Ada")
    table.play_until("round2/questions", playing_on)
    assert table.room.lines[-2].startswith(spy)


def places_of(table):
    return [each["location"] for each in table.table.conductor.saved.game.standing()["rounds"]]


def test_a_rematch_moves_the_first_question_on_and_avoids_the_places_played(party):
    table, openers, places = party(3, game="spyfall", rounds=3).start(), [], []
    for _ in range(4):
        table.play_until("round1/questions")
        openers += [name for name in table.tokens if name in table.room.lines[-2]]
        assert not set(places) & set(table.public()["board"]["panels"][0]["items"])
        places += places_of(table.play_until(choose=table.at_random))
        record = json.loads(json.dumps(table.table.conductor.saved.recorder.record))
        assert [each["location"] for each in replay(record, GAMES)["rounds"]] == places[-3:]
        table.host("rematch")
        table.restart()
        table.host("resume")
    assert openers == [*table.tokens, "Ada"]


@pytest.mark.parametrize("seed", range(5))
def test_a_pack_that_runs_out_in_a_rematch_still_repeats_nothing_within_the_game(seed):
    pack = {"locations": [{"name": name, "jobs": []} for name in "ABCDEFGHIJ"]}
    options = {"rounds": 8, "own_file": pack, "rematch": {"games": 1, "places": [*"ABCDEFGH", "Gone"]}}
    game = simulate(Setup(GAMES["spyfall"], None, options), 4, random.Random(seed))
    places = [each["location"] for each in replay(game.record, GAMES)["rounds"]]
    assert set(places[:2]) == {"I", "J"} and len(set(places)) == 8


def test_every_phone_has_the_same_list_and_buttons(begin):
    table = begin()
    [checklist] = table.public()["board"]["panels"]
    assert len(checklist["items"]) == 24
    assert checklist["items"] == sorted(checklist["items"], key=str.casefold)
    shapes = set()
    for name in table.tokens:
        question = table.phone(name)["question"]
        accuse, guess = question["picks"]
        assert [choice["label"] for choice in accuse["choices"]] == [
            each for each in table.tokens if each != name
        ]
        assert [choice["label"] for choice in guess["choices"]] == checklist["items"]
        shapes.add(json.dumps(question | {"picks": [accuse | {"choices": None}, guess]}))
    assert len(shapes) == 1


def test_the_spys_card_is_as_full_as_any(begin):
    table = begin(12)
    cards = [table.phone(name)["card"] for name in table.tokens]
    lengths = [len(card["title"] + card["text"]) for card in cards]
    assert max(lengths) < 1.2 * min(lengths)
    assert {card["notes"][0] for card in cards} == {"This is your card for round 1."}
    lengths = [len("".join(card["notes"])) for card in cards]
    assert max(lengths) < 1.1 * min(lengths)


def test_a_card_says_how_to_score_and_that_the_accusation_is_spent(begin):
    table = begin()
    spy, [accuser, other, *_] = spy_and_others(table)
    table.answer(accuser, accuse=spy)
    notes = {
        name: " ".join(table.play_until("round1/indict").phone(name)["card"]["notes"])
        for name in table.tokens
    }
    assert "never caught" in notes[spy] and "if the spy is caught" in notes[other]
    assert [name for name in notes if f"used your accusation, on {spy}" in notes[name]] == [accuser]


@pytest.mark.parametrize("voting", ["phone", "voice"])
def test_the_call_to_vote_leaves_out_the_accused(begin, voting):
    table = begin(voting=voting)
    table.answer("Ada", accuse="Ben")
    calls = [
        line
        for line in table.play_until("round1/indict").room.lines
        if re.search("(?i)vote on|hands up on", line)
    ]
    assert len(calls) == 1 and calls[0].startswith("All but")


def test_each_round_replaces_every_card_and_the_phones_agree(begin):
    table = begin()
    for number in range(2, 6):
        table.play_until(f"round{number}/deal/look", playing_on)
        _, others = spy_and_others(table)
        assert len({table.phone(name)["card"]["title"] for name in others}) == 1
        assert all(f"round {number}." in table.phone(name)["card"]["notes"][0] for name in table.tokens)


def test_an_indictment_stops_the_clock_and_a_failed_one_resumes_it(begin):
    table = begin()
    table.wait(100)
    left = seconds_left(table)
    table.answer("Ada", accuse="Ben")
    table.play_until("round1/indict").wait(500)
    assert table.phone("Ben")["question"] is None
    for name, vote in {"Ada": "Yes, the spy", "Cy": "No", "Di": "Yes, the spy", "Ed": "Yes, the spy"}.items():
        table.answer(name, vote)
    table.play_until("round1/questions#2")
    assert seconds_left(table) == pytest.approx(left)
    assert [pick["label"] for pick in table.phone("Ada")["question"]["picks"]] == ["I'm the spy"]


def test_a_false_claim_to_be_the_spy_does_nothing(begin):
    table = begin()
    _, [innocent, *_] = spy_and_others(table)

    def seen():
        return list(table.room.lines), table.public(), [table.phone(name) for name in table.tokens]

    before = seen()
    table.answer(innocent, location=table.phone(innocent)["card"]["title"])
    assert seen() == before


def test_the_host_asks_first(party):
    table = party(5, game="spyfall", style="brief")
    table.host("host", guest=table.guest("Di"))
    assert table.start().play_until("round1/questions").room.lines[-2].startswith("Di")


def test_the_end_retells_each_round(party):
    table = party(5, game="spyfall", rounds=3).start()
    spies = [spy_and_others(table.play_until(f"round{number}/questions"))[0] for number in (1, 2, 3)]
    table.play_until().wait(30)
    for number, (spy, line) in enumerate(zip(spies, table.room.lines[-3:], strict=True), 1):
        assert line.startswith(f"Round {number}.") and spy in line


def replayed(table):
    return replay(Archive(table.folder, table.games).record(table.public()["deal"]), table.games)


def winners(table):
    return [seat["name"] for seat in table.public()["seats"] if seat["won"]]


def test_going_on_before_anyone_has_voted_plays_another_round(begin):
    table = begin().play_until("round1/again")
    table.host("close")
    table.restart()
    table.host("resume")
    table.play_until("round2/questions").play_until()
    assert "Nobody has voted, so you play on." in table.room.lines
    assert len(replayed(table)["rounds"]) == 2


def test_a_game_saved_when_no_votes_meant_the_end_still_ends_there(begin, monkeypatch):
    with monkeypatch.context() as older:
        older.setattr(
            Setup, "options", lambda *given, real=Setup.options: real(*given) | {"no_votes": "finish"}
        )
        table = begin().play_until("round1/again")
        table.host("close")
    outcome, journal = table.play_until().public()["outcome"], journal_of(table)
    table.close()
    tamper(journal, "UPDATE entries SET value = json_remove(value, '$.options.no_votes') WHERE kind = 'deal'")
    table.open()
    assert table.public()["outcome"] == outcome and replayed(table)["winners"] == winners(table)


@pytest.mark.parametrize(("label", "key"), [("Play on", "again.plays_on"), ("Finish here", "again.finishes")])
def test_the_vote_on_another_round_is_told(begin, label, key):
    table = begin().play_until("round1/again")
    table.answer("Ada", label)
    table.host("close")
    table.wait(1)
    told = Line(key, ayes=int(label == "Play on"), noes=int(label != "Play on"))
    assert {GAMES["spyfall"].words().render(told, variant=n) for n in range(9)} & set(table.room.lines)


@pytest.mark.parametrize("key", ["round1/next", "round2/deal/look", "round2/questions"])
def test_the_host_can_finish_with_the_scores_so_far(begin, key):
    table = begin(rounds=3)
    spy, _ = spy_and_others(table)
    table.play_until(key).host("finish")
    assert table.play_until().public()["outcome"] == f"{spy} wins, with 2 points!"
    assert replayed(table)["winners"] == [spy]


def test_a_round_dealt_again_has_a_new_place_and_a_full_clock_and_keeps_the_scores(begin):
    table = begin(rounds=3).play_until("round2/questions")
    full, badges = seconds_left(table), [seat["badges"] for seat in table.public()["seats"]]
    place = table.phone(spy_and_others(table)[1][0])["card"]["title"]
    table.wait(100)
    table.host("redeal_round")
    table.play_until("round3/questions")
    assert (seconds_left(table), table.public()["board"]["phase"]) == (pytest.approx(full, abs=1), "Round 2")
    assert [seat["badges"] for seat in table.public()["seats"]] == badges
    assert table.phone(spy_and_others(table)[1][0])["card"]["title"] != place
    result = replayed(table.play_until())
    assert (sum(result["scores"].values()), result["winners"]) == (6, winners(table))


def test_an_undo_in_round_two_says_that_it_reopens_round_one(begin):
    table = begin(rounds=3).play_until("round2/questions")
    table.host("undo")
    assert "Round 1" in table.public()["undo"] and "secret" in table.public()["undo"]


def test_the_host_can_go_on_without_a_ballot_on_an_accusation(begin):
    table = begin(rounds=1)
    spy, [accuser, *others] = spy_and_others(table)
    table.answer(accuser, accuse=spy)
    table.play_until("round1/indict")
    for name in others:
        table.answer(name, "Yes, the spy")
    table.host("close")
    assert replayed(table.play_until())["winners"] == winners(table) == spy_and_others(table)[1]


def test_the_removal_that_would_end_the_game_says_so_and_no_points_count_for_nobody(begin):
    table = begin(4)
    warnings = []
    for name in spy_and_others(table)[1][:2]:
        warnings += [seat["removal"] for seat in table.public()["seats"] if seat["name"] == name]
        table.host("remove", guest=table.guest(name))
        table.wait(5)
    assert ["end" in warning for warning in warnings] == [False, True]
    assert "nobody wins" in table.public()["outcome"] and table.public()["scores"] == []


@pytest.mark.parametrize(
    ("jobs", "dealt"), [([], ["Make one up"] * 3), (["Cat", "Miller", "Cat"], ["Cat", "Cat", "Miller"])]
)
def test_a_place_may_have_no_jobs_or_the_same_one_twice(party, jobs, dealt):
    table = party(4, game="spyfall", rounds=1)
    table.host("upload", filename="mills.json", text=json.dumps({f"Mill {n}": jobs for n in range(10)}))
    _, others = spy_and_others(table.start().play_until("round1/questions"))
    cards = sorted(table.phone(name)["card"]["text"].partition(".")[0] for name in others)
    assert cards == [f"Your job: {job}" for job in dealt]
    assert replayed(table.play_until())["winners"] == winners(table)


def test_a_spoken_skip_cannot_end_a_round(begin):
    table = begin()
    table.shout("skip")
    assert table.key == "round1/questions"


def test_a_round_ends_with_the_spy_the_place_and_the_scores(begin):
    table = begin(rounds=1)
    spy, [innocent, *_] = spy_and_others(table)
    place = table.phone(innocent)["card"]["title"]
    table.answer(spy, location=place)
    table.play_until()
    assert any(spy in line and place in line for line in table.room.lines)
    assert table.public()["outcome"] == f"{spy} wins, with 4 points!"
    assert table.public()["board"]["panels"][1]["rows"] == [["1", place, spy, "Named the place"]]


def test_the_hosts_own_pack_is_played_and_its_text_stays_text(party):
    pack = {f"{{spy}} <b>{number}</b> %s": ["{job}", "{0.__class__}", "<i>"] for number in range(10)}
    table = party(4, game="spyfall", rounds=1)
    table.host("upload", filename="odd.json", text=json.dumps(packs.dump(pack)))
    table.start().play_until("round1/questions")
    _, others = spy_and_others(table)
    place = table.phone(others[0])["card"]["title"]
    assert table.public()["board"]["panels"][0]["items"] == list(pack)
    jobs = {
        table.phone(name)["card"]["text"].removeprefix("Your job: ").partition(". ")[0] for name in others
    }
    assert jobs == set(pack[place])
    table.play_until()
    assert any(place in line for line in table.room.lines)


def test_a_bad_pack_is_refused_in_the_lobby(party):
    table = party(4, game="spyfall")
    with pytest.raises(Refusal, match=r"mine\.toml"):
        table.host("upload", filename="mine.toml", text="places = []")
    assert table.public()["upload"]["filename"] is None
