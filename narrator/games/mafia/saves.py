"""The JSON shapes of players and state, in and out."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Annotated, Any, TypeAlias

import msgspec

from narrator.games.mafia.config import Config, Count, spell
from narrator.games.mafia.errors import MafiaError, typed
from narrator.games.mafia.events import EVERYONE
from narrator.games.mafia.role import Player
from narrator.games.mafia.town import Grave, Town
from narrator.words import Seat

Json: TypeAlias = dict[str, Any]
FromOne = Annotated[int, msgspec.Meta(ge=1)]


class Entrant(msgspec.Struct, kw_only=True):
    id: str
    name: str
    alias: str = ""


class RoleActions(msgspec.Struct, rename="camel"):
    remaining_vests: Count | None = None


class Actor(Entrant, kw_only=True):
    role: str
    number: FromOne
    alive: bool = True
    targets: list[int] = []
    role_actions: RoleActions | None = None


class SavedState(msgspec.Struct):
    day: FromOne
    graveyard: list[Grave] = []


def load_town(actors: Sequence[Actor], state: SavedState, config: Config) -> Town:
    _check_unique("id", (actor.id for actor in actors))
    _check_unique("number", (actor.number for actor in actors))
    by_number = sorted(actors, key=lambda actor: actor.number)
    players = [_player(Seat(seat), actor, config) for seat, actor in enumerate(by_number)]
    town = Town(players, list(config.roles.values()), config.settings, state.day, state.graveyard)
    if risen := {grave.number for grave in town.graveyard} & {player.number for player in town.living}:
        raise MafiaError(f"Player {min(risen)} is alive, and yet in the graveyard. Is the state this game's?")
    return town


def load_choices(town: Town, actors: object) -> dict[Player, Player]:
    """Whom each player targets tonight."""
    choices = {}
    for actor in typed(actors, list[Actor], "players"):
        player = find(town, actor.number)
        who = f"Player {player.number} ({player.alias}, {player.role.name})"
        legal = {target.number: target for target in town.targets(player)}
        if len(actor.targets) > 1:
            raise MafiaError(f"{who} has one target a night, not {len(actor.targets)}: {actor.targets}.")
        for number in actor.targets:
            if number not in legal:
                why = f"The possible targets are {list(legal)}" if legal else "They have no action tonight"
                raise MafiaError(f"{who} cannot target {number}. {why if player.alive else 'They are dead'}.")
            choices[player] = legal[number]
    return choices


def find(town: Town, number: int) -> Player:
    for player in town.players:
        if player.number == number:
            return player
    raise MafiaError(f"There is no player number {number!r}.")


def dump_actor(town: Town, player: Player, target: Player | None) -> Json:
    possible = town.targets(player)
    allies = town.on_side(player.role.side) if player.is_mafia else []
    return {
        "id": player.id,
        "name": player.name,
        "alias": player.alias,
        "role": player.role.name,
        "number": player.number,
        "alive": player.alive,
        "possible_targets": [[each.number for each in possible]] if possible else [],
        "targets": [target.number] if target and target in possible else [],
        "allies": [_listed(ally) | {"role": ally.role.name} for ally in allies],
        "role_actions": {} if player.role.vests is None else {"remainingVests": player.vests},
    }


def dump_state(town: Town) -> Json:
    return {
        "day": town.day,
        "players": [_listed(player) for player in town.players],
        "graveyard": msgspec.to_builtins(town.graveyard),
    }


def _listed(player: Player) -> Json:
    return {"number": player.number, "alias": player.alias, "alive": player.alive}


def _player(seat: Seat, actor: Actor, config: Config) -> Player:
    if actor.id == EVERYONE:
        raise MafiaError(f'No player can have the id "{EVERYONE}", which stands for everyone.')
    role = config.roles[spell(actor.role, config.roles, "role", f"Player {actor.number}")]
    saved = actor.role_actions.remaining_vests if actor.role_actions else None
    vests = (role.vests or 0) if saved is None else saved
    return Player(
        seat, actor.number, actor.id, actor.name, actor.alias or actor.name, role, actor.alive, vests
    )


def _check_unique(field: str, values: Iterable[object]) -> None:
    for value, count in Counter(values).items():
        if count > 1:
            raise MafiaError(f"{count} players have the {field} {value!r}. Each needs their own.")
