"""The clock, the voice, and the commands that steer them."""

from itertools import pairwise

import pytest

from narrator.refusal import Refusal
from narrator.table.room import Room
from tests.party import Transcript, passing
from tests.table.conftest import ROLES


def left(table):
    return table.table.conductor.asking.countdown.left


def test_the_timers_are_called(village):
    table = village("day1/talk")
    table.wait(141)
    calls = table.room.lines[next(n for n, line in enumerate(table.room.lines) if "You have" in line) :]
    assert calls[0] == "You have 2 minutes and 20 seconds."
    assert [line.split()[0] for line in calls[1:4]] == ["One", "Thirty", "Five."]
    assert table.key == "day1/vote"


def test_a_clock_starts_only_when_its_prompt_has_been_spoken(party):
    table = party(8, room=Transcript(slow=True)).start()
    table.wait(30)
    assert (table.key, left(table)) == ("deal/look", 10)
    table.room.finish()
    table.wait(4.25)
    assert left(table) == 6


def test_after_a_skip_the_next_step_gets_its_full_time_through_a_pause(village):
    table = village("day1/talk", discussion=60)
    table.wait(50)
    table.shout("skip")
    table.play_until("day1/vote").host("close")
    table.play_until("night2/seer").wait(0.25)
    before = left(table)
    table.shout("pause")
    table.wait(20)
    table.shout("resume")
    assert (table.key, left(table)) == ("night2/seer", before) and before > 59
    table.wait(59)
    assert table.key == "night2/seer"


def test_two_skips_during_a_prompt_lose_no_line(party):
    table = party(8).start(*ROLES).play_until("deal/ready")
    table.room.slow = True
    table.answer_all(None)
    while table.key != "night1/seer":
        table.room.finish()
        table.wait(0.25)
    table.shout("skip"), table.shout("skip")
    while table.key != "night1/werewolf":
        table.room.finish()
        table.answer_all(None)
        table.wait(0.25)
    said = [line for line in table.room.lines if "Seer" in line]
    assert "open your eyes" in said[-2] and "close your eyes" in said[-1]
    assert said[-1] not in table.room.cut_short


def test_skip_cuts_the_introduction_but_not_the_deck(party):
    table = party(8).start().play_until("deal/ready")
    table.room.slow = True
    table.answer_all(None)
    table.wait(1)
    table.shout("skip")
    table.room.slow = False
    table.room.finish()
    table.play_until("night1/seer")
    said = " ".join(table.room.lines)
    assert "Welcome" not in said and "2 werewolves, the seer" in said


def test_the_introduction_is_given_once_and_again_for_a_newcomer(party):
    table = party(6)
    for newcomer, introductions in ((None, 1), (None, 1), ("Zed", 2)):
        if newcomer:
            table.join(newcomer)
        table.start().play_until(choose=table.at_random)
        table.host("lobby")
        assert sum("Welcome" in line for line in table.room.lines) == introductions


@pytest.mark.parametrize("key", ["deal/ready", "night1/seer", "day1/vote"])
@pytest.mark.parametrize("command", ["skip", "vote", "close", "end", "redeal"])
def test_nothing_spoken_cuts_a_choice_or_a_vote(village, key, command):
    table = village(key)
    deal = table.public()["deal"]
    table.shout(command)
    table.wait(2)
    assert (table.key, table.public()["deal"]) == (key, deal)


def test_pause_stops_a_line_which_starts_again_on_resume(party):
    table = party(8, room=Transcript(slow=True)).start()
    line = table.room.lines[0]
    table.shout("pause")
    table.room.finish()
    table.wait(5)
    assert table.room.lines == [line, "Paused."] and table.room.cut_short == [line]
    table.shout("resume")
    table.room.finish()
    table.wait(1)
    assert table.room.lines[2:] == ["On we go.", line]


def test_time_more_time_repeat_and_vote(village):
    table = village("day1/talk", discussion=120)
    table.wait(20.25)
    table.shout("time")
    assert table.room.lines[-1] == "1 minute and 40 seconds left."
    table.shout("more_time")
    assert table.room.lines[-1] == "You now have 2 minutes and 40 seconds."
    table.shout("repeat")
    table.wait(2)
    assert table.room.lines[-1] == "You have 2 minutes and 40 seconds."
    table.shout("vote")
    table.wait(1)
    assert table.key == "day1/vote"


def test_the_host_can_start_without_a_ready_and_close_a_ballot_but_not_skip_a_shot(village):
    table = village("deal/ready")
    table.answer("Ada")
    assert [seat["name"] for seat in table.public()["seats"] if not seat["awaited"]] == ["Ada"]
    table.host("close")
    table.play_until("day1/vote").answer("Ada", "Ben")
    table.host("close")
    table.wait(600, step=5)
    assert table.key == "day1/hunter" and table.phone("Cy")["instruction"] == "Waiting for Ben."
    assert sum(line.endswith("waiting for Ben.") for line in table.room.lines) == 1
    with pytest.raises(Refusal, match="must be made"):
        table.host("close")


