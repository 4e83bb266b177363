"""The Resistance as the phones and the table screen show it."""

import pytest

from narrator.engine.records import replay
from narrator.games.resistance import GAME
from narrator.refusal import Refusal
from narrator.table.storage.archive import Archive
from narrator.words import Line
from tests.games.resistance.records import AVALON, FIVE
from tests.party import NAMES, Transcript

EVERYONE = "merlin percival resistance resistance resistance resistance assassin morgana mordred oberon"


@pytest.fixture
def begin(party):
    def begin(roles, **options):
        table = party(len(roles.split()), game="resistance", first_leader="first_seat", **options)
        return table.start(*roles.split()).play_until("mission1/team1")

    return begin


def approving(question):
    """The first seats go, and all approve and succeed."""
    [pick] = question["picks"]
    return {pick["field"]: [choice["value"] for choice in pick["choices"][: pick["least"]]]}


def named_on_card(table, viewer):
    notes = table.phone(viewer)["card"]["notes"][0]
    return " ".join(name for name in NAMES if name in notes)


def panel(table, title):
    return next(each for each in table.public()["board"]["panels"] if each["title"].startswith(title))


def test_each_card_names_whom_its_role_may_see(begin):
    table = begin(EVERYONE)
    assert {name: seen for name in table.tokens if (seen := named_on_card(table, name))} == {
        "Ada": "Gus Hal Jo",
        "Ben": "Ada Hal",
        "Gus": "Hal Ivy",
        "Hal": "Gus Ivy",
        "Ivy": "Gus Hal",
    }


def test_percival_cannot_tell_merlin_from_morgana(begin):
    one, other = begin(AVALON), begin("morgana percival resistance assassin merlin")
    assert one.phone("Ben")["card"] == other.phone("Ben")["card"]


def test_all_cards_have_one_shape_and_about_one_length(begin):
    table = begin(EVERYONE)
    assert {len(table.phone(name)["card"]["notes"]) for name in table.tokens} == {2}
    lengths = [len(GAME.words().render(Line(f"{role}.card"))) for role in GAME.cards]
    assert max(lengths) < 1.1 * min(lengths)


@pytest.mark.parametrize(
    ("roles", "is_named"), [(AVALON, True), ("percival resistance resistance assassin mordred", False)]
)
def test_a_card_says_how_to_win_and_names_merlin_only_if_he_is_in_play(begin, roles, is_named):
    table = begin(roles)
    for card in (table.phone(name)["card"] for name in table.tokens):
        assert card["notes"][1].startswith("You win")
        assert ("Merlin" in card["text"] + card["notes"][1]) is is_named


def test_a_card_tells_what_was_really_played(begin):
    table = begin("spy resistance resistance resistance spy").play_until("mission1/cards1", approving)
    table.answer("Ada", "Fail")
    table.answer("Ben", "Fail")
    table.play_until("mission2/team1")
    notes = [table.phone(name)["card"]["notes"][2:] for name in ("Ada", "Ben", "Cy")]
    assert notes == [["Mission 1: you played a fail card."], ["Mission 1: you played a success."], []]


def test_the_lobby_warns_of_a_role_without_its_partner(party):
    table = party(5, game="resistance")
    table.host("deck", deck={"percival": 1, "resistance": 2, "spy": 2})
    assert table.public()["warnings"] == ["Percival is in without Merlin, and has nobody to protect."]
    assert table.public()["problem"] is None


def test_three_evil_roles_are_too_many_for_five(party):
    table = party(5, game="resistance")
    table.host("deck", deck={"merlin": 1, "percival": 1, "assassin": 1, "morgana": 1, "mordred": 1})
    with pytest.raises(Refusal, match="5 players need exactly 2 spies, and this deck has 3"):
        table.start()


def test_votes_stay_hidden_until_all_are_in_then_show_by_name(begin):
    def four_votes(vote):
        table = begin(FIVE).play_until("mission1/approve1", approving)
        for name, label in zip(NAMES, [vote, "Approve", "Approve", "Approve"], strict=False):
            table.answer(name, label)
        return table

    table, other = four_votes("Reject"), four_votes("Approve")
    assert table.public()["board"] == other.public()["board"]
    table.answer("Ed", "Reject")
    table.play_until("mission1/cards1")
    assert panel(table, "Votes")["rows"] == [["1", "Ada", "Ada and Ben", "✓ 3\N{EN DASH}2", "Ada and Ed"]]


def test_a_show_of_hands_is_counted_aloud(begin):
    table = begin(FIVE, voting="voice", room=Transcript(can_hear=True))
    table.play_until("mission1/approve1", approving)
    spoken = table.table.conductor.asking.tally
    spoken.hear_number(2)
    spoken.hear_confirm(True)
    table.play_until("mission1/team2")
    assert [cell["state"] for cell in panel(table, "Teams rejected")["cells"]][:2] == ["lost", "open"]


