"""Short forms for writing a record in a test."""

from narrator.engine.records import replay
from narrator.games import all_games
from tests.party import NAMES


def record(roles, *moves, spare=(), draws=(), **options):
    """`roles` go to Ada, Ben, Cy, Di and so on."""
    players = [{"name": name, "role": role} for name, role in zip(NAMES, roles.split(), strict=False)]
    whole = {"players": players, "moves": list(moves), "spare": list(spare), "draws": list(draws)}
    return {"game": "werewolf", "options": options, **whole}


def play(roles, *moves, **more):
    return replay(record(roles, *moves, **more), all_games())


def pick(ask, *targets):
    return {"ask": ask, "targets": list(targets)}


def eat(*victim):
    return pick("werewolves", *victim)


def vote(ask="vote", /, **votes):
    return {"ask": ask, "votes": votes}


def counts(ask="vote", /, **counts):
    return {"ask": ask, "counts": counts}


def witch(heal=None, poison=None):
    return {"ask": "witch", "heal": heal, "poison": poison}
