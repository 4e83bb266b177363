"""Fair games, and what may go wrong in one without anybody cheating."""

import pytest

from narrator.games.resistance.sealed.group import MODP_2048
from narrator.refusal import Refusal
from tests.sealed.table import AVALON

pytestmark = pytest.mark.sealed

FAIR = "This phone has checked every shuffle and card itself. Nobody cheated."


def test_spies_win_a_game_in_the_real_group_and_every_phone_audits_it(sealed):
    table = sealed(prime=MODP_2048.p).play_until("deal/look")
    cards = {name: table.page(name)["card"]["title"] for name in table.names}
    assert sorted(cards.values()) == ["Rebel"] * 3 + ["Spy"] * 2
    table.team, table.failing = table.spies, set(table.names)
    table.play_until()
    assert table.outcome == "Three missions have failed. The spies win!"
    assert [mission.fails for mission in table.party.table.conductor.saved.game.campaign.missions] == [
        2,
        2,
        2,
    ]
    assert {seat["name"]: seat["role"] for seat in table.party.public()["seats"]} == cards
    assert {table.page(name)["notice"] for name in table.names} == {FAIR}


def test_a_loyal_phone_plays_success_whichever_button_is_tapped(sealed):
    table = sealed().play_until("deal/look")
    table.team, table.failing = table.loyal, set(table.names)
    assert table.play_until().outcome == "Three missions have succeeded. The Resistance wins!"


def test_the_audit_tells_who_played_each_fail(sealed):
    table = sealed(10).play_until("deal/look")
    table.team, table.failing = table.spies, {table.spies[1]}
    story = table.play_until().party.public()["board"]["panels"][-1]["rows"]
    assert [what for _, what in story if "fail" in what] == [f"{table.spies[1]} played a fail."] * 3


def test_votes_are_released_together_and_then_known_by_name(sealed):
    table = sealed().play_until("mission1/approve1")
    relayed = list(table.party.table.conductor.saved.game.relayed)
    for name in table.names[:-1]:
        table.act(name, "Reject" if name == "Ben" else "Approve")
    assert table.party.table.conductor.saved.game.relayed == relayed
    table.play_until("mission1/cards1")
    assert table.party.public()["board"]["panels"][-1]["rows"] == [
        ["1", "Ada", "Ada and Ben", "✓ 4\u20131", "Ben"]
    ]


@pytest.mark.parametrize(("target", "winners"), [("merlin", "spies"), ("percival", "Resistance")])
def test_the_assassin_steps_out_and_shoots_before_anything_is_opened(sealed, target, winners):
    table = sealed(deck=AVALON).play_until("assassin")
    assert table.awaited() == [table.holder("assassin")]
    assert "open" not in [each.kind for each in table.transcript.rounds]
    table.team = [table.holder(target)]
    assert f"The {winners} win" in table.play_until().outcome


def test_one_plain_spy_has_the_shot_when_there_is_no_assassin(sealed):
    table = sealed(deck={"merlin": 1, "resistance": 2, "spy": 2}).play_until("assassin")
    [shooter] = table.awaited()
    assert shooter in table.spies


@pytest.mark.parametrize(
    ("deck", "calls"),
    [
        ({"resistance": 3, "spy": 2}, ["Spies, open"]),
        (AVALON, ["Spies, open", "Spies, keep", "Merlin and Morgana, keep"]),
        (
            {"merlin": 1, "resistance": 3, "spy": 1, "mordred": 1, "oberon": 1},
            ["All spies but Oberon, open", "All spies but Mordred, keep"],
        ),
        ({"resistance": 3, "spy": 1, "oberon": 1}, []),
    ],
)
def test_the_narrator_leads_the_eyes_closed_round_that_the_deck_needs(sealed, deck, calls):
    table = sealed(sum(deck.values()), deck).play_until("mission1/team1")
    said = [
        line.partition(" your eyes")[0] for line in table.party.room.lines if "open your eyes, and" in line
    ]
    assert said == calls


@pytest.mark.parametrize(
    ("key", "again"),
    [("night/spies", "Spies, open your eyes"), ("night/spies/done", "Spies, close your eyes")],
)
def test_after_a_pause_in_that_round_eyes_are_closed_and_the_last_call_is_made_again(sealed, key, again):
    party = sealed(deck=AVALON).play_until(key).party
    party.wait(1)
    party.shout("pause")
    party.shout("resume")
    party.wait(5)
    lines = party.room.lines
    assert again in lines[lines.index("Everyone, close your eyes again.") + 1]


def test_players_see_shuffling_and_no_question(sealed):
    table = sealed().play_until("deal/key")
    table.act("Ada")
    page = table.page("Ada")
    assert (page["question"], page["card"]) == (None, None)
    assert page["instruction"] == "Shuffling… Waiting for Ben, Cy, Di and Ed."


