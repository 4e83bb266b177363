"""Spyfall: everyone knows where they are, except the spy."""

from narrator.games.spyfall.game import Spyfall

GAME = Spyfall
