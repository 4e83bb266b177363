"""Putting questions to a table that anyone may leave."""

from narrator.games.spyfall.board import board
from narrator.games.spyfall.series import Series
from narrator.script import Ask, Reply, Script, put, say
from narrator.words import Seat

FEWEST_PLAYERS = 3


class CalledOff(Exception):
    """The spy has left in the middle of a round, or too few players remain."""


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

    return put(asked, take_out)
