"""Deal a game of Mafia, and print it as JSON: python examples/new.py [CONFIG]"""

import json
import random
import sys
from pathlib import Path

import narrator.games.mafia as mafia

NAMES = ["Ada", "Ben", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]

players = [{"id": name.lower(), "name": name, "alias": name} for name in NAMES]
try:
    config = mafia.read_config(sys.argv[1] if sys.argv[1:] else Path(__file__).with_name("mafia.json"))
    # The seed makes the example repeatable. Leave `rng` out of a real game.
    game = mafia.new_game(players, config, rng=random.Random(1))
except mafia.MafiaError as error:
    sys.exit(str(error))

print(json.dumps({"players": game.actors, "state": game.dump_state()}, indent=2))
