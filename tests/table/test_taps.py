"""A tap means what its owner saw."""

import pytest

from narrator.refusal import Refusal
from narrator.table.protocol.commands import HeardUnclear
from tests.party import Transcript
from tests.table.conftest import ROLES


def counts(table):
    return {row["label"]: row["count"] for row in table.screen()["tally"]["rows"] if row["count"]}


def test_no_question_is_open_to_closed_eyes_until_its_call_is_over(party):
    table = party(8).start(*ROLES).play_until("deal/ready")
    table.room.slow = True
    table.answer_all(None)
    while table.key != "night1/seer":
        table.room.finish()
        table.wait(0.25)
    table.wait(2)
    ticket = table.table.conductor.ticket(table.table.conductor.asking.ask.questions[0])
    assert table.phone("Cy")["question"] is None
    with pytest.raises(Refusal, match="not open"):
        table.tap("Cy", "answer", question=ticket, picks={"targets": [0]})
    table.room.finish()
    table.wait(0.25)
    assert table.phone("Cy")["question"]["id"] == ticket


class TestALateTap:
    @pytest.mark.parametrize("control", ["more_time", "skip", "vote", "close", "ballots"])
    def test_it_does_nothing_to_the_next_step(self, village, control):
        table = village("day1/talk")
        seen = table.public().get("step")
        before = table.play_until("day1/vote").screen()
        table.host(control, step=seen)
        assert table.screen() == before

    def test_a_second_play_again_deals_nothing(self, party):
        table = party(5).start().play_until()
        seen = table.public().get("step")
        table.host("rematch", step=seen)
        deal = table.public()["deal"]
        table.host("rematch", step=seen)
        assert table.public()["deal"] == deal

    def test_a_yes_is_for_the_counts_that_were_showing(self, village):
        table = village("day1/vote", can_hear=True)
        table.host("count", choice=3, count=7)
        seen = table.public().get("step")
        table.host("count", choice=3, count=0)
        table.host("count", choice=4, count=7)
        table.host("confirm", yes=True, step=seen)
        assert table.screen()["tally"]["stage"] == "confirming"

    def test_it_still_pauses_and_twice_is_no_error(self, village):
        table = village("day1/talk")
        seen = table.public().get("step")
        table.play_until("day1/vote")
        for control in ("pause", "pause", "resume", "resume"):
            table.host(control, step=seen)
            assert table.paused == (control == "pause")


class TestWhatIsTicked:
    def test_it_replaces_what_was_confirmed_and_shows_as_unconfirmed(self, party):
        table = party(5, game="mafia").start("mafioso", "doctor", "citizen", "citizen", "citizen")
        while not table.public()["secret"]:
            table.answer_all(None)
            table.tick()
        table.answer("Ada", "Di")
        table.answer("Ben", "Cy")
        table.answer("Ben", "Di", do="draft")
        shown = table.phone("Ben")
        table.wait(90)
        assert table.out() == [] and not shown["question"]["confirmed"] and "Done" not in shown["instruction"]

    @pytest.mark.parametrize(("ticked", "counts"), [(("Di", "Ed"), True), (("Di",), False)])
    def test_it_counts_when_time_runs_out_if_it_is_a_whole_answer(self, party, ticked, counts):
        table = party(8, night="quick").start("werewolf", "cupid", *ROLES[2:])
        while not table.public()["secret"]:
            table.answer_all(None)
            table.tick()
        table.answer("Ben", *ticked, do="draft")
        table.wait(30)
        kinds = [
            entry.kind for entry in table.table.conductor.saved.journal.entries() if "cupid" in entry.key
        ]
        assert ("answer" in kinds, "draw" in kinds) == (counts, not counts)

    def test_a_ticked_ballot_counts_when_the_host_goes_on(self, village):
        table = village("day1/vote")
        table.answer("Cy", "Di", do="draft")
        table.host("close")
        table.wait(5)
        assert table.out() == ["Di", "Gus"]

    def test_the_pack_has_not_agreed_while_one_of_them_is_changing_their_mind(self, village):
        table = village("night1/werewolf")
        table.answer("Ada", "Gus")
        table.answer("Ada", "Di", do="draft")
        table.answer("Hal", "Gus")
        table.wait(10)
        assert table.key == "night1/werewolf"


