"""Short ways to write a record of The Resistance."""

from narrator.engine.records import replay
from narrator.games import all_games
from tests.party import NAMES

FIVE = "resistance resistance resistance spy spy"
AVALON = "merlin percival resistance assassin morgana"
SEVEN = "resistance resistance resistance resistance spy spy spy"


def play(roles, *moves, **options):
    players = [{"name": name, "role": role} for name, role in zip(NAMES, roles.split(), strict=False)]
    flat = [move for each in moves for move in (each if isinstance(each, list) else [each])]
    return replay({"game": "resistance", "players": players, "options": options, "moves": flat}, all_games())


def name(ask, names):
    return {"ask": ask, "targets": names.split()}


def hands(count):
    return {"ask": "approve", "count": count}


def rejected(team):
    return [name("team", team), hands(0)]


def mission(team, fails="", ayes=4):
    cards = {member: member not in fails.split() for member in team.split()}
    return [name("team", team), hands(ayes), {"ask": "mission", "cards": cards}]


THREE_SUCCESSES = [*mission("Ada Ben"), *mission("Ada Ben Cy"), *mission("Ada Ben")]
