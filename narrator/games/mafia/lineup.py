"""From a config's tags to a role for each seat."""

import random
from collections import Counter
from collections.abc import Iterable

from narrator.games.mafia.config import ANY, TAGS, Config
from narrator.games.mafia.errors import MafiaError
from narrator.games.mafia.role import Role
from narrator.games.mafia.roles import FALLBACK
from narrator.games.mafia.town import winner
from narrator.words import Line


def deal(config: Config, players: int, rng: random.Random, tries: int = 2000) -> list[Role]:
    """A shuffled line-up with which neither side has won already."""
    for _ in range(tries):
        roles = [config.roles[name] for name in line_up(config, players, rng)]
        if roles and not winner(roles, config.settings):
            rng.shuffle(roles)
            return roles
    raise MafiaError(Line("own_config.won_already", players=players))


def tags_for(config: Config, players: int) -> list[str]:
    """The first tags, one a seat.

    A config with roles or tags that we lack was written for the original engine's table of 15, with the
    Town's tags first. Where those fill every seat, the last seat takes its first tag for the Mafia.
    """
    tags = list(config.tags[:players])
    is_foreign = config.foreign_roles or set(config.tags) - set(TAGS)
    if is_foreign and tags and not any(map(config.may_deal_mafia, tags)):
        tags[-1] = next(filter(config.may_deal_mafia, config.tags), tags[-1])
    return tags


def warnings(config: Config, players: int) -> list[Line]:
    """Where a host's own config will not play as it is written."""
    tags, found = tags_for(config, players), []
    if tags != config.tags[:players]:
        found.append(Line("own_config.mafia_moved_up", players=players, town=players - 1, tag=tags[-1]))
    elif len(config.tags) > players:
        found.append(Line("own_config.spare_tags", players=players, tags=len(config.tags)))
    if unfilled := sorted({tag for tag in tags if not config.pool(tag)} - {FALLBACK}):
        found.append(Line("own_config.unfilled", tags=unfilled))
    if config.foreign_roles:
        found.append(Line("own_config.foreign_roles", roles=config.foreign_roles))
    if config.foreign_settings:
        found.append(Line("own_config.foreign_settings", settings=config.foreign_settings))
    return found


def line_up(config: Config, players: int, rng: random.Random | None) -> list[str]:
    """A role's name for each seat. With no `rng`, a tag that chance would fill stays a tag.

    The tag with the fewest candidates goes first, so that a wider one cannot use up its only role.
    """
    slots = [(tag, config.pool(tag)) for tag in tags_for(config, players)]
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


def unseen(tags: Iterable[str], shown: Iterable[Role]) -> dict[str, int]:
    """A public line-up without the cards that were shown. Each takes the narrowest tag that could be it."""
    left = Counter(tags)
    for role in shown:
        fits = (role.name, *sorted(role.tags, key=lambda tag: tag.endswith("_random")), ANY)
        left.subtract([tag for tag in fits if left[tag]][:1])
    return {tag: left[tag] for tag in TAGS if left[tag]}
