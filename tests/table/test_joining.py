import pytest
from hypothesis import given
from hypothesis import strategies as st

from narrator.refusal import NotAllowed, Refusal, UnknownToken
from narrator.table.protocol import access
from narrator.table.seating.guests import Guests


def names(table):
    return [seat["name"] for seat in table.public()["seats"]]


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("", "Type a name"),
        ("  \u00a0 ", "Type a name"),
        ("\u3164", "Type a name"),
        ("\u0301", "Type a name"),
        (" sam ", "Sam is at the table already"),
        ("S A M", "Sam is at the table already"),
        ("\uff33am", "Sam is at the table already"),
        ("Sa\u200dm", "Sam is at the table already"),
        ("JOSE\u0301", "José is at the table already"),
        ("x" * 21, "20 characters at most"),
        ("Bo\nb", "control characters"),
        ("Bo\x1b[2Jb", "control characters"),
        ("\u202eboB", "control characters"),
    ],
)
def test_a_bad_name_is_refused_with_the_reason(party, name, reason):
    table = party()
    table.join("Sam"), table.join("José")
    with pytest.raises(Refusal, match=reason):
        table.join(name)
    assert names(table) == ["Sam", "José"]


@pytest.mark.parametrize(
    "name", ["Zoë", "李娜", "Ольга", "نسرین‌بانو", "👩‍🚀", "{victim}", "<b>Al</b>", "O'Brien", "100%s"]
)
def test_any_real_name_is_shown_and_spoken_as_typed(party, name):
    table = party(3, first_night_victim=True)
    table.join(name)
    table.start("werewolf", "seer", "villager", "villager").play_until("day1/talk")
    assert names(table)[3] == name and any(
        name in line and line.endswith("… a villager.") for line in table.room.lines
    )


@given(st.text(max_size=25))
def test_a_name_that_is_taken_once_is_refused_the_second_time(name):
    guests = Guests()
    try:
        guest = guests.add(name)
    except Refusal:
        return
    assert guest.name == guest.name.strip() and 0 < len(guest.name) <= 20
    with pytest.raises(Refusal, match="already"):
        guests.add(f" {guest.name} ")


def test_join_sent_twice_is_one_seat(party):
    table = party()
    assert table.join("Sam") == table.join("Sam")
    assert names(table) == ["Sam"]


def test_joining_needs_the_code_in_any_case(party):
    table = party().table
    assert access.join(table, f" {table.evening.code.lower()} ", "Sam", "a ticket of some length")
    with pytest.raises(NotAllowed, match="not this table's code"):
        access.join(table, "AAAA", "Tom", "another ticket of some length")


def test_joining_first_grants_no_control(party):
    table = party(5)
    with pytest.raises(NotAllowed):
        table.tap("Ada", "start")
    with pytest.raises(NotAllowed):
        table.tap("Ada", "rename", guest=table.guest("Ben"), name="Fool")
    table.host("host", guest=table.guest("Ada"))
    table.tap("Ada", "start")
    assert table.public()["stage"] == "playing"


def test_the_hosts_controls_outlive_their_player(village):
    table = village("day1/talk")
    table.host("host", guest=table.guest("Gus"))
    assert table.out() == ["Gus"] and "pause" in table.phone("Gus")["controls"]


def test_a_scan_during_a_game_waits_for_the_next(village):
    table = village("day1/talk")
    table.join("Zed")
    assert "Zed" not in names(table) and table.phone("Zed")["card"] is None
    table.play_until()
    table.host("lobby")
    assert names(table)[-1] == "Zed"


def test_a_locked_table_turns_newcomers_away_but_not_its_own(party):
    table = party(2)
    table.host("lock", locked=True)
    table.join("Ada")
    with pytest.raises(NotAllowed, match="locked"):
        table.join("Zed")


def test_thirty_sit_ten_watch_and_no_more_get_in(party):
    table = party(30)
    for number in range(10):
        table.join(f"Watcher {number}")
    assert (len(names(table)), len(table.public()["bench"])) == (30, 10)
    with pytest.raises(Refusal, match="full"):
        table.join("Zed")


def test_seat_order_by_moving_or_by_tapping_in_turn(party):
    table = party(4)
    table.host("move", guest=table.guest("Di"), to=0)
    assert names(table) == ["Di", "Ada", "Ben", "Cy"]
    table.host("line_up", on=True)
    for name in ("Cy", "Ada", "Cy", "Di", "Ben"):
        table.tap(name, "next_seat")
    assert names(table) == ["Cy", "Ada", "Di", "Ben"] and table.public()["lined_up"] is None


def test_a_guest_may_sit_out_or_leave_between_games(party):
    table = party(6)
    table.tap("Ben", "sit_out", guest=table.guest("Ben"), out=True)
    table.tap("Cy", "remove", guest=table.guest("Cy"))
    assert names(table.start()) == ["Ada", "Di", "Ed", "Flo"]
    with pytest.raises(UnknownToken):
        table.phone("Cy")
    with pytest.raises(NotAllowed):
        table.tap("Di", "remove", guest=table.guest("Di"))


def test_too_few_players_are_told_why(party):
    table = party(3)
    assert table.public()["problem"] == "Werewolf is for 4 to 30 players, not 3."
    with pytest.raises(Refusal, match="4 to 30 players"):
        table.start()


@pytest.mark.parametrize("crash", [False, True])
def test_the_others_keep_their_votes_when_a_couple_goes_home(village, crash):
    table = village("day1/vote")
    table.answer("Ben", "Ada")
    table.answer("Cy", "Di")
    table.room.slow = crash
    for name in ("Di", "Ed"):
        table.host("remove", guest=table.guest(name))
    if crash:
        table.room.slow = False
        table.restart()
        table.host("resume")
    table.wait(2)
    assert table.out() == ["Di", "Ed", "Gus"]
    assert table.phone("Ben")["question"]["answered"] and not table.phone("Cy")["question"]["answered"]
