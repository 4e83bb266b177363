"""Bots use what their own role knows. They cannot talk, so each knows it alone."""

import random

from narrator.games.shared.verdicts import as_a_bot
from narrator.games.werewolf.player import Player
from narrator.games.werewolf.village import Village
from narrator.questions import Answer, Manner, Question
from narrator.words import Seat

ACCUSATIONS = ("vote", "accuse", "runoff", "hunter", "sheriff_tie", "raven", "suspect")


def advise(village: Village, question: Question, rng: random.Random) -> Answer | None:
    player, pick = village.players[question.seat], question.picks[0]
    if question.name in village.roles and question.name not in ACCUSATIONS:
        return village.roles[question.name].advise(player, question, rng)
    if question.name == "trial":
        return as_a_bot(
            question, None, _distrust(village, player, village.players[village.docket.cases[-1].against]), rng
        )
    among = [village.players[choice] for choice in pick.choices if isinstance(choice, Seat)]
    among = [other for other in among if other is not player] or among
    if not among:
        return None
    hostile = question.manner is Manner.TOGETHER or (question.name in ACCUSATIONS and not village.is_electing)
    rng.shuffle(among)
    chosen = (max if hostile else min)(among, key=lambda other: _distrust(village, player, other))
    return as_a_bot(question, chosen.seat, _distrust(village, player, chosen), rng)


def _distrust(village: Village, player: Player, other: Player) -> int:
    if other is player.lover:
        return -2
    if player.is_wolf:
        return -1 if other.is_wolf else 1
    if other.seat in village.revealed:  # only harmless cards are shown while their owners live
        return -1
    return {True: 1, False: -1, None: 0}[player.knows.get(other)]
