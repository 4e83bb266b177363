"""A seat can be had back, at any time and in any order, and never on the quiet."""

import pytest

from narrator.refusal import NotAllowed, Refusal, UnknownToken


def names(table):
    return [seat["name"] for seat in table.public()["seats"]]


def claim(table, name, phone="a new phone with no storage"):
    """The kind of refusal, or `None` once the seat is theirs."""
    try:
        table.join(name, phone, claim=True)
    except Refusal as refusal:
        return refusal.kind or str(refusal)
    return None


def test_play_pauses_it_is_announced_and_the_old_token_dies(village):
    table = village("day1/talk")
    card, old = table.phone("Cy")["card"], table.tokens["Cy"]
    table.hand_over("Cy", to="Cy")
    assert table.public()["paused"] and "The seat of Cy is moving" in table.room.lines[-2]
    assert table.phone("Cy")["card"] == card and table.public()["bench"] == []
    with pytest.raises(UnknownToken):
        table.send(old, "tap")


def test_nobody_can_claim_it_before_the_old_phone_could_refuse(village):
    table = village("day1/talk")
    table.join("Thief")
    with pytest.raises(Refusal):
        table.tap("Thief", "claim_seat")
    table.host("hand_over", guest=table.guest("Cy"))
    table.wait(5)
    with pytest.raises(Refusal, match="to object"):
        table.tap("Thief", "claim_seat")
    table.tap("Cy", "keep_seat")
    table.wait(10)
    with pytest.raises(Refusal):
        table.tap("Thief", "claim_seat")
    assert table.phone("Cy")["card"] and not table.phone("Thief")["card"]


def test_a_player_cannot_claim_a_second_seat(village):
    table = village("day1/talk")
    table.host("hand_over", guest=table.guest("Cy"))
    table.wait(15)
    assert table.phone("Ada")["me"]["may_claim"] is None
    with pytest.raises(Refusal):
        table.tap("Ada", "claim_seat")


@pytest.mark.parametrize("stage", ["lobby", "playing", "over"])
@pytest.mark.parametrize("host_first", [False, True])
def test_a_phone_gets_its_seat_back_by_name_even_at_a_locked_table(party, stage, host_first):
    table = party(5)
    if stage != "lobby":
        table.start().play_until("deal/ready" if stage == "playing" else None)
    table.host("lock", locked=True)
    guest, seats = table.guest("Cy"), names(table)
    if not host_first:
        with pytest.raises(Refusal, match="at the table already"):
            table.join("cy", "a new phone with no storage")
        table.wait(20)
        assert claim(table, "Cy") == "waiting" and table.public()["claims"] == [
            {"guest": guest, "name": "Cy"}
        ]
    table.host("hand_over", guest=guest)
    assert claim(table, "Cy") == "waiting"
    table.wait(10)
    assert claim(table, "Cy") is None and claim(table, "Cy") is None
    assert (table.guest("Cy"), names(table), table.public()["bench"]) == (guest, seats, [])


def test_the_seat_goes_to_the_phone_that_the_host_allowed(village):
    table = village("day1/talk")
    claim(table, "Cy")
    table.host("hand_over", guest=table.guest("Cy"))
    table.wait(10)
    assert "Another phone" in claim(table, "Cy", "the phone of someone quicker")
    assert claim(table, "Cy") is None


def test_a_claim_waits_for_the_host_who_can_refuse_it(village):
    table = village("day1/talk")
    for _ in range(20):
        assert claim(table, "Cy") == "waiting"
        table.wait(2)
    table.host("refuse_claim", guest=table.guest("Cy"))
    assert table.public()["claims"] == []
    with pytest.raises(NotAllowed, match="stays where it is"):
        table.join("Cy", "a new phone with no storage", claim=True)


