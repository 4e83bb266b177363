"""The dead see everything, where the host allows it."""

import random

import msgspec
import pytest

from narrator.table.protocol import feed
from narrator.table.protocol.views import public_view
from tests.conformance.own_words import rename_everyone

pytestmark = pytest.mark.secrecy


def watchers(table):
    return [name for name in table.tokens if table.phone(name)["backstage"]]


def test_the_dead_see_nothing_unless_the_host_allows_it(village):
    assert watchers(village("night2/werewolf")) == []


def test_the_dead_see_every_role_and_follow_the_night(village):
    table = village("day1/talk", dead="see_all", voting="phone")
    assert watchers(table) == ["Gus"]
    assert table.phone("Gus")["question"] is None, "there is nothing left to guess"
    seen = table.phone("Gus")["backstage"]
    assert [seat["role"] for seat in seen["seats"][:3]] == ["Werewolf", "Hunter", "Seer"]

    table.play_until("night2/seer").answer("Cy", "Ada")
    table.play_until("night2/werewolf").answer("Hal", "Di", do="draft")
    seen = table.phone("Gus")["backstage"]
    assert (seen["night"], seen["picks"]) == ("Night 2", ["Hal ▸ Di"])
    assert len(seen["deeds"]) == 1 and seen["deeds"][0].startswith("The seer, Cy, saw")
    table.restart()
    assert table.phone("Gus")["backstage"]["deeds"] == seen["deeds"]


def test_a_hunter_shoots_before_he_sees(village):
    table = village("night1/werewolf", dead="see_all")
    for wolf in ("Ada", "Hal"):
        table.answer(wolf, "Ben")
    table.play_until("day1/hunter")
    assert table.out() == ["Ben"] and watchers(table) == []
    table.answer("Ben", "Di")
    assert watchers(table.play_until("day1/talk")) == ["Ben", "Di"]


def test_an_undo_warns_that_it_would_bring_back_someone_who_has_seen_all(village):
    def offer(dead):
        table = village("night1/werewolf", dead=dead, reveal="nothing")
        for wolf in ("Ada", "Hal"):
            table.answer(wolf, "Ben")
        table.play_until("day1/hunter").answer("Ben", "Di")
        table.play_until("day1/talk").host("undo")
        return table.public()["undo"]

    assert "secret" in offer("see_all") and "secret" not in offer("guess")


def test_lovers_and_potions_are_marked(party):
    table = party(8, dead="see_all").start("werewolf", "cupid", "witch", *["villager"] * 5)
    table.play_until("night1/cupid").answer("Ben", "Ada", "Di")
    table.play_until("night1/werewolf").answer("Ada", "Flo")
    marks = [
        seat["marks"] for seat in table.play_until("day1/talk").phone(*table.out())["backstage"]["seats"]
    ]
    assert marks[:4] == [["loves Di"], [], ["Heal and Poison left"], ["loves Ada"]]


@pytest.mark.long
@pytest.mark.parametrize(("game", "options"), [("werewolf", {"preset": "chaos"}), ("mafia", {})])
def test_all_that_the_dead_see_fits_the_padding_at_the_largest_table(party, game, options):
    table, largest = party(30, game=game, dead="see_all", voting="phone", **options), 0
    rename_everyone(table, random.Random(0))
    table.start()
    while table.table.is_playing and not (table.key or "").startswith("day3"):
        table.answer_all(table.at_random)
        for name in watchers(table)[:1]:
            room = feed._private_size(public_view(table.table))
            largest = max(largest, len(msgspec.json.encode(table.phone(name))) / room)
        table.table.tick(30)
    assert 0 < largest < 0.7
