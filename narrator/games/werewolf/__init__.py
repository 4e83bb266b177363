"""Werewolf, by the rules of Miller's Hollow."""

from narrator.games.werewolf.game import Werewolf

GAME = Werewolf
