"""One screen in the middle shows a secret only within its step."""

import pytest

from narrator.refusal import NotAllowed, Refusal, UnknownToken
from narrator.table.protocol import access
from tests.middle import Middle

VILLAGE = ("werewolf", "seer", "cupid", "werewolf", "villager", "villager", "villager")


@pytest.fixture
def village(party):
    def at(key, phones=0):
        middle = Middle(party(), len(VILLAGE), phones)
        middle.party.start(*VILLAGE)
        return middle.play_until(key)

    return at


def test_each_card_is_read_in_turn_for_the_same_time(village):
    middle, read = village("deal/look"), {}
    while middle.party.key == "deal/look":
        middle.party.wait(30)  # nobody's turn runs out before they have the screen
        assert middle.is_covered
        name, began = middle.next_up, middle.party.table.clock.now
        title = middle.lift(name)["card"]["title"]
        while middle.own["card"]:
            middle.party.wait(0.25)
        read[name] = title.lower(), middle.party.table.clock.now - began
    assert list(read.values()) == [(role, 10) for role in VILLAGE]


def test_nobody_lifts_the_cover_out_of_turn_or_from_a_phone(village):
    middle = village("deal/look", phones=1)
    for name in ("Ada", "Cy", None):
        with pytest.raises(Refusal, match="somebody else's"):
            middle.lift(name)
    with pytest.raises(NotAllowed):
        middle.party.tap("Ada", "uncover", page="hers", guest=middle.party.table.players[1].id)
    assert middle.is_covered


def test_one_tap_does_for_the_pack_and_the_screen_is_blank_before_the_next_call(village):
    middle = village("night1/werewolf")
    assert middle.is_covered
    assert middle.lift()["card"] is None
    middle.party.room.slow = True
    middle.answer("Ed")
    middle.party.wait(6)
    assert "close your eyes" in middle.party.room.lines[-1] and middle.is_covered
    middle.party.room.slow = False
    middle.party.room.finish()
    assert middle.play_until("day1/talk").party.out() == ["Ed"]


def test_whoever_was_awake_cannot_lift_the_cover_for_the_next_role(village):
    middle = village("night1/seer/result")
    middle.lift()
    middle.answer()
    while middle.party.key != "night1/werewolf":
        middle.party.wait(0.25)
    assert "Seer, close" in middle.party.room.lines[-1]
    middle.lift()
    middle.party.wait(5)
    assert middle.is_covered


def test_the_seer_reads_her_result_under_the_same_cover(village):
    middle = village("night1/seer")
    middle.lift()
    middle.answer("Ada")
    middle.party.wait(4)
    assert "Ada" in middle.own["question"]["prompt"] and middle.party.key == "night1/seer/result"


def test_a_wolf_with_a_phone_must_agree_with_the_one_at_the_screen(village):
    middle = village("night1/werewolf", phones=2)
    middle.party.answer("Ada", "Ed")
    (pick,) = middle.lift()["question"]["picks"]
    assert [each["label"] for each in pick["choices"] if each["picked_by"] == ["Ada"]] == ["Ed"]
    middle.answer("Flo")
    middle.party.wait(5)
    assert middle.party.key == "night1/werewolf"


def test_it_shows_nothing_of_a_role_that_has_a_phone(village):
    own = village("night1/seer", phones=2).lift()
    assert (own["question"], own["card"], own["me"]["guest"]) == (None, None, "")


def test_notes_in_the_dark_wait_until_the_phones_have_gone_back_to_sleep(village):
    middle = village("night1/cupid/news", phones=2)
    assert middle.next_up is None and "If you have a phone" in middle.party.room.lines[-1]
    middle.party.wait(12)
    assert middle.party.room.lines[-1].startswith("All eyes closed.") and middle.next_up == "Cy"
    assert "Your arrows" in middle.lift("Cy")["question"]["prompt"]
    middle.party.wait(7)
    assert middle.is_covered and "Di, open" in middle.party.room.lines[-1]


@pytest.mark.parametrize("interruption", ["pause", "restart", "undo", "cover"])
def test_an_interruption_finds_it_covered(village, interruption):
    middle = village("night2/werewolf" if interruption == "undo" else "night1/werewolf")
    ticket = middle.lift()["question"]["id"]
    middle.party.restart() if interruption == "restart" else middle.tap(interruption)
    assert middle.is_covered
    with pytest.raises(Refusal):
        middle.tap("answer", question=ticket, picks={"targets": [4]})
    middle.tap("confirm_undo", yes=True) if interruption == "undo" else middle.tap("resume")
    middle.party.wait(10)
    assert middle.is_covered


def test_another_look_at_a_card_is_announced_and_never_given_at_night(village):
    middle = village("night1/seer")
    with pytest.raises(Refusal):
        middle.lift("Ada")
    assert middle.play_until("day1/talk").lift("Ada")["card"]["title"] == "Werewolf"
    assert middle.party.room.lines[-1].startswith("Ada has the screen.")
    middle.party.wait(60)
    assert middle.is_covered


def test_votes_are_by_pointing_even_with_no_microphone(village):
    middle = village("day1/vote", phones=3)
    assert middle.own["tally"]["editable"] and not middle.party.public()["middle"]["needed"]


def test_mission_cards_pass_the_screen_round_and_a_second_tap_answers_for_nobody_else(party):
    middle = Middle(party(game="resistance"), 5)
    middle.party.start()
    middle.play_until("mission1/cards1")
    ticket = middle.lift(first := middle.next_up)["question"]["id"]
    middle.answer("Success")
    assert middle.is_covered and middle.next_up != first
    middle.lift(middle.next_up)
    with pytest.raises(Refusal):
        middle.tap("answer", question=ticket, picks={})
    assert not middle.own["question"]["answered"]


def test_one_device_is_in_the_middle_and_only_the_laptop_can_take_over_in_a_game(party):
    middle = Middle(table := party(), 7, phones=2)
    table.host("middle", guest=table.guest("Ada"))
    assert access.identify(table.table, table.tokens["Ada"]).is_middle and table.table.players[0].no_phone
    with pytest.raises(UnknownToken):
        middle.tap("cover")
    table.start()
    with pytest.raises(NotAllowed):
        table.host("uncover", page="the laptop", guest=table.table.players[0].id)
    with pytest.raises(Refusal):
        table.host("middle", guest=table.guest("Ben"))
    table.host("middle", guest=None)
    with pytest.raises(UnknownToken):
        table.tap("Ada", "cover")
    assert middle.play_until("deal/look").lift("Ada")["card"]


@pytest.mark.parametrize(
    ("typed", "seated"),
    [("Ada,Ben ,  Cy,", ["Ada", "Ben", "Cy"]), ("Ada\nMary Ann;Cy", ["Ada", "Mary Ann", "Cy"])],
)
def test_names_are_taken_as_people_type_them(party, typed, seated):
    (table := party()).host("add_players", names=typed)
    assert [guest.name for guest in table.table.players] == seated


@pytest.mark.parametrize("typed", ["", " , ", "Ada, Ben, ada", "Ada, " + "B" * 99])
def test_a_list_with_a_bad_name_seats_nobody(party, typed):
    with pytest.raises(Refusal):
        (table := party()).host("add_players", names=typed)
    assert table.table.players == []
