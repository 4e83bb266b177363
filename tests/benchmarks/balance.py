"""Whether Werewolf's balance meter tells which side the bots' games favour."""

import random
from statistics import correlation, mean

from narrator.engine.setup import Setup
from narrator.engine.simulation import simulate
from narrator.games.werewolf import GAME
from tests.benchmarks._report import Figure, report
from tests.conformance.setups import random_setup

DECKS = 30
GAMES = 40


def village_wins(setup, players, rng, games=GAMES):
    return mean(simulate(setup, players, rng).outcome.winner == "village" for _ in range(games))


def figures(players):
    rng = random.Random(players)
    defaults = Setup(GAME).options(players)
    setups = [random_setup(GAME, players, rng, **defaults) for _ in range(DECKS)]
    leans = [GAME.balance(setup.deck(players), players).lean for setup in setups]
    wins = [village_wins(setup, players, rng) for setup in setups]
    yield Figure(f"{players} players, meter against village wins", f"r = {correlation(leans, wins):.2f}")
    yield Figure(
        f"{players} players, classic deck", f"{village_wins(Setup(GAME), players, rng, 300):.0%} village"
    )


if __name__ == "__main__":
    report([figure for players in (8, 12, 16) for figure in figures(players)])