class TestCountsByButton:
    def test_neither_a_no_nor_noise_nor_silence_wipes_them(self, village):
        table = village("day1/vote", can_hear=True)
        table.host("count", choice=3, count=2)
        for _ in range(3):
            table.host("counted")
            table.host("confirm", yes=False)
            table.shout(HeardUnclear())
            table.wait(25)
        assert counts(table) == {"Di": 2}

    def test_every_quick_tap_counts(self, village):
        table = village("day1/vote", can_hear=True)
        for by in (-1, 1, 1, 1, -1):
            table.host("add_vote", choice=3, by=by)
        assert counts(table) == {"Di": 2}


def test_every_quick_tap_on_the_deck_counts_and_stops_at_the_limit(party):
    table = party(8)
    table.host("deck", deck={"werewolf": 1})
    for role in ["villager"] * 3 + ["seer"] * 3:
        table.host("add_card", role=role, by=1)
    assert table.table.lobby.setup.deck(8) == {"werewolf": 1, "seer": 1, "villager": 3}


def test_an_undo_names_its_day_and_all_that_goes_with_it(village):
    table = village("day1/vote")
    table.answer("Cy", "Di")
    table.host("close")
    table.play_until("day2/vote").host("undo")
    said = table.public()["undo"]
    assert said.startswith("Take back the vote, from Day 1? That also takes back Night 2 and Day 2.")
    table.restart()
    table.host("undo")
    assert table.public()["undo"] == said


def test_what_cannot_be_taken_back_says_its_cost(village):
    table = village("day1/vote")
    for name in ("Ada", "Ben", "Cy", "Di", "Ed"):
        table.answer(name)
    costs = table.public()["costs"]
    assert costs.keys() == {"close", "redeal", "end"} and "Flo and Hal" in costs["close"]


def test_a_pause_refuses_the_spy_and_a_bluffer_alike(party):
    table = party(4, game="spyfall").start().play_until("round1/questions")
    table.host("pause")
    for name in table.tokens:
        question = table.phone(name)["question"]
        place = question["picks"][1]["choices"][0]["label"]
        with pytest.raises(Refusal, match="paused"):
            table.answer(name, location=place)
        assert table.phone(name)["question"] == question


def test_a_shared_phone_is_covered_when_the_next_step_begins(party):
    table = party(6, room=Transcript(slow=True))
    table.tap("Ada", "share", name="Zed")
    table.start()
    while table.key != "deal/ready":
        table.room.finish()
        table.tick()
    table.host("close")
    table.tap("Ada", "hold", guest=table.guest("Ada"))
    while not table.key:
        table.room.finish()
        table.tick()
    assert table.phone("Ada")["covered"]


def test_a_caption_that_tells_the_time_does_not_stay(village):
    table = village("day1/talk")
    prompt = table.room.lines[-2]
    table.wait(10)
    assert table.public()["caption"] == prompt
    table.shout("time")
    assert "left" in table.public()["caption"]
    table.wait(10)
    assert table.public()["caption"] == prompt


def test_the_accused_is_not_told_to_vote(party):
    table = party(5, game="spyfall", voting="voice").start().play_until("round1/questions")
    table.answer("Ada", accuse="Ben")
    while not table.screen()["tally"]:
        table.tick()
    assert "Vote" in table.phone("Cy")["instruction"] and "Vote" not in table.phone("Ben")["instruction"]


def test_a_tick_that_trails_a_confirmed_vote_neither_counts_nor_holds_the_table(village):
    table = village("day1/vote")
    table.answer("Cy", "Di")
    table.answer("Cy", "Ed", do="draft")
    table.answer_all(None)
    table.wait(5)
    assert table.out() == ["Di", "Gus"]


def test_a_second_removal_warns_of_the_end_in_a_pause_and_after_a_restart(party):
    table = party(4, game="spyfall").start().play_until("round1/questions")
    table.host("pause")
    table.host("remove", guest=table.guest("Cy"))
    assert "may end" in table.public()["seats"][0]["removal"]
    table.room.slow = True
    table.host("resume")
    table.restart()
    assert table.key is None and "ends here" in table.public()["seats"][0]["removal"]
