"""Putting questions to a table that anyone may leave, and whose host may cut a round short."""

from dataclasses import replace

from narrator.games.spyfall.board import board
from narrator.games.spyfall.series import Series
from narrator.script import Ask, Reply, Script, WayOut, put, say
from narrator.words import Seat

FEWEST_PLAYERS = 3


class CalledOff(Exception):
    """The spy has left in the middle of a round, too few players remain, or the host has finished."""


class Redealt(Exception):
    """The host wants this round dealt again."""


class Dropped(Exception):
    """The player whom the open ask was about has left."""


def ask(series: Series, asked: Ask, about: Seat | None = None) -> Script[Reply]:
    def take_out(leaver: Seat) -> Script[None]:
        series.gone.add(leaver)
        yield board(series)
        yield say("leave.gone", player=leaver)
        if len(series.present) < FEWEST_PLAYERS or (leaver == series.round.spy and not series.round.ending):
            raise CalledOff
        if leaver == about:
            raise Dropped

    reply = yield from put(replace(asked, ways_out=_ways_out(series)), take_out)
    if reply.way_out == "redeal_round":
        raise Redealt
    if reply.way_out == "finish":
        series.is_finished = True
        raise CalledOff
    return reply


def _ways_out(series: Series) -> list[WayOut]:
    finish: list[WayOut] = ["finish"] if series.played else []
    return finish if series.round.ending else [*finish, "redeal_round"]
