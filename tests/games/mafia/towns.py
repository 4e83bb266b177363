"""Short ways to set up a library game, and to read what came of it."""

import random

import narrator.games.mafia as mafia


def entrants(count):
    return [{"id": str(n), "name": f"Name {n}", "alias": f"Alias {n}"} for n in range(1, count + 1)]


def town(cast, seed=0, **config):
    """`"Godfather>3 Citizen Mafioso!"`: numbers count from 1, `>` is a target, and `!` is dead."""
    players = entrants(len(cast.split()))
    for number, (player, part) in enumerate(zip(players, cast.split(), strict=True), 1):
        role, *targets = part.rstrip("!").split(">")
        player |= {
            "role": role,
            "number": number,
            "alive": "!" not in part,
            "targets": list(map(int, targets)),
        }
    return mafia.load_game(
        players, {"day": 1, "players": [], "graveyard": []}, config, rng=random.Random(seed)
    )


def after(cast, **keywords):
    game = town(cast, **keywords)
    game.resolve()
    return game


def dead(game):
    return [actor["number"] for actor in game.actors if not actor["alive"]]


def tree(nodes):
    """Dumped events without their messages."""
    return [
        (node["group_id"], node["duration"], tree(node["events"]))
        if "group_id" in node
        else (node["event_id"], node["targets"])
        for node in nodes
    ]


def told(game, number):
    return [event.message for event in game.events.walk() if str(number) in event.targets]
