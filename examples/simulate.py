"""Play a whole game of Mafia at random, with the library's log turned on."""

import logging
import random
from pathlib import Path

import narrator.games.mafia as mafia

logging.basicConfig(level=logging.INFO, format="%(message)s")

config = mafia.read_config(Path(__file__).with_name("mafia.json"))
names = ["Ada", "Ben", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]
game = mafia.new_game([{"id": name.lower(), "name": name, "alias": name} for name in names], config)


def living() -> list[int]:
    return [actor["number"] for actor in game.actors if actor["alive"]]


def is_over() -> bool:
    return bool(game.check_for_win()) or not living()  # a last shootout can leave nobody to win


while not is_over():
    for actor in game.actors:
        actor["targets"] = [random.choice(slot) for slot in actor["possible_targets"]]
    game.resolve()
    if not is_over():
        game.lynch(random.choice(living()))

winners = [f"{actor['alias']} ({actor['role']})" for actor in game.check_for_win()]
print("Winners:", ", ".join(winners) or "nobody")
