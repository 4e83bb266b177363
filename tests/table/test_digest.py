"""What the table screen shows by day."""

from narrator.games.mafia import lineup
from narrator.games.mafia.roles import ROLES


def digest(table):
    def face(each):
        return " ".join(str(each[part]) for part in ("label", "note", "count") if each[part])

    return {each["title"]: [*map(face, each["faces"]), *each["remarks"]] for each in table.screen()["digest"]}


def test_the_day_shows_the_night_the_dead_the_last_vote_and_the_unseen_roles(village):
    table = village("night1/werewolf", voting="phone")
    assert digest(table) == {}
    table.play_until("day1/vote")
    for voter in ("Ben", "Cy"):
        table.answer(voter, "Ada")
    table.answer("Ada", "Cy")
    assert digest(table.play_until("day2/talk")) == {
        "Last night": ["Flo Villager"],
        "Also out": ["Ada Werewolf", "Gus Villager"],
        "The last vote": ["Ada Ben and Cy 2", "Cy Ada 1"],
        "Unaccounted for": ["Werewolf 1", "Seer 1", "Hunter 1", "Villager 2"],
    }
    assert [face["emblem"] for face in table.screen()["digest"][1]["faces"]] == ["werewolf", "villager"]
    assert digest(table.play_until()) == {}


def test_cards_that_stay_face_down_stay_unaccounted_for(village):
    assert digest(village("day1/talk", reveal="nothing")) == {
        "Last night": ["Gus"],
        "Unaccounted for": ["Werewolf 2", "Seer 1", "Hunter 1", "Villager 4"],
    }


def test_an_acquittal_is_the_last_vote_while_the_talk_goes_on(village):
    table = village("day1/accusations1", verdict="trial", voting="phone")
    table.host("accuse", by=1, against=0)
    table.host("second", yes=True)
    while "The trial of Ada" not in digest(table):
        assert table.public()["board"]["phase"] == "Day 1"
        table.answer_all(None)
        table.tick()
    assert [row.split()[0] for row in digest(table)["The trial of Ada"]] == ["Guilty", "Not"]


def test_the_bears_news_stays_up_all_day(party):
    table = party(5).start("werewolf", "bear_tamer", "villager", "villager", "villager")
    assert "growl" in digest(table.play_until("day1/vote"))["Last night"][-1]


def test_a_mafia_card_accounts_for_the_narrowest_tag_that_could_have_dealt_it():
    tags = ["Doctor", "town_protective", "town_random", "any_random", "mafia_killing"]
    doctor = ROLES["Doctor"]({})
    assert list(lineup.unseen(tags, [doctor] * 2)) == ["town_random", "mafia_killing", "any_random"]
