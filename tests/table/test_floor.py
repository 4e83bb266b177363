"""A trial at the table: by voice, by phone and on the screen."""

import pytest

from narrator.engine.records import replay
from narrator.refusal import NotAllowed, Refusal
from narrator.table.protocol.commands import HeardAccusation, HeardAccuser, HeardNumber, HeardSecond
from tests.middle import Middle
from tests.party import NAMES, Transcript
from tests.table.conftest import ROLES
from tests.table.test_tally import NO, YES, says, vote_out

FLOOR = "day1/accusations1"
SECOND = HeardSecond()


def number(name):
    return NAMES.index(name) + 1


def accuses(by, against):
    return HeardAccusation(by and number(by), number(against))


def moves(table):
    return table.table.conductor.saved.recorder.record["moves"]


def seconds_left(table):
    return table.table.conductor.asking.countdown.left


@pytest.fixture
def table(village):
    return village(FLOOR, can_hear=True, verdict="trial")


def test_a_trial_by_voice_alone_reads_back_the_accusation_and_the_thumbs(table):
    assert says(table, accuses("Ada", "Di")) == "Ada accuses Di. Does anyone second that?"
    assert table.table.listening.expecting == "second"
    says(table, SECOND)
    assert (table.key, table.public()["clock"]["total"]) == ("day1/defence4", 30)
    table.wait(33)
    assert table.room.lines[-1] == "Ada, how many thumbs are down?"
    assert says(table, HeardNumber(4)).startswith("I have 4 of 6 finding Di guilty.")
    assert says(table, YES) == "Di is found guilty."
    table.wait(2)
    assert table.out() == ["Gus"]
    table.wait(4)
    assert table.out() == ["Di", "Gus"]
    assert moves(table)[-2:] == [
        {"ask": "accuse", "by": "Ada", "targets": ["Di"]},
        {"ask": "trial", "count": 4},
    ]


def test_the_clock_stands_still_during_a_trial_and_through_a_restart(table):
    table.wait(40)
    says(table, accuses("Ada", "Di"))
    before = seconds_left(table)
    says(table, SECOND, "skip")
    table.restart()
    table.host("resume")
    table.wait(3)
    says(table, HeardNumber(1), YES)
    table.play_until(f"{FLOOR}#2", choose=lambda question: None)
    assert before - 2 < seconds_left(table) <= before < 110
    assert says(table, accuses("Ada", "Ed")) == "Ada has brought one trial today already."
    assert says(table, accuses("Ed", "Di")) == "Di has been tried today already."


@pytest.mark.parametrize("ending", [NO, "skip", None])
def test_an_accusation_without_a_second_costs_nothing(table, ending):
    says(table, accuses("Ada", "Di"))
    says(table, ending) if ending else table.wait(17)
    says(table, SECOND)
    assert table.key == FLOOR and not table.screen()["floor"]["waiting"]
    assert says(table, accuses("Ada", "Ed")).startswith("Ada accuses Ed.")


def test_whoever_says_i_is_asked_their_name_and_no_verdict_skips_the_trial(table):
    for said in (accuses(None, "Di"), vote_out("Di")):
        assert says(table, said).startswith("Who accuses Di?")
        assert says(table, SECOND, HeardAccuser(number("Cy"))).startswith("Cy accuses Di.")
    assert says(table, HeardSecond(number("Cy"))) == "It takes a third player to second it."
    assert says(table, HeardSecond(number("Gus"))) == "Gus is out."
    assert says(table, NO, "vote").startswith("There is no vote without an accusation.")
    assert table.key == FLOOR


def test_a_misheard_accusation_is_said_again_or_undone(table):
    says(table, accuses("Ada", "Di"), accuses("Ada", "Ed"), SECOND)
    assert table.key == "day1/defence5"
    table.host("undo")
    table.host("confirm_undo", yes=True)
    table.host("resume")
    table.wait(5)
    assert says(table, accuses("Ada", "Di")).startswith("Ada accuses Di.")


