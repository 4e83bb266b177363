"""Keep a game of Mafia as JSON between two nights, as a server would between requests."""

import json
from pathlib import Path

import narrator.games.mafia as mafia

config = mafia.read_config(Path(__file__).with_name("mafia.json"))
names = ["Ada", "Ben", "Cy", "Di", "Ed", "Flo"]
game = mafia.new_game([{"id": name.lower(), "name": name, "alias": name} for name in names], config)

citizen = next(actor for actor in game.actors if actor["role"] == "Citizen")
citizen["targets"] = [citizen["number"]]
game.resolve()

saved = json.dumps([game.actors, game.dump_state()])

players, state = json.loads(saved)
game = mafia.load_game(players, state, config)

citizen = game.actors[citizen["number"] - 1]
print(
    f"Day {game.dump_state()['day']}. {citizen['alias']} wore a vest, and now has {citizen['role_actions']}."
)
