"""A human narrator: who may have the page, what it shows, and who sets the pace."""

import pytest

from narrator.refusal import NotAllowed, Refusal
from narrator.table.room import Room
from tests.narrated import NARRATOR, Narrator

ROLES = ("werewolf", "seer", "witch", "cupid", "defender", "werewolf", "pied_piper", "villager", "villager")
"""Ada and Flo are the wolves."""


@pytest.fixture
def narrated(party):
    def start(key=None, phones=0, room=None, **options):
        narrator = Narrator(party(room=room, sheriff=False, style="brief", **options), len(ROLES), phones)
        narrator.party.start(*ROLES)
        return narrator.play_until(key) if key else narrator

    return start


def spoken(table):
    return [line for line in table.room.lines[1:] if line]


# Who may have the page


def test_the_narrator_gives_up_their_seat_and_everyone_is_told(party):
    table = party(6)
    table.host("way", name="human", on=True)
    assert "Who narrates?" in table.public()["problem"]
    table.host("narrator", guest=table.guest("Ada"))
    public = table.public()
    assert public["narrator"]["name"] == "Ada" and not public["problem"]
    assert "Ada" not in [seat["name"] for seat in public["seats"]]
    assert table.room.lines == ["Ada is the narrator, and will see every card."]
    table.tap("Ada", "sit_out", guest=table.guest("Ada"), out=False)
    assert table.public()["narrator"] is None and table.phone("Ada")["script"] is None


def test_no_phone_can_grant_the_page_or_pass_it_on(narrated):
    table = narrated("night1/cupid", phones=2).party
    table.host("host", guest=table.guest("Ada"))
    table.join("Late")
    for phone in ("Ada", NARRATOR, "Late"):
        with pytest.raises(NotAllowed, match="Only the laptop"):
            table.tap(phone, "narrator", guest=table.guest("Late"))
    with pytest.raises(Refusal, match="cannot be shared or moved"):
        table.tap("Ada", "hand_over", guest=table.guest(NARRATOR))
    with pytest.raises(Refusal, match="cannot be shared or moved"):
        table.join(NARRATOR, "the ticket on another phone", claim=True)
    with pytest.raises(Refusal, match="cannot be shared or moved"):
        table.tap(NARRATOR, "share", name="Friend")
    for command in ("go_on", "step_back"):
        with pytest.raises(NotAllowed, match="Only the narrator"):
            table.tap("Ada", command)
    assert [name for name in table.tokens if table.phone(name)["backstage"]] == [NARRATOR]


def test_no_player_is_given_the_page_even_once_they_are_out(narrated):
    narrator = narrated("day1/talk", phones=len(ROLES))
    table = narrator.party
    for name in ("Ada", *table.out()):
        with pytest.raises(Refusal, match="has a seat in this game"):
            table.host("narrator", guest=table.guest(name))


def test_a_shared_phone_cannot_narrate(party):
    table = party(5)
    table.tap("Ada", "share", name="Friend")
    table.host("way", name="human", on=True)
    with pytest.raises(Refusal, match="needs a phone of their own"):
        table.host("narrator", guest=table.guest("Ada"))


def test_a_narrator_who_leaves_is_replaced_aloud(narrated):
    table = narrated("night1/seer").party
    table.host("remove", guest=table.guest(NARRATOR))
    assert "Nobody is narrating" in table.public()["notice"]
    table.join("Late")
    table.host("narrator", guest=table.guest("Late"))
    table.wait(1)
    assert spoken(table) == ["Late is the narrator, and will see every card."]
    assert table.phone("Late")["question"]["id"].endswith("seer@1") and not table.public()["notice"]


def test_choosing_another_way_gives_the_narrator_their_seat_back(party):
    table = Narrator(party(), 5).party
    table.host("way", name="middle", on=True)
    public = table.public()
    assert [way["name"] for way in public["ways"] if way["on"]] == ["middle"]
    assert public["narrator"] is None and len(public["seats"]) == 6


# What it shows


def test_the_page_shows_every_role_and_state_and_only_the_legal_choices(narrated):
    narrator = narrated("night1/cupid")
    narrator.enter("Hal", "Ivy")
    narrator.play_until("night1/seer").enter("Ada")
    assert narrator.script["notes"] == [{"names": "Ben", "text": "Ada is a werewolf."}]
    narrator.play_until("night1/defender").enter("Ben")
    assert narrator.own["instruction"].startswith("Ada and Flo choose")
    offered = {choice["label"] for choice in narrator.own["question"]["picks"][0]["choices"]}
    assert offered.isdisjoint({"Ada", "Flo"}) and len(offered) == 7
    with pytest.raises(Refusal, match="not one of the choices"):
        narrator.tap("answer", question=narrator.own["question"]["id"], picks={"targets": [5]})
    narrator.enter("Di")
    narrator.enter(heal="Di")
    narrator.enter("Ada", "Ben")
    seats = narrator.own["backstage"]["seats"]
    assert [seat["role"].lower().replace(" ", "_") for seat in seats] == list(ROLES)
    marks = [" ".join(seat["marks"]).lower() for seat in seats]
    assert marks[1] == "shielded charmed" and "ivy" in marks[7]
    assert "poison" in marks[2] and "heal" not in marks[2]