def test_a_trial_by_phone(village):
    table = village(FLOOR, verdict="trial")
    assert table.public()["rules"][-1].startswith("At this table there are trials")
    assert table.phone("Ada")["floor"]["suspects"] == [1, 2, 3, 4, 5, 7]
    with pytest.raises(NotAllowed):
        table.tap("Ben", "accuse", by=0, against=3)
    for against, why in ((6, "Gus is out"), (0, "themselves"), (99, "no such seat"), (-1, "no such seat")):
        with pytest.raises(Refusal, match=why):
            table.tap("Ada", "accuse", by=0, against=against)
    table.tap("Ada", "accuse", by=0, against=3)
    assert [name for name in table.tokens if not table.phone(name)["floor"]["may_second"]] == [
        "Ada",
        "Di",
        "Gus",
    ]
    for name, yes in (("Ada", True), ("Di", True), ("Gus", True), ("Di", False)):
        with pytest.raises(Refusal):
            table.tap(name, "second", yes=yes)
    table.tap("Ben", "second", yes=True)
    table.play_until("day1/trial")
    assert table.phone("Di")["question"] is None
    for name in ("Ada", "Ben", "Cy", "Ed"):
        table.answer(name, "Guilty")
    table.host("close")
    table.wait(3)
    assert "4 of 6 say guilty. Di is found guilty." in table.room.lines
    assert table.out() == ["Di", "Gus"]


def test_a_lovers_accusation_is_not_refused_aloud_and_its_record_replays(party):
    roles = ("cupid", *ROLES[1:])
    table = party(8, room=Transcript(can_hear=True), verdict="trial").start(*roles).play_until(FLOOR)
    lover = next(each for each in table.table.conductor.saved.game.village.living if each.lover)
    by, against = int(lover.seat), int(lover.lover.seat)
    assert against not in table.phone(NAMES[by])["floor"]["suspects"]
    table.host("accuse", by=by, against=against)
    table.host("second", yes=True)
    table.restart()
    assert moves(table)[-1]["aloud"]
    assert replay(table.table.conductor.saved.recorder.record, table.games)["next"] == "trial"


def test_a_trial_with_no_phone_and_no_microphone(party):
    table = party(0, verdict="trial", discussion="round")
    middle = Middle(table, 8)
    table.start(*ROLES)
    middle.play_until("day1/turn1").tap("vote")
    middle.play_until(FLOOR).tap("accuse", by=1, against=0)
    middle.tap("second", yes=True)
    middle.play_until("day1/trial").tap("count", choice=True, count=6)
    middle.tap("confirm", yes=True)
    table.wait(10)
    assert table.out() == ["Ada", "Gus"]


def test_a_silenced_player_has_no_turn_and_neither_accuses_nor_seconds(village):
    table = village("day1/turn1", can_hear=True, verdict="trial", discussion="round")
    game = table.table.conductor.saved.game.village
    game.silenced.add(game.players[1])
    table.host("skip")
    table.wait(3)
    assert table.key == "day1/turn3"
    table.play_until(FLOOR)
    assert says(table, accuses("Ben", "Di")) == "Ben may not speak today."
    assert says(table, accuses("Ada", "Di"), HeardSecond(number("Ben"))) == "Ben may not speak today."
    assert says(table, accuses("Ada", "Ben")).startswith("Ada accuses Ben.")


@pytest.mark.parametrize(("game", "discussion"), [("werewolf", "no_clock"), ("mafia", "round")])
def test_bots_accuse_and_second_by_themselves(party, game, discussion):
    table = party(1, game=game, bots=7, verdict="trial", discussion=discussion).start()
    while not any(move.get("by") for move in moves(table)):
        assert table.table.is_playing
        table.answer_all(None)  # the one person only ever passes
        table.tick()
    assert moves(table)[-1]["by"] != "Ada"