@pytest.mark.parametrize(
    "key", ["deal/key", "deal/shuffle3", "mission1/approve1/show", "mission2/cards1/shares", "audit"]
)
def test_the_game_survives_every_phone_reloading_and_the_laptop_restarting(sealed, key):
    table = sealed().play_until(key)
    table.act(table.awaited()[0])
    table.party.restart()
    table.party.host("resume")
    for name in table.names:
        table.phones.call(name, "reload")
    assert table.play_until().outcome == "Three missions have succeeded. The Resistance wins!"
    assert table.page("Cy")["notice"] == FAIR


def test_a_second_tab_says_just_what_the_first_did(sealed):
    table = sealed().play_until("deal/shuffle1")
    _, [shuffle] = table.show("Ada", tab=0)
    assert table.show("Ada", tab=1)[1] == [shuffle]
    table.deliver("Ada", shuffle)
    table.play_until("mission1/approve1")
    table.show("Ada", tab=1)
    _, [first] = table.show("Ada", "Approve", tab=0)
    assert table.show("Ada", "Reject", tab=1)[1] == [first]


def test_a_tap_that_was_lost_on_the_way_is_sent_again_after_a_reload(sealed):
    table = sealed().play_until("mission1/approve1")
    _, lost = table.show("Ada", "Reject")
    table.phones.call("Ada", "reload")
    page, sent = table.show("Ada")
    assert sent == lost
    assert page["question"]["answered"]


def test_a_sleeping_phone_is_waited_for_by_name(sealed):
    table = sealed().play_until("mission1/cards1")
    table.asleep = {"Di"}
    assert table.play_until().awaited() == ["Di"]
    assert table.page("Ada")["instruction"] == "Shuffling… Di has the deck."
    with pytest.raises(Refusal, match="must be made"):
        table.party.host("close")
    table.asleep = set()
    assert "The Resistance wins" in table.play_until().outcome


@pytest.mark.parametrize(
    "key", ["deal/join", "deal/look", "night/spies", "mission1/team1", "mission2/cards1"]
)
def test_a_lost_phone_voids_the_game(sealed, key):
    table = sealed().play_until(key)
    assert "end" in table.party.public()["seats"][4]["removal"]
    table.party.host("remove", guest=table.party.guest("Ed"))
    assert table.play_until().outcome == "The game is void because of Ed. Nobody wins."
    assert table.party.public()["scores"] == []


def test_a_second_browser_points_to_the_first_which_plays_on(sealed):
    table = sealed().play_until("mission1/approve1")
    page, sent = table.show("Ben", device="another browser")
    assert "Use your first browser" in page["notice"]
    assert (page["question"], sent) == (None, [])
    assert "The Resistance wins" in table.play_until().outcome


def test_a_vote_cast_offline_says_sending_and_goes_by_itself(sealed):
    table = sealed().play_until("mission1/approve1")
    table.phones.call("Ada", "offline", on=True)
    page, sent = table.show("Ada", "Reject")
    assert page["instruction"].startswith("Sending") and (sent, table.reply) == ([], {})
    table.phones.call("Ada", "offline", on=False)
    table.act("Ada")
    assert "Ada" not in table.awaited() and "Sending" not in table.page("Ada")["instruction"]


@pytest.mark.parametrize(
    ("key", "label"),
    [("mission1/team1", "Ben"), ("mission1/approve1", "Reject"), ("mission1/cards1", "Fail")],
)
def test_a_draft_never_leaves_the_phone_and_binds_nothing(sealed, key, label):
    table = sealed().play_until(key)
    page, sent = table.show("Ada", label, do="draft")
    assert sent == [] and not page["question"]["answered"]


@pytest.mark.parametrize("key", ["mission1/team1", "mission1/approve1", "mission1/cards1"])
def test_the_host_cannot_go_on_without_a_sealed_answer(sealed, key):
    party = sealed().play_until(key).party
    assert "close" not in party.screen()["controls"]


def test_a_card_tells_what_was_really_played(sealed):
    table = sealed().play_until("deal/look")
    table.team, table.failing = [table.spies[0], table.loyal[0]], set(table.names)
    table.play_until("mission2/team1")
    notes = [table.page(name)["card"]["notes"][2:] for name in (*table.team, table.loyal[1])]
    assert notes == [["Mission 1: you played a fail card."], ["Mission 1: you played a success."], []]


def test_the_day_returns_only_once_eyes_have_been_told_to_open(sealed):
    party = sealed().play_until("night/spies/done").party
    party.room.slow = True
    while party.key:
        party.room.finish()
        party.wait(0.25)
    assert "pen your eyes" in party.room.lines[-1] and party.public()["board"]["mood"] == "night"


def test_a_phone_that_has_lost_its_secrets_says_so_and_sends_nothing(sealed):
    table = sealed().play_until("mission1/approve1")
    table.phones.call("Ben", "wipe")
    page, [command] = table.show("Ben", "Approve")
    assert "Use your first browser" in page["notice"]
    assert (page["card"], command["picks"]) == (None, {})


def test_a_phone_that_cannot_keep_secrets_does_not_join_the_shuffle(sealed):
    table = sealed()
    table.phones.call("Ben", "refuse_storage")
    assert table.play_until().awaited() == ["Ben"]
    assert "Let it store site data" in table.page("Ben")["notice"]
