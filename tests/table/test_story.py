"""What the table keeps of a story, within a game and from one to the next."""

import re

import pytest

from tests.table.conftest import ROLES

SEER = "The seer learns the truth about one player each night."


def plot(table):
    return table.table.conductor.saved.dealt.plot


def next_game(table, until="night1/seer"):
    table.room.lines.clear()
    return table.start(*ROLES).play_until(until).room.lines


def test_a_role_is_explained_once_an_evening_and_again_for_a_newcomer(party):
    table = party(8)
    assert SEER in next_game(table)
    table.host("end")
    table.restart()
    assert SEER not in next_game(table)
    table.host("end")
    table.host("remove", guest=table.guest("Hal"))
    table.join("Ivy")
    assert SEER in next_game(table)


def test_a_role_that_is_new_to_the_deck_is_explained_alone(village):
    table = village("night1/seer")
    table.host("end")
    table.room.lines.clear()
    table.start(*ROLES[:3], "raven", *ROLES[4:]).play_until("night1/seer")
    assert SEER not in table.room.lines and any(line.startswith("The raven") for line in table.room.lines)


def test_a_restart_keeps_the_plot_and_the_next_game_has_another(village):
    table = village("night1/seer")
    first = plot(table)
    table.restart()
    assert plot(table) == first and len(set(first.trades)) == 8
    table.host("end")
    next_game(table)
    assert plot(table).setting != first.setting and not set(plot(table).trades) & set(first.trades)


def test_the_plot_owes_nothing_to_the_deal(party):
    assert plot(party(8).start(*ROLES)) == plot(party(8).start(*reversed(ROLES)))


@pytest.mark.parametrize(("leaver", "is_noticed"), [("Ada", True), ("Gus", False)])
def test_first_out_twice_follows_the_player_and_not_the_seat(village, leaver, is_noticed):
    table = village("day1/talk")
    assert table.out() == ["Gus"]
    table.host("end")
    table.host("remove", guest=table.guest(leaver))
    table.join("Ivy")
    table.start(*ROLES[:-2], "werewolf", "werewolf") if is_noticed else table.start(*ROLES)
    table.play_until("day1/talk")
    remarks = [line for line in table.room.lines if re.search("first out|gone first", line, re.IGNORECASE)]
    assert table.out() == ["Gus" if is_noticed else "Hal"] and bool(remarks) == is_noticed