def test_cards_are_shown_by_the_narrator_to_those_with_no_phone(narrated):
    narrator = narrated("deal/look", phones=7)
    assert [(each["name"], each["card"]["title"]) for each in narrator.script["cards"]] == [
        ("Hal", "Villager"),
        ("Ivy", "Villager"),
    ]
    narrator.tap("go_on")
    assert not narrator.script["cards"]


def test_the_screens_show_a_death_only_after_it_was_read_out(narrated):
    narrator = narrated("night1/werewolf")
    table = narrator.party
    narrator.enter("Di")
    narrator.play_until("night1/pied_piper/news").tap("go_on")
    narrator.tap("go_on")
    line = narrator.script["lines"][-1]
    assert "Di" in line and table.out() == [] and "Di" not in table.public()["caption"]
    narrator.tap("go_on")
    assert table.out() == ["Di"] and line in table.public()["story"]


# The pace


def test_nothing_moves_by_night_until_the_narrator_does_and_no_voice_is_needed(narrated):
    narrator = narrated("night1/seer", phones=2, room=Room(), night="quick")
    table = narrator.party
    table.answer("Ben", "Ada")
    table.wait(600, step=5)
    assert table.key == "night1/seer" and table.public()["clock"] is None and not table.paused
    narrator.tap("go_on")
    assert narrator.script["notes"][0]["text"] == "Ada is a werewolf."


def test_a_compulsory_choice_cannot_be_passed_over_and_a_late_tap_does_nothing(narrated):
    narrator = narrated("night1/cupid")
    narrator.tap("go_on")
    assert narrator.party.key == "night1/cupid"
    step = narrator.play_until("night1/seer/result").party.public()["step"]
    narrator.tap("go_on", step=step)
    narrator.tap("step_back", step=step)
    assert narrator.party.key == "night1/defender"


def test_the_laptop_keeps_the_days_clock_and_stays_deaf_to_the_word_narrator(narrated):
    table = narrated("day1/talk", discussion=60).party
    table.shout("pause")
    table.wait(61, step=1)
    assert table.key == "day1/vote" and table.public()["clock"] is None
    assert table.phone(NARRATOR)["tally"]["editable"] and spoken(table) == []


def test_the_laptop_speaks_when_the_narrator_wishes(narrated):
    narrator = narrated("night1/seer/result")
    table = narrator.party
    narrator.tap("speak", on=True)
    narrator.tap("go_on")
    table.wait(600, step=1)
    assert table.key == "night1/defender" and len(spoken(table)) == 2
    narrator.tap("speak", on=False)
    narrator.play_until("day1/talk")
    assert len(spoken(table)) == 2


def test_stepping_back_mends_a_wrong_victim_even_after_dawn(narrated):
    narrator = narrated("night1/werewolf")
    table = narrator.party
    narrator.enter("Di")
    narrator.play_until("day1/talk")
    assert table.out() == ["Di"]
    narrator.tap("step_back")
    assert table.out() == [] and narrator.script["lines"][0] == "Everyone, close your eyes again."
    while table.key != "night1/werewolf":
        narrator.tap("step_back")
    narrator.enter("Ben")
    narrator.play_until("day1/talk")
    table.restart()
    assert table.out() == ["Ben"]


def test_stepping_back_reopens_a_discussion_that_ran_out_and_a_game_that_ended(narrated):
    narrator = narrated("day1/talk", discussion=60)
    table = narrator.party
    table.wait(61, step=1)
    narrator.tap("step_back")
    table.wait(20, step=1)
    assert table.key == "day1/talk"
    narrator.play_until()
    narrator.tap("step_back")
    assert table.public()["stage"] == "playing" and table.key


def test_stepping_back_within_a_step_asks_only_the_last_player_again(party):
    narrator = Narrator(party(game="mafia", preset="family"), 7)
    narrator.party.start("mafioso", "godfather", *["citizen"] * 5)
    first = narrator.play_until("night1/mafia").own["question"]["id"]
    narrator.enter("Cy")
    assert narrator.own["question"]["id"] != first
    narrator.tap("step_back")
    question = narrator.own["question"]
    assert question["id"] == first and question["draft"] == {"targets": [2]}
