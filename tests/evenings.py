"""Whole evenings as a table would hear them."""

import random
import re
from itertools import islice

from narrator.engine.bots import NAMES
from narrator.engine.simulation import evening

NAME = re.compile("|".join(NAMES))


def three_games(setup, players, seed):
    return list(islice(evening(setup, players, random.Random(seed)), 3))


def share_heard_before(games):
    """Of the last game's distinct lines, with names blanked."""
    *earlier, last = ({NAME.sub("_", line) for line in game} for game in games)
    return len(last & set().union(*earlier)) / len(last)
