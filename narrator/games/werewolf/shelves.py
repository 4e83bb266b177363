"""How the deck editor groups the cards."""

from collections.abc import Mapping

from narrator.games.werewolf.player import Side
from narrator.games.werewolf.role import Role
from narrator.games.werewolf.roles import all_roles

COMMON = ("werewolf", "villager", "seer", "witch", "hunter", "cupid", "little_girl", "thief", "defender")


def shelves(roles: Mapping[str, type[Role]]) -> dict[str, list[str]]:
    stocked = {"common": list(COMMON), "own": [], "wolves": [], "night": [], "day": [], "alone": []}
    for name in sorted(roles.keys() - COMMON):
        stocked[_shelf(roles[name])].append(name)
    return stocked


def _shelf(role: type[Role]) -> str:
    if role.name not in all_roles():
        return "own"
    if role.side is Side.WEREWOLVES or role.name == "minion":
        return "wolves"
    if role.wins_alone or role.has_own_way_to_win():
        return "alone"
    return "night" if role.hour else "day"
