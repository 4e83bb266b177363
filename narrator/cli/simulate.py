"""Let bots play whole games with no clock, and print who won how often."""

import argparse
import json
import random
from collections import Counter

from narrator.cli.files import read_text
from narrator.engine import setup_file
from narrator.engine.setup import Setup
from narrator.engine.simulation import simulate, transcript
from narrator.games import all_games, find_game
from narrator.refusal import Refusal


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME")
    parser.add_argument("--players", type=int, default=8, metavar="N")
    parser.add_argument("--games", type=int, default=1000, metavar="K")
    parser.add_argument("--seed", type=int, default=0, metavar="S")
    parser.add_argument("--deck", metavar="ROLE=N,...", help="in place of the suggested deck")
    parser.add_argument("--option", action="append", default=[], metavar="NAME=VALUE", help="a house rule")
    parser.add_argument("--setup", metavar="FILE", help="a set-up saved in the lobby")
    shown = parser.add_mutually_exclusive_group()
    shown.add_argument("--records", action="store_true", help="print each game's record, a line each")
    shown.add_argument("--transcript", action="store_true", help="print what the table would hear")


def run(arguments: argparse.Namespace) -> int:
    if arguments.games < 1:
        raise Refusal("--games must be at least 1.")
    setup = Setup(find_game(arguments.game))
    if arguments.setup:
        saved = setup_file.parse(arguments.setup, read_text(arguments.setup), all_games()).setup(all_games())
        if saved.game is not setup.game:
            raise Refusal(f"{arguments.setup} is a set-up for {saved.game.title()}.")
        setup = saved
    setup = setup.with_options(dict(map(_option, arguments.option)))
    if arguments.deck:
        setup = setup.with_deck(_deck(arguments.deck))
    rng = random.Random(arguments.seed)
    wins: Counter[str] = Counter()
    for _ in range(arguments.games):
        game = simulate(setup, arguments.players, rng)
        wins[game.outcome.winner] += 1
        if arguments.records:
            print(json.dumps(game.record))
        elif arguments.transcript:
            print(*transcript(setup, game), "", sep="\n")
    if not (arguments.records or arguments.transcript):
        print(f"{setup.game.title()}, {arguments.players} players, {arguments.games} games")
        for winner, count in wins.most_common():
            print(f"{winner:16}{count / arguments.games:7.1%}")
        print("These are bots' results. People talk, and win at other rates.")
    return 0


def _option(text: str) -> tuple[str, object]:
    name, _, value = (part.strip() for part in text.casefold().partition("="))
    return name, int(value) if value.isdecimal() else {"true": True, "false": False}.get(value, value)


def _deck(text: str) -> Counter[str]:
    deck: Counter[str] = Counter()
    for card in text.split(","):
        role, count = _option(card if "=" in card else f"{card}=1")
        if type(count) is not int:
            raise Refusal(f'"{card}" needs a number of cards, as in werewolf=2.')
        deck[role] += count
    return deck
