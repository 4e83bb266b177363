"""Each cheat voids the game, and the laptop and the honest phones name the same seat."""

import shutil

import pytest

from narrator.refusal import Refusal
from tests.sealed.table import AVALON

pytestmark = pytest.mark.sealed


def assert_caught(table, cheat, deed):
    assert table.play_until().outcome == f"The game is void because of {cheat}. Nobody wins."
    assert table.party.room.lines[-2].startswith(f"{cheat} {deed}")
    for name in set(table.names) - {cheat}:
        assert table.page(name)["notice"] == f"This phone has checked the game itself, and blames {cheat}."


@pytest.mark.parametrize(
    ("name", "cheat", "deed"),
    [
        ("Ada", "Doubler", "tampered with the cards"),
        ("Ed", "Doubler", "tampered with the cards"),
        ("Cy", "Stacker", "tampered with the cards"),
        ("Ed", "Stacker", "tampered with the cards"),
        ("Ed", "Twinner", "tampered with the cards"),
        ("Cy", "Canceller", "showed a false key"),
        ("Ben", "Copier", "played a forged mission card"),
        ("Ben", "Marker", "played a forged mission card"),
        ("Di", "Turncoat", "changed a vote"),
        ("Cy", "DealSpoiler", "helped to turn a card over, and did it falsely"),
        ("Cy", "CountBender", "helped to turn a card over, and did it falsely"),
        ("Di", "Alarmist", "was dealt a good card"),
    ],
)
def test_a_cheat_is_caught_and_named(sealed, name, cheat, deed):
    assert_caught(sealed().alter(name, cheat), name, deed)


def test_failing_a_mission_while_loyal_is_caught(sealed):
    table = sealed().play_until("deal/look")
    cheat = table.loyal[0]
    table.team, table.failing = [cheat], {cheat}
    assert_caught(table.alter(cheat, "Saboteur"), cheat, "was loyal, and failed a mission")


@pytest.mark.parametrize("role", ["assassin", "morgana"])
def test_denying_or_claiming_the_shot_is_caught(sealed, role):
    table = sealed(deck=AVALON).play_until("deal/look")
    cheat = table.holder(role)
    assert_caught(table.alter(cheat, "Pretender"), cheat, "lied about who has the shot")


def test_withholding_an_opening_names_the_seat(sealed):
    table = sealed().play_until("audit")
    table.asleep = {"Cy"}
    assert table.play_until().awaited() == ["Cy"]
    table.party.host("remove", guest=table.party.guest("Cy"))
    table.names.remove("Cy")
    assert_caught(table, "Cy", "has gone before the audit could end")


def test_a_cheat_cannot_hide_by_removing_someone_else_from_the_audit(sealed):
    table = sealed().alter("Ed", "Stacker").play_until("audit")
    table.party.host("remove", guest=table.party.guest("Ada"))
    table.play_until()
    assert "Ed tampered with the cards while shuffling." in table.party.room.lines


def test_no_shares_are_given_for_a_deck_with_twin_cards(sealed):
    table = sealed().alter("Ed", "Twinner").play_until()
    assert [each.kind for each in table.transcript.rounds[-2:]] == ["shuffle", "open"]


def test_a_card_outside_the_group_is_not_relayed(sealed):
    table = sealed().alter("Ben", "Smudger")
    with pytest.raises(Refusal, match="does not fit"):
        table.play_until()
    assert table.awaited() == ["Ben"]


def test_holding_a_seats_token_is_not_enough_to_speak_for_it(sealed):
    table = sealed()
    table.rejecting = set(table.names)
    _, [earlier] = table.play_until("mission1/approve1").show("Ben", "Reject")
    _, [anothers] = table.play_until("mission1/approve2").show("Ada", "Reject")
    question = table.party.phone("Ben")["question"]["id"]
    for picks, why in [
        (earlier["picks"], "not signed"),
        (anothers["picks"], "not signed"),
        ({"parcel": ["1 2 three"]}, "not a sealed message"),
        ({"votes": [True]}, "sealed answer"),
    ]:
        with pytest.raises(Refusal, match=why):
            table.party.tap("Ben", "answer", question=question, picks=picks)
    assert "quarrelling" in table.play_until().outcome


def test_a_phone_whose_seat_was_taken_at_the_start_says_so(sealed):
    table = sealed()
    table.act("Ben")  # from the owner's device, with Ben's token
    table.phones.call("Ben", "wipe")  # and this is Ben's own
    assert table.play_until().awaited() == ["Ben"]
    assert "Use your first browser" in table.page("Ben")["notice"]


@pytest.mark.parametrize("reloaded", [False, True])
@pytest.mark.parametrize("seen", ["mission1/cards1", "audit"])
def test_phones_will_not_play_on_from_an_earlier_save(sealed, tmp_path, seen, reloaded):
    """The owner copies the data folder, plays on to see the votes or the openings, and puts the copy back."""
    table = sealed().play_until("mission1/approve1")
    party = table.party
    party.close()
    saved = shutil.copytree(party.folder, tmp_path / "saved")
    party.restart()
    party.host("resume")
    table.play_until(seen).act("Ben", *["Success"] * (seen != "audit"))
    party.folder = saved
    party.restart()
    party.host("resume")
    if reloaded:
        table.phones.call("Ben", "reload")
    page, [command] = table.show("Ben", "Approve")
    assert "not the game that this phone has played" in page["notice"]
    assert command["picks"] == {}
