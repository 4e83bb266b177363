"""Who has won."""

from typing import TYPE_CHECKING

from narrator.games.werewolf.player import Side, seats
from narrator.script import GameOver, Outcome
from narrator.words import Line

if TYPE_CHECKING:
    from narrator.games.werewolf.village import Village


def check(village: "Village") -> None:
    if outcome := _outcome(village):
        raise GameOver(outcome)


def _outcome(village: "Village") -> Outcome | None:
    roles = village.roles.values()
    if not village.living:
        return Outcome("nobody", [], Line("end.nobody"))
    for role in roles:
        if outcome := role.wins():
            return outcome
    wolves = len(village.wolves)
    if not wolves:
        return _win_for(village, Side.VILLAGE)
    can_resist = len(village.living) - wolves > (wolves if village.options["wolves_win"] == "parity" else 0)
    if can_resist or any(role.keeps_wolves_from_winning() for role in roles):
        return None
    return _win_for(village, Side.WEREWOLVES)


def _win_for(village: "Village", side: Side) -> Outcome:
    winners = [
        player
        for player in village.players
        if player.camp == side and all(role.shares_victory(player) for role in village.roles.values())
    ]
    return Outcome(side.value, seats(winners), Line(f"end.{side}"))
