"""From a config's tags to a role for each seat."""

import random

from narrator.games.mafia.config import Config
from narrator.games.mafia.errors import MafiaError
from narrator.games.mafia.role import Role
from narrator.games.mafia.roles import FALLBACK
from narrator.games.mafia.town import winner


def deal(config: Config, players: int, rng: random.Random, tries: int = 2000) -> list[Role]:
    """A shuffled line-up with which neither side has won already."""
    for _ in range(tries):
        roles = [config.roles[name] for name in line_up(config, players, rng)]
        if roles and not winner(roles, config.settings):
            rng.shuffle(roles)
            return roles
    raise MafiaError(
        f"With {players} players this config deals games that are won before they begin. "
        f"Its first {players} tags must give at least one of the Mafia, and a Town that can resist."
    )


def line_up(config: Config, players: int, rng: random.Random | None) -> list[str]:
    """A role's name for each seat. With no `rng`, a tag that chance would fill stays a tag.

    The tag with the fewest candidates goes first, so that a wider one cannot use up its only role.
    """
    slots = [(tag, config.pool(tag)) for tag in config.tags[:players]]
    names: list[str] = []
    while slots := [(tag, pool) for tag, pool in slots if pool]:
        tag, pool = min(slots, key=lambda slot: len(slot[1]))
        if len(pool) > 1 and not rng:
            break
        slots.remove((tag, pool))
        drawn = rng.choices(pool, [each.weight for each in pool])[0] if rng else pool[0]
        names.append(drawn.role.name)
        if names.count(drawn.role.name) == drawn.most:
            slots = [(tag, [each for each in pool if each is not drawn]) for tag, pool in slots]
    names += [tag for tag, _ in slots]
    return names + [FALLBACK] * (players - len(names))
