"""The Resistance, with the roles of Avalon."""

from narrator.games.resistance.game import Resistance

GAME = Resistance
