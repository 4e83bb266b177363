"""Mafia for other programs: JSON in, JSON out. The only module here that logs."""

import logging
import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from narrator.games.mafia import lineup, saves
from narrator.games.mafia.config import parse
from narrator.games.mafia.errors import MafiaError, typed
from narrator.games.mafia.events import GameEventGroup
from narrator.games.mafia.resolution import resolve
from narrator.games.mafia.role import Player
from narrator.games.mafia.saves import Actor, Entrant, Json, SavedState
from narrator.games.mafia.town import LYNCHED, Town
from narrator.games.shared.community import seats

log = logging.getLogger(__package__)


@dataclass(frozen=True)
class State:
    json: Json


class Game:
    """Made by `new_game` or `load_game`. Fill in the `targets` of its `actors`, and resolve."""

    actors: list[Json]
    """In order of number. Each night and each lynching puts a new list here."""

    def __init__(self, town: Town, choices: Mapping[Player, Player], rng: random.Random | None) -> None:
        self.events = GameEventGroup("night")
        self._town = town
        self._rng = rng
        self._publish(choices)

    @property
    def state(self) -> State:
        return State(self.dump_state())

    def dump_state(self) -> Json:
        return saves.dump_state(self._town)

    def resolve(self) -> GameEventGroup:
        """Play the night, and return its events. An illegal target changes nothing."""
        town = self._town
        choices = saves.load_choices(town, self.actors)
        log.info("Resolving night %d", town.day)
        for player, target in choices.items():
            log.info("%s (%s) targets %s", player.alias, player.role.name, target.alias)
        lots = _chance(self._rng).sample(seats(town.living), len(town.living))
        self.events = resolve(town, choices, lots)
        for event in self.events.walk():
            log.info("%s > %s: %s", event.event_id, ", ".join(event.targets), event.message)
        self._publish({})
        return self.events

    def lynch(self, number: int) -> None:
        player = saves.find(self._town, typed(number, int, "The number to lynch"))
        if not player.alive:
            raise MafiaError(f"Player {number} ({player.alias}) is dead already.")
        choices = saves.load_choices(self._town, self.actors)
        log.info("%s (%s) is lynched", player.alias, player.role.name)
        self._town.bury(player, LYNCHED)
        self._publish(choices)

    def check_for_win(self) -> list[Json]:
        """The actors of the side that has won, the dead among them too, or an empty list."""
        winners = {player.id for player in self._town.on_side(self._town.winner)}
        return [actor for actor in self.actors if actor["id"] in winners]

    def _publish(self, choices: Mapping[Player, Player]) -> None:
        self.actors = [saves.dump_actor(self._town, each, choices.get(each)) for each in self._town.players]


def new_game(
    players: Sequence[Mapping[str, Any]], config: Mapping[str, Any], *, rng: random.Random | None = None
) -> Game:
    """Pick a line-up, shuffle the seats and deal."""
    rules, chance = parse(config), _chance(rng)
    entrants: list[Entrant] = typed(players, list[Entrant], "players")
    chance.shuffle(entrants)
    roles = lineup.deal(rules, len(entrants), chance)
    actors = [
        Actor(id=each.id, name=each.name, alias=each.alias, role=role.name, number=number)
        for number, (each, role) in enumerate(zip(entrants, roles, strict=True), 1)
    ]
    town = saves.load_town(actors, SavedState(day=1), rules)
    log.info(
        "Line-up: %s", ", ".join(f"{each.number} {each.alias} {each.role.name}" for each in town.players)
    )
    return Game(town, {}, rng)


def load_game(
    players: Sequence[Mapping[str, Any]],
    state: Mapping[str, Any],
    config: Mapping[str, Any],
    *,
    rng: random.Random | None = None,
) -> Game:
    """Rebuild a game from its `actors` and its `dump_state()`."""
    actors = typed(players, list[Actor], "players")
    town = saves.load_town(actors, typed(state, SavedState, "state"), parse(config))
    return Game(town, saves.load_choices(town, players), rng)


def resolve_game(game: Game) -> GameEventGroup:
    return game.resolve()


def _chance(rng: random.Random | None) -> random.Random:
    """With no generator of the caller's, `random.seed` makes a game repeatable."""
    return rng or random.Random(random.getrandbits(128))