def test_the_dead_cannot_act(village):
    table = village("day1/vote")
    assert table.phone("Gus")["question"] is None and "Stay silent" in table.phone("Gus")["instruction"]
    with pytest.raises(Refusal):
        table.tap("Gus", "answer", question=table.phone("Ada")["question"]["id"], picks={"votes": [0]})


def test_a_late_tap_lands_on_no_later_question_nor_on_a_new_deal(village):
    table = village("day1/vote")
    ticket = table.phone("Ada")["question"]["id"]
    table.host("redeal")
    table.play_until("day1/vote")
    with pytest.raises(Refusal, match="not open any more"):
        table.tap("Ada", "answer", question=ticket, picks={"votes": [1]})


def test_a_death_shows_only_when_it_is_spoken(party):
    table = party(8).start(*ROLES).play_until("night1/werewolf")
    table.room.slow = True
    table.answer("Ada", "Gus"), table.answer("Hal", "Gus")
    while not table.out():
        assert "Gus" not in table.room.lines[-1] and not table.phone("Gus")["me"]["out"]
        table.room.finish()
        table.wait(0.25)
    assert "Gus" in table.room.lines[-1]


def test_with_no_speaker_each_caption_stays_long_enough_to_read(party):
    table = party(8, room=Room()).start()
    caption = table.public()["caption"]
    table.wait(4)
    assert table.public()["caption"] == caption and table.public()["clock"]["ends"] is None
    table.wait(20)
    assert table.key == "deal/ready"


def test_no_line_comes_twice_running_in_the_same_words(party):
    table = party(12)
    table.start().play_until(choose=passing)
    for words in ("Seer, open", "Werewolves, open", "Everyone, open"):
        said = [line for line in table.room.lines if words in line]
        assert len(said) > 2 and all(one != other for one, other in pairwise(said))


@pytest.mark.parametrize("crash", [False, True])
def test_after_a_pause_at_night_eyes_are_closed_and_the_call_is_made_again(village, crash):
    table = village("night1/werewolf")
    table.restart() if crash else table.shout("pause")
    table.wait(5)
    assert table.phone("Ada")["question"] is None
    before = left(table)
    table.shout("resume")
    table.wait(2)
    assert table.room.lines[-2] == "Everyone, close your eyes again."
    assert "Werewolves, open your eyes" in table.room.lines[-1] and left(table) == before


class TestUndo:
    def voted_out(self, village, name, **options):
        table = village("day1/vote", **options)
        table.answer("Cy", name)
        table.host("close")
        table.wait(3)
        return table

    def test_a_spoken_undo_needs_the_hosts_tap(self, village):
        table = self.voted_out(village, "Di")
        table.shout("undo")
        table.wait(30)
        assert table.out() == ["Di", "Gus"] and table.public()["paused"]
        table.host("confirm_undo", yes=True)
        assert (table.out(), table.key) == (["Gus"], "day1/vote")
        assert not table.phone("Cy")["question"]["answered"]

    def test_it_says_first_that_a_secret_is_out_and_names_none(self, village):
        table = self.voted_out(village, "Ada")
        table.host("undo")
        assert "A secret has come out" in table.public()["undo"] and "wolf" not in table.public()["undo"]

    def test_it_does_not_warn_when_nothing_is_out(self, village):
        table = village("day1/vote")
        table.answer("Cy", "Di"), table.answer("Di", "Cy")
        table.host("close")
        table.play_until("day1/defence").host("undo")
        assert table.public()["undo"] == "Take back the vote? The host must tap to agree."

    def test_declining_it_leaves_a_paused_game_paused(self, village):
        table = self.voted_out(village, "Di")
        for was_paused in (False, True):
            if was_paused:
                table.host("pause")
            table.host("undo")
            table.host("confirm_undo", yes=False)
            assert table.public()["paused"] == was_paused

    def test_it_never_redraws(self, village):
        table, victims = village("day1/vote"), set()
        for _ in range(6):
            table.host("close")
            while table.key != "day2/talk":
                table.tick()
            victims.add(tuple(table.out()))
            while table.key != "day1/vote":
                table.host("undo")
                table.host("confirm_undo", yes=True)
        assert len(victims) == 1 and len(victims.pop()) == 2

    def test_it_survives_a_restart_and_can_take_back_the_winning_vote(self, party):
        table = party(4, reveal="nothing").start("werewolf", "seer", "villager", "villager")
        table.play_until("day1/vote")
        table.answer("Ben", "Ada")
        table.host("close")
        table.play_until()
        assert table.public()["scores"][0]["won"] == 1
        table.host("undo")
        assert "A secret has come out" in table.public()["undo"]
        table.host("confirm_undo", yes=True)
        table.restart()
        assert (table.key, table.out()) == ("day1/vote", [])
        table.host("end")
        assert table.public()["scores"] == []
