"""A card says what its owner has done, has left, whose side they are on and how they win."""

import pytest

from narrator import lines
from narrator.game import Deal
from narrator.games.werewolf import GAME
from narrator.games.werewolf.role import Role
from narrator.games.werewolf.roles import all_roles
from narrator.games.werewolf.village import Village
from narrator.table.narration import Cast
from narrator.table.protocol.views.card import LIKE_IN_LENGTH, card_view
from narrator.words import Words
from tests.games.werewolf.nights import VILLAGERS, choosing


def card(table, name):
    face = table.phone(name)["card"]
    return " ".join([face["text"], *face["notes"]])


def test_the_witchs_card_counts_her_potions(party):
    table = party(7).start("witch", "werewolf", "seer", *VILLAGERS).play_until("night1/seer")
    assert "You have both potions left." in card(table, "Ada")
    table.play_until("night1/witch", choosing(werewolves="Di")).answer("Ada", heal="Di")
    table.play_until("night2/witch", choosing(werewolves="Ed"))
    assert "You have one potion left: Poison." in card(table, "Ada")
    table.answer("Ada", poison="Ben")
    table.play_until()
    assert "You have no potion left. Night 1: You healed Di. Night 2: You poisoned Ben." in card(table, "Ada")
    assert "You have two potions" not in card(table, "Ada")


def test_cupid_is_told_whom_he_bound(party):
    table = party(7).start("cupid", "werewolf", "seer", *VILLAGERS)
    table.play_until("night1/cupid/news", choosing(cupid="Di,Ed"))
    assert "Your arrows struck Di and Ed" in table.phone("Ada")["question"]["prompt"]
    assert "Night 1: Your arrows struck Di and Ed" in card(table, "Ada")


def test_a_lover_learns_how_they_win_but_not_whom_they_love(party):
    def lovers_card(*roles):
        table = party(7).start("cupid", *roles, "seer", *VILLAGERS[:3])
        return table, card(table.play_until("night1/seer", choosing(cupid="Ben,Ed")), "Ed")

    table, loving_a_wolf = lovers_card("werewolf", "villager")
    assert "if Ben is not on your side, you two win only as the last two" in loving_a_wolf
    assert loving_a_wolf == lovers_card("villager", "werewolf")[1]
    table.host("remove", guest=table.guest("Ed"))
    table.wait(10)
    assert "last two" not in card(table, "Ben")


def test_the_turned_child_and_the_pack_know_each_other(party):
    table = party(7).start("wild_child", "werewolf", "seer", *VILLAGERS)
    table.play_until("day1/talk", choosing(wild_child="Di", werewolves="Di"))
    assert "You side with the wolves. Your pack: Ben." in card(table, "Ada")
    assert "You side with the village" not in " ".join(table.phone("Ada")["card"]["notes"])
    assert "Your pack: Ada." in card(table, "Ben")


def test_the_piper_knows_both_ways_to_win(party):
    table = party(7).start("pied_piper", "werewolf", "seer", *VILLAGERS)
    table.play_until("day1/talk", choosing(pied_piper="Ben,Cy", werewolves="Di"))
    assert "You side with the village. You win when the last wolf is gone." in card(table, "Ada")
    assert "You also win, alone, by charming 3 more." in card(table, "Ada")


@pytest.mark.parametrize(
    ("roles", "choices", "true_by_night_2"),
    [
        ("wolf_father werewolf", {"wolf_father": "Di"}, "You have used your one chance"),
        ("villager wolf_father", {"werewolves": "Ada", "wolf_father": "Ada"}, "You side with the wolves"),
        ("pied_piper wolf_father", {"werewolves": "Ada", "wolf_father": "Ada"}, "lost your power"),
        ("big_bad_wolf werewolf", {"vote": "Ben"}, "lost your power"),
        ("hunter elder", {"vote": "Ben"}, "lost your power"),
        ("fox villager", {"fox": "Ed"}, "lost your power"),
        ("idiot villager", {"vote": "Ada"}, "You have been spared once"),
        ("judge villager", {"judge": "Vote again"}, "You have called your second vote"),
        ("angel villager", {}, "Your chance to win alone has passed"),
        ("white_werewolf villager", {}, "You win alone"),
        ("wolf_hound villager", {"wolf_hound": "The wolves"}, "You side with the wolves"),
        ("defender villager", {"defender": "Cy"}, "Night 1: You shielded Cy."),
        ("raven villager", {"raven": "Ada"}, "Night 1: You marked Ada."),
        ("werewolf villager", {}, "Night 1: The pack chose Di."),
    ],
)
def test_a_card_follows_the_game(party, roles, choices, true_by_night_2):
    table = party(10, sheriff=False).start(*roles.split(), *["villager"] * 7, "werewolf")
    table.play_until("deal/ready")
    assert true_by_night_2 not in card(table, "Ada") or roles.startswith("white")
    table.play_until("night2/werewolf", choosing(**{"werewolves": "Di"} | choices))
    assert true_by_night_2 in card(table, "Ada")


@pytest.mark.parametrize("night", ["called", "quick"])
def test_whoever_had_a_choice_drawn_is_told(party, night):
    table = party(7, night=night).start("cupid", "werewolf", "defender", *VILLAGERS).play_until("deal/ready")
    table.play_until("day1/talk", lambda question: None)
    assert all("Time ran out, so fate chose." in card(table, name) for name in ("Ada", "Ben", "Cy"))
    assert "fate" not in card(table, "Di")
    assert any("what fate chose for you" in line for line in table.room.lines)


def test_everyone_has_a_note_of_each_night(party):
    table = party(7).start("seer", "werewolf", "witch", "defender", *VILLAGERS[:3])
    table.play_until("day1/talk", choosing(seer="Ben", defender="Ed", werewolves="Ed"))
    assert {len(table.phone(name)["card"]["notes"]) for name in table.tokens} == {3}


@pytest.mark.parametrize("length", [20, 109, 280])
def test_an_added_roles_card_is_as_long_as_the_rest_in_each_readers_language(tmp_path, length):
    file = tmp_path / "miller.toml"
    file.write_text(f'[miller]\nname = "Miller"\ncard = "{"m" * length}"')
    miller = type("Miller", (Role,), {"name": "miller", "line_file": classmethod(lambda _: file)})
    deal = Deal(["miller", "werewolf", "seer", "villager"])
    options = {rule.name: rule.default(4) for rule in GAME.house_rules}
    village = Village(deal, options, [miller, *map(all_roles().get, deal.roles[1:])])
    cast = Cast(Words(*GAME.line_files, file), "ABCD", "ABCD")
    for language in lines.LANGUAGES.values():
        with lines.read_in(language):
            texts = [card_view(village.card(each), cast).text for each in village.players]
        assert texts[0].startswith("m" * length)
        assert min(map(len, texts)) >= LIKE_IN_LENGTH * max(map(len, texts)), language
