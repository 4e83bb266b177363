"""Who has won."""

from collections.abc import Collection

from narrator.games.werewolf.player import Player, Side, seats
from narrator.games.werewolf.role import Role
from narrator.script import Outcome
from narrator.words import Line


def outcome(players: Collection[Player], roles: Collection[Role], at_parity: bool) -> Outcome | None:
    if not (living := [player for player in players if player.alive]):
        return Outcome("nobody", [], Line("end.nobody"))
    for role in sorted(roles, key=lambda role: role.precedence):
        if won := role.wins():
            return won
    wolves = sum(player.is_wolf for player in living)
    can_resist = len(living) - wolves > (wolves if at_parity else 0)
    if wolves and (can_resist or any(role.keeps_wolves_from_winning() for role in roles)):
        return None
    side = Side.WEREWOLVES if wolves else Side.VILLAGE
    winners = [
        each
        for each in players
        if side in each.role.wins_with(each) and all(role.shares_victory(each) for role in roles)
    ]
    return Outcome(side.value, seats(winners), Line(f"end.{side}"))
