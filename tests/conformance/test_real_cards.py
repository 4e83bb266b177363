"""Real cards: the roll call finds the deal, mends mistakes in secret, and leaves the same game to play."""

import pytest

from narrator.engine.records import replay
from narrator.refusal import Refusal
from narrator.table.protocol.feed import Feed
from narrator.table.storage.archive import Archive
from tests.conformance.by_hand import call_the_roll, with_real_cards
from tests.conformance.onlooker import anonymous
from tests.conformance.setups import GAMES
from tests.party import NAMES

DECKS = {
    "werewolf": ["villager", "werewolf", "seer", "villager", "witch", "werewolf", "villager"],
    "mafia": ["citizen", "mafioso", "detective", "citizen", "doctor", "mafioso", "citizen"],
}
VILLAGE = DECKS["werewolf"]
MISMATCH = "That does not add up to the deck."


@pytest.fixture
def dealt(party):
    def deal(cards, game="werewolf", players=7, **options):
        return with_real_cards(party(players, game=game, **{"voting": "phone"} | options), cards)

    return deal


def held(table):
    return [table.phone(name)["card"]["title"].lower() for name in table.tokens]


def said(table, words):
    return sum(words in line for line in table.room.lines)


def changed(cards, **claims):
    return [claims.get(name, card) for name, card in zip(NAMES, cards, strict=False)]


@pytest.mark.parametrize("night", ["called", "quick"])
@pytest.mark.parametrize("game", DECKS)
def test_the_game_is_played_and_recorded_with_the_cards_that_were_claimed(dealt, game, night):
    table = call_the_roll(dealt(DECKS[game], game, night=night), DECKS[game])
    assert held(table) == DECKS[game]
    assert said(table, "tap your own") == (4 if night == "called" else 0)
    unaccounted = table.play_until("day1/talk").table.conductor.saved.board.digest[-1].faces
    assert {face.label.key for face in unaccounted} <= {f"{card}.name" for card in DECKS[game]}
    assert (
        sum(face.count for face in unaccounted if "mafioso" in face.label.key or "wolf" in face.label.key)
        == 2
    )
    table.play_until(choose=table.at_random)
    record = Archive(table.folder, GAMES).record(table.public()["deal"])
    assert [player["role"] for player in record["players"]] == DECKS[game]
    winners = [seat["name"] for seat in table.public()["seats"] if seat["won"]]
    assert replay(record, GAMES)["winners"] == winners


def test_what_a_card_knows_from_the_deal_is_told_once_the_cards_are_known(dealt):
    cards = changed(VILLAGE, Ada="minion", Flo="villager")
    notes = call_the_roll(dealt(cards), cards).play_until("night1/seer").phone("Ada")["card"]["notes"]
    assert "Ben" in " ".join(notes)


def test_eyes_stay_closed_from_the_roll_call_into_the_first_night(dealt):
    table = call_the_roll(dealt(VILLAGE), VILLAGE).play_until("night1/seer")
    assert table.room.sounds == ["night"]


def test_eyes_open_for_what_comes_before_the_first_night(dealt):
    table = call_the_roll(dealt(VILLAGE, sheriff="start"), VILLAGE).play_until("day0/election")
    assert table.room.sounds[:2] == ["night", "dawn"] and not table.public()["eyes_closed"]
    table.play_until("night1/seer", table.at_random)
    assert table.room.sounds[-1] == "night"


MISTAKES = {
    "a wolf sleeps on": {"Ben": ()},
    "the seer sleeps on": {"Cy": ()},
    "a villager claims the witch too": {"Di": "witch"},
    "the seer claims two cards": {"Cy": ("seer", "witch"), "Ed": ()},
}


@pytest.mark.secrecy
@pytest.mark.parametrize("viewer", [None, "Ada"])
def test_every_mistake_is_mended_alike_for_all_that_an_onlooker_can_tell(dealt, viewer):
    def watch(first_try, cards):
        table, frames = dealt(cards), []
        feed = Feed(table.table)
        stream = feed.open(table.tokens[viewer] if viewer else table.table.store.host_key)

        def look():
            feed.publish()
            frames.append(anonymous(table.table, stream.next(timeout=0) or b""))

        call_the_roll(table, first_try, cards, each_step=look)
        assert held(table) == cards and said(table, MISMATCH) == 1
        return frames, table.room.lines

    others = VILLAGE[:1] + VILLAGE[:0:-1]
    expected = watch(changed(others, Di=()), others)
    for mistake, claims in MISTAKES.items():
        assert watch(changed(VILLAGE, **claims), VILLAGE) == expected, mistake


def test_cards_that_never_add_up_end_the_game_with_no_winner_and_no_role_shown(dealt):
    table = call_the_roll(dealt(VILLAGE), changed(VILLAGE, Ada="seer"))
    public = table.public()
    assert "Check it against the screen" in public["outcome"] and public["scores"] == []
    assert not any(seat["role"] for seat in public["seats"])
    with pytest.raises(Refusal, match="before its cards were known"):
        Archive(table.folder, GAMES).record(public["deal"])


def test_whoever_leaves_in_the_roll_call_is_given_no_role(dealt):
    table = dealt(VILLAGE).play_until("roll_call/seer")
    table.host("remove", guest=table.guest("Ben"))
    table.wait(10)
    assert "Deal again" in table.public()["outcome"] and said(table, "Everyone, open your eyes.") == 1
    assert not any(seat["role"] for seat in table.public()["seats"])


def test_beside_spare_cards_each_player_says_their_own_and_wolves_must_be_among_them(dealt):
    unplayable = ["thief", "seer", *["villager"] * 5, "werewolf", "werewolf"]
    playable = ["thief", "werewolf", *["villager"] * 5, "werewolf", "seer"]
    table = call_the_roll(dealt(playable), unplayable, playable)
    assert held(table) == playable[:7] and said(table, "shuffle, and deal again") == 1
    offered = table.play_until("night1/thief").phone("Ada")["question"]["picks"][0]["choices"]
    assert {choice["value"] for choice in offered} == {"werewolf", "seer"}


def test_a_restart_keeps_the_claims_that_were_made(dealt):
    table = dealt(VILLAGE).play_until("roll_call/werewolf")
    table.answer("Ben", "Ben")
    table.restart()
    table.host("resume")
    assert held(call_the_roll(table, changed(VILLAGE, Ben=()))) == VILLAGE and not said(table, MISMATCH)


def test_the_lobby_offers_real_cards_only_where_they_can_be_played(party):
    table = party(5, game="mafia")
    assert table.public()["deck"] == []
    table.host("way", name="real_cards", on=True)
    assert sum(role["count"] for role in table.public()["deck"]) == 5
    table.host("deck", deck={"citizen": 5})
    assert "the Town has won" in table.public()["problem"]
    table.host("save_setup", name="Ours")
    table.host("load_setup", name="Ours")
    table.host("add_bot")
    assert "cannot hold a real card" in table.public()["problem"]
    table.host("game", name="resistance")
    assert "real_cards" not in [way["name"] for way in table.public()["ways"]]
    assert table.start().table.is_playing
