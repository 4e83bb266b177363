"""Putting questions to a table that anyone may leave."""

from collections.abc import Collection

from narrator.games.resistance.board import board
from narrator.games.resistance.campaign import Campaign
from narrator.script import Ask, Reply, Script, put, say
from narrator.words import Seat


class CalledOff(Exception):
    """A player has left whom the open ask cannot do without."""


class Abandoned(Exception):
    """Too few players are left to finish the missions."""


def ask(campaign: Campaign, asked: Ask, needs: Collection[Seat] = ()) -> Script[Reply]:
    """A leaver's card stays face down, so nothing that follows depends on it."""

    def take_out(leaver: Seat) -> Script[None]:
        campaign.gone.add(leaver)
        if campaign.lady == leaver:
            campaign.lady = None
        yield board(campaign)
        yield say("leave.gone", player=leaver)
        if campaign.is_short_handed and not campaign.is_decided:
            raise Abandoned
        if leaver in needs:
            raise CalledOff

    return put(asked, take_out)