def test_one_who_shares_a_phone_moves_alone_and_the_other_can_follow(party):
    table = party(6)
    table.tap("Ada", "share", name="Zed")
    ada, zed = (each["guest"] for each in table.start().phone("Ada")["sharing"])
    table.host("hand_over", guest=zed)
    covered = table.phone("Ada")
    table.join("Spare")
    table.wait(10)
    table.tap("Spare", "claim_seat")
    assert (table.guest("Ada"), table.guest("Spare")) == (ada, zed)
    assert covered["covered"] and covered["me"]["may_keep"]
    table.host("hand_over", guest=ada)
    table.wait(10)
    table.tap("Spare", "claim_seat")
    assert [each["name"] for each in table.phone("Spare")["sharing"]] == ["Ada", "Zed"]


def test_no_command_cuts_off_the_warning(village):
    table = village("day1/talk")
    table.room.slow = True
    table.host("hand_over", guest=table.guest("Cy"))
    for command in ("time", "skip", "resume", "undo"):
        table.shout(command)
    table.wait(30)
    assert table.room.cut_short == [] and table.public()["hand_over"]["stage"] == "announced"


def test_a_name_is_pronounced_as_the_host_set_it(village):
    table = village("day1/talk")
    table.host("alias", guest=table.guest("Cy"), pronunciation="Sigh")
    table.host("hand_over", guest=table.guest("Cy"))
    assert "seat of Sigh" in table.room.lines[-1] and "seat of Cy" in table.public()["caption"]


def test_whoever_lends_their_phone_in_the_lobby_keeps_their_seat(party):
    table = party(3)
    table.join("Zed", ticket="the ticket on the phone of Ada")
    table.host("hand_over", guest=table.guest("Cy"))
    table.wait(10)
    table.tap("Ben", "claim_seat")
    assert names(table) == ["Ada", "Zed", "Ben", "Cy"]
    assert [each["name"] for each in table.phone("Ben")["sharing"]] == ["Ben", "Cy"]


def test_one_who_was_removed_can_watch_and_is_dealt_into_the_rematch(party):
    table = party(8).start().play_until()
    table.host("rematch")
    table.host("remove", guest=table.play_until("deal/ready").guest("Cy"))
    table.join("Cy")
    assert table.phone("Cy")["card"] is None and "watch" in table.phone("Cy")["instruction"]
    assert {"name": "Cy", "played": 1} in [
        {"name": each["name"], "played": each["played"]} for each in table.play_until().public()["scores"]
    ]
    table.host("rematch")
    assert names(table).count("Cy") == 1


def test_a_game_that_is_dealt_while_a_seat_is_moving_waits_for_it(party):
    table = party(5)
    table.host("hand_over", guest=table.guest("Cy"))
    table.start().wait(10)
    assert table.paused and "resume" not in table.screen()["controls"]


def test_declining_an_undo_does_not_resume_a_game_whose_seat_is_moving(village):
    table = village("day2/talk")
    table.host("undo")
    table.host("hand_over", guest=table.guest("Cy"))
    table.host("confirm_undo", yes=False)
    table.wait(5)
    assert table.paused and "On we go." not in table.room.lines


def test_having_shared_a_phone_in_an_earlier_game_opens_no_seat_in_this_one(party):
    table = party(6)
    table.tap("Ada", "share", name="Zed")
    ada, zed = (each["guest"] for each in table.phone("Ada")["sharing"])
    table.host("hand_over", guest=zed)
    table.wait(10)
    claim(table, "Zed")
    table.start().host("hand_over", guest=ada)
    table.wait(15)
    with pytest.raises(Refusal, match="no seat for you"):
        table.tap("Zed", "claim_seat")


def test_whoever_gets_a_lost_seat_back_cannot_take_the_next_too(village):
    table = village("day1/talk")
    table.close()
    (table.folder / "table.sqlite").unlink()
    table.open()
    ada, ben, *_ = (seat["guest"] for seat in table.public()["seats"])
    table.host("hand_over", guest=ada)
    claim(table, "Ada")
    table.host("hand_over", guest=ben)
    with pytest.raises(Refusal, match="no seat for you"):
        table.tap("Ada", "claim_seat")
