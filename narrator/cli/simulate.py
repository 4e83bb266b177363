"""Let bots play whole games with no clock, and print who won how often."""

import argparse
import json
import random
import sys
from collections import Counter
from itertools import islice

from narrator.cli.files import Asked, add_setup_options, tell
from narrator.engine.setup_file import with_written
from narrator.engine.simulation import evening, simulate
from narrator.game import OWN_FILE
from narrator.refusal import Refusal
from narrator.words import Line


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", nargs="?", metavar="GAME")
    parser.add_argument("--players", type=int, default=8, metavar="N")
    parser.add_argument("--games", type=int, default=1000, metavar="K")
    parser.add_argument("--seed", type=int, default=0, metavar="S")
    parser.add_argument("--deck", metavar="ROLE=N,...", help="in place of the suggested deck")
    parser.add_argument("--option", action="append", default=[], metavar="NAME=VALUE", help="a house rule")
    add_setup_options(parser)
    shown = parser.add_mutually_exclusive_group()
    shown.add_argument("--records", action="store_true", help="print each game's record, a line each")
    shown.add_argument(
        "--transcript", action="store_true", help="print what a table would hear in one evening"
    )


def run(arguments: argparse.Namespace) -> int:
    if arguments.games < 1:
        raise Refusal(Line("terminal.too_few_games"))
    asked = Asked(arguments)
    if asked.setup is None:
        raise Refusal(Line("terminal.which_game"))
    if asked.game and asked.game.name != asked.setup.game.name:
        raise Refusal(Line("terminal.other_game", file=arguments.setup, game=asked.setup.game.title()))
    options = dict(option.partition("=")[::2] for option in arguments.option)
    setup = with_written(asked.setup, _deck(arguments.deck) if arguments.deck else None, options)
    if OWN_FILE in setup.chosen_options:
        for warning in setup.review(arguments.players):
            print(setup.game.words().render(warning), file=sys.stderr)
    rng = random.Random(arguments.seed)
    if arguments.transcript:
        for number, lines in enumerate(islice(evening(setup, arguments.players, rng), arguments.games)):
            print(*[""] * bool(number), *lines, sep="\n", flush=True)
        return 0
    wins: Counter[str] = Counter()
    for _ in range(arguments.games):
        game = simulate(setup, arguments.players, rng)
        wins[game.outcome.winner] += 1
        if arguments.records:
            print(json.dumps(game.record))
    if not arguments.records:
        tell("simulated", game=setup.game.title(), players=arguments.players, games=str(arguments.games))
        for winner, count in wins.most_common():
            print(f"{winner:16}{count / arguments.games:7.1%}")
        tell("only_bots")
    return 0


def _deck(text: str) -> Counter[str]:
    deck: Counter[str] = Counter()
    for card in text.split(","):
        role, _, count = (card if "=" in card else f"{card}=1").partition("=")
        if not count.strip().isdecimal():
            raise Refusal(Line("terminal.bad_card", card=card))
        deck[role.strip()] += int(count)
    return deck
