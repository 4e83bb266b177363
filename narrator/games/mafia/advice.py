"""How a bot plays, from its own card and notes and from what the table has seen."""

import random

from narrator.games.mafia.role import Player
from narrator.games.mafia.stage import Stage
from narrator.games.shared.community import seats
from narrator.games.shared.verdicts import as_a_bot
from narrator.questions import Answer, Question
from narrator.words import Seat

WEARS_A_VEST = 0.4


def advise(stage: Stage, question: Question, rng: random.Random) -> Answer:
    me, (pick,) = stage.town.players[question.seat], question.picks
    others = [seat for seat in pick.choices if isinstance(seat, Seat) and seat != me.seat]
    guilty, trusted = _opinions(stage, me)
    unknown = [seat for seat in others if seat not in guilty | trusted]

    def distrust(seat: Seat) -> int:
        if me.is_mafia:
            return -1 if stage.players[seat].is_mafia else 1
        return (seat in guilty) - (seat in trusted)

    if question.name == "trial":
        return as_a_bot(question, None, distrust(stage.docket.cases[-1].against), rng)
    if me.is_mafia:
        family = seats(stage.town.mafia)
        shortlist = [seat for seat in others if seat not in family]
    elif question.name == "citizen" and rng.random() < WEARS_A_VEST:
        shortlist = [me.seat]
    elif question.name == "detective":
        shortlist = unknown
    elif stage.is_night:
        shortlist = [seat for seat in others if seat not in guilty]
    else:
        shortlist = [seat for seat in others if seat in guilty] or unknown
    if not (shortlist := shortlist or others):
        return Answer({pick.name: ()})
    chosen = rng.choice(shortlist)
    return as_a_bot(question, chosen, distrust(chosen), rng)


def _opinions(stage: Stage, me: Player) -> tuple[set[Seat], set[Seat]]:
    """Whom this player knows to be of the Mafia, and whom they trust."""
    players = stage.town.players
    unmasked = {seat for seat in stage.revealed if players[seat].is_mafia}
    buried_innocent = stage.revealed.keys() - unmasked
    guilty = {other.seat for other, is_mafia in me.knows.items() if is_mafia}
    trusted = set(seats(me.knows)) - guilty
    guilty |= {visitor.seat for visitor, host in me.saw_visits if host.seat in buried_innocent}
    # The Mafia seldom vote against their own.
    for voter, accused in stage.ballots:
        if {voter, accused} & unmasked:
            trusted |= {voter, accused}
    return guilty, trusted - guilty
