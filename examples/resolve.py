"""Resolve one eventful night of Mafia, and print its events as JSON."""

import json

import narrator.games.mafia as mafia

# The Godfather sends his Mafioso after Cy. Cy has a bodyguard, and the bodyguard has a doctor.
NIGHT = [
    (1, "Ada", "Godfather", [3]),
    (2, "Ben", "Detective", [6]),
    (3, "Cy", "Citizen", []),
    (4, "Di", "Doctor", [5]),
    (5, "Ed", "Bodyguard", [3]),
    (6, "Flo", "Mafioso", []),
]

players = [
    {"id": name.lower(), "name": name, "alias": name, "role": role, "number": number, "targets": targets}
    for number, name, role, targets in NIGHT
]
game = mafia.load_game(players, state={"day": 1}, config={})
events = mafia.resolve_game(game)

print(json.dumps({"events": events.dump(), "state": game.dump_state()}, indent=2))
