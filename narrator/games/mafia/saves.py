"""The JSON shapes of players and state, in and out."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Annotated, Any, TypeAlias

import msgspec

from narrator.files import spell, within
from narrator.games.mafia.config import MOST, ROLE, Config
from narrator.games.mafia.errors import MafiaError, as_mafia_error, typed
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
    remaining_vests: Annotated[int, msgspec.Meta(ge=0, le=MOST)] | None = None


class Actor(Entrant, kw_only=True):
    role: str
    number: FromOne
    alive: bool = True
    targets: list[int] = []
    role_actions: RoleActions | None = None
    original_actions: RoleActions | None = msgspec.field(default=None, name="roleActions")


class SavedGrave(msgspec.Struct, rename="camel"):
    """The original engine leaves fields out, and some of its versions say `cod` and `dod`."""

    number: int
    alias: str = ""
    role: str = ""
    death_reason: str = ""
    death_day: int = 0
    cod: str = ""
    dod: int = 0


class SavedState(msgspec.Struct):
    day: FromOne
    graveyard: list[SavedGrave] = []


def load_town(actors: Sequence[Actor], state: SavedState, config: Config) -> Town:
    _check_unique("id", (actor.id for actor in actors))
    _check_unique("number", (actor.number for actor in actors))
    by_number = sorted(actors, key=lambda actor: actor.number)
    players = [_player(Seat(seat), actor, config) for seat, actor in enumerate(by_number)]
    graves = [_grave(saved, players) for saved in state.graveyard]
    town = Town(players, list(config.roles.values()), config.settings, state.day, graves)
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
    with as_mafia_error(), within(f"Player {actor.number}"):
        role = config.roles[spell(actor.role, config.roles, ROLE)]
    saved = (actor.role_actions or actor.original_actions or RoleActions()).remaining_vests
    vests = (role.vests or 0) if saved is None else saved
    return Player(
        seat, actor.number, actor.id, actor.name, actor.alias or actor.name, role, actor.alive, vests
    )


def _grave(saved: SavedGrave, players: Sequence[Player]) -> Grave:
    """What it does not say is taken from its player, who may have left the game."""
    owner = next((player for player in players if player.number == saved.number), None)
    alias, role = (owner.alias, owner.role.name) if owner else ("", "")
    reason, day = saved.death_reason or saved.cod, saved.death_day or saved.dod
    return Grave(saved.number, saved.alias or alias, saved.role or role, reason, day)


def _check_unique(field: str, values: Iterable[object]) -> None:
    for value, count in Counter(values).items():
        if count > 1:
            raise MafiaError(f"{count} players have the {field} {value!r}. Each needs their own.")