def test_a_loyal_fail_looks_like_a_spys_and_counts_as_success(begin):
    def after_tapping_fail(roles):
        table = begin(roles).play_until("mission1/cards1", approving)
        table.answer("Ada", "Fail")
        phone = table.phone("Ada")
        table.play_until("mission2/team1", approving)
        return (phone["instruction"], phone["question"] | {"id": None}), panel(table, "Missions")["cells"][0]

    loyal, success = after_tapping_fail(FIVE)
    spy, failure = after_tapping_fail("spy resistance resistance resistance spy")
    assert loyal == spy
    assert not loyal[1]["draft"]
    assert (success["state"], failure["state"]) == ("won", "lost")


@pytest.mark.parametrize(("target", "note"), [("Di", "Di is a spy."), ("Cy", "Cy is loyal.")])
def test_the_lady_tells_only_her_holder(begin, target, note):
    table = begin(FIVE, lady=True).play_until("lady2", approving)
    table.answer("Ed", target)
    table.play_until("lady2/read")
    assert [name for name in table.tokens if note in str(table.phone(name))] == ["Ed"]
    assert note not in str(table.screen())


@pytest.mark.parametrize(
    ("spies", "shooter"),
    [("spy assassin", "Ed"), ("mordred spy", "Ed"), ("mordred morgana", "Di"), ("oberon morgana", "Ed")],
)
def test_the_shot_goes_to_the_spy_with_the_best_claim(begin, spies, shooter):
    table = begin(f"merlin resistance resistance {spies}").play_until("assassin", approving)
    assert [name for name in table.tokens if table.phone(name)["question"]] == [shooter]


@pytest.mark.parametrize(("wording", "is_heard"), [("plain", True), ("gentle", False)])
def test_a_gentle_game_has_no_gunfire(begin, wording, is_heard):
    table = begin(AVALON, wording=wording).play_until(choose=approving)
    assert ("shot" in table.room.sounds) == is_heard


def test_the_host_goes_on_without_a_ballot_and_the_record_agrees(begin):
    table = begin(FIVE).play_until("mission1/approve1", approving)
    for name, label in zip(NAMES, ["Approve", "Approve", "Approve", "Reject"], strict=False):
        table.answer(name, label)
    assert "votes that are in decide" in table.public()["costs"]["close"]
    table.host("close")
    _, vote = panel(table.play_until(choose=approving), "What really")["rows"][0]
    assert vote.endswith("For: Ada, Ben and Cy. Against: Di.")
    assert (
        replay(Archive(table.folder, table.games).record(table.public()["deal"]), table.games)["winner"]
        == "resistance"
    )


def test_the_removal_that_would_end_the_game_says_so_and_the_game_counts_for_nobody(begin):
    table = begin(FIVE)
    warnings = []
    for name in ("Cy", "Di"):
        warnings.append(table.public()["seats"][NAMES.index(name)]["removal"])
        table.host("remove", guest=table.guest(name))
        table.wait(5)
    assert ["end" in warning for warning in warnings] == [False, True]
    assert "Nobody wins" in table.public()["outcome"] and table.public()["scores"] == []


def test_an_undo_names_its_mission_and_warns_of_votes_that_were_shown(begin):
    table = begin(FIVE).play_until("mission1/cards1", approving)
    table.host("undo")
    assert "secret" in table.public()["undo"]
    table.host("confirm_undo", yes=False)
    table.play_until("mission2/team1", approving).host("undo")
    assert "Mission 1" in table.public()["undo"]


def test_a_latecomer_is_offered_a_rebel_card(begin):
    table = begin(AVALON)
    table.join("Zed")
    offers = table.play_until(choose=approving).public()["misfit"]["offers"]
    assert {"do": "fill_deck", "label": "Add 1 Rebel card"} in offers


def test_a_team_can_be_taken_back(begin):
    table = begin(FIVE).play_until("mission1/approve1", approving)
    table.shout("undo")
    table.host("confirm_undo", yes=True)
    table.play_until("mission1/team1").answer("Ada", "Cy", "Di")
    table.play_until("mission1/approve1")
    assert table.phone("Ed")["question"]["prompt"] == "Send Cy and Di?"


def test_the_end_shows_every_role_and_every_saboteur(begin):
    table = begin("spy resistance resistance resistance spy").play_until("mission1/cards1", approving)
    table.answer("Ada", "Fail")
    table.answer("Ben", "Fail")
    table.play_until(choose=approving)
    assert [seat["role"] for seat in table.public()["seats"]] == ["Spy", "Rebel", "Rebel", "Rebel", "Spy"]
    assert panel(table, "What really")["timeline"]
    assert panel(table, "What really")["rows"][1] == ["Mission 1", "Ada played a fail."]


@pytest.mark.parametrize(
    ("against", "told"), [("Ben Ed", "Only Ben and Ed said no."), ("Ada Ben Di Ed", "Only Cy said yes.")]
)
def test_the_end_shows_who_voted_how(begin, against, told):
    table = begin(FIVE).play_until("mission1/approve1", approving)
    for name in against.split():
        table.answer(name, "Reject")
    _, vote = panel(table.play_until(choose=approving), "What really")["rows"][0]
    assert vote.endswith(f"picked by Ada. {told}")
