"""Putting questions to a table that anyone may leave."""

from collections.abc import Collection

from narrator.games.resistance.board import board
from narrator.games.resistance.campaign import Campaign
from narrator.script import Ask, Reply, Script, put, say
from narrator.words import Seat


class CalledOff(Exception):
    """The open ask cannot do without a player who has left, or whom the host has stopped waiting for."""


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
        if not campaign.can_go_on_with(campaign.present):
            raise Abandoned
        if leaver in needs:
            raise CalledOff

    return put(asked, take_out)
