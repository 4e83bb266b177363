"""The called night."""

import pytest

CLASSIC = ("mafioso", "doctor", "detective", "citizen", "citizen", "citizen", "citizen", "mafioso")


@pytest.fixture
def town(party):
    def at(key, roles=CLASSIC, **options):
        table = party(len(roles), game="mafia", night="called", voting="phone", **options)
        return table.start(*roles).play_until(key)

    return at


def asked(table):
    return [name for name in table.tokens if table.phone(name)["question"]]


def test_each_role_wakes_in_turn_and_the_detective_learns_at_once(town):
    table = town("night1/mafia")
    assert table.public()["eyes_closed"] and asked(table) == ["Ada", "Hal"]
    table.answer("Ada", "Cy")
    table.answer("Hal", "Cy")
    assert asked(table.play_until("night1/doctor")) == ["Ben"]
    assert asked(table.play_until("night1/detective")) == ["Cy"]
    table.answer("Cy", "Hal")
    table.play_until("night1/detective/result")
    # Cy will not see the morning, and must not find that out by learning nothing.
    assert "Hal" in (finding := table.phone("Cy")["question"]["prompt"]) and "Mafia" in finding
    assert table.out() == []
    table.play_until("day1/talk")
    assert table.out() == ["Cy"] and not table.public()["eyes_closed"]
    assert "Everyone, open your eyes." in table.room.lines


@pytest.mark.parametrize(("reveal", "is_called"), [("role", False), ("side", True), ("nothing", True)])
def test_a_dead_doctor_is_called_unless_the_table_saw_the_card(town, reveal, is_called):
    table = town("night1/mafia", reveal=reveal)
    table.answer("Ada", "Ben")
    table.answer("Hal", "Ben")
    table.play_until("night2/mafia")
    said = len(table.room.lines)
    table.play_until("night2/detective")
    assert any("Doctor, open" in line for line in table.room.lines[said:]) == is_called


def test_vests_are_put_on_with_open_eyes_and_everyone_is_asked(town):
    table = town(
        "night1/vests", ("godfather", "doctor", "detective", "citizen", "bodyguard"), preset="family"
    )
    assert not table.public()["eyes_closed"] and asked(table) == list(table.tokens)
    table.answer("Di", "Di")
    table.play_until("night1/mafia").answer("Ada", "Di")
    assert table.play_until("day1/talk").out() == []


def test_without_a_voice_the_night_goes_on_with_open_eyes_and_keeps_what_was_chosen(town):
    table = town("night1/mafia")
    table.answer("Ada", "Di")
    table.answer("Hal", "Di")
    table.play_until("night1/doctor")
    table.room.can_speak = False
    table.wait(1)
    table.host("resume")
    table.play_until("night1/choose")
    assert not table.public()["eyes_closed"] and "suspect" in table.phone("Ada")["question"]["prompt"]
    assert table.play_until("day1/talk").out() == ["Di"]


def test_it_is_the_default_where_somebody_has_no_phone(party):
    def night():
        return next(each["value"] for each in table.public()["options"] if each["name"] == "night")

    table = party(4, game="mafia")
    assert night() == "quick"
    table.host("add_players", names="Zed")
    assert night() == "called"
    table.host("option", name="night", value="quick")
    assert night() == "quick"


def test_the_host_is_warned_where_two_of_a_role_would_meet(party):
    assert party(14, game="mafia", night="called").public()["warnings"] == []
    assert "wake together" in party(15, game="mafia", night="called").public()["warnings"][0]
