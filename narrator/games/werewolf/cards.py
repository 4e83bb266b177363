"""What a card says: the role, whose side its owner is on now, how they win, and what they have left."""

from collections.abc import Iterable

from narrator.game import Options
from narrator.games.werewolf.player import Player, Side, seats
from narrator.games.werewolf.role import Role
from narrator.script import Card
from narrator.words import Line


def card(player: Player, roles: Iterable[Role], players: Iterable[Player], options: Options) -> Card:
    role = player.role
    allegiance = Line("card.allegiance", side=_side(player, players), goal=_goal(player, options))
    left = Line("card.powerless") if player.powerless and role.has_power else role.card_note(player)
    text, among = role.line("card"), tuple(each.line("card") for each in roles)
    return Card(player.seat, role.line("name"), text, [allegiance, left], keeps_notes=True, among=among)


def _side(player: Player, players: Iterable[Player]) -> Line:
    if not player.is_wolf:
        if player.role.goal():
            return Line("card.no_side")
        return Line("card.village" if Side.VILLAGE in player.role.wins_with(player) else "card.helper")
    pack = seats(each for each in players if each.alive and each.is_wolf and each is not player)
    if player.role.wins_alone:
        return Line("card.false_friend", pack=pack) if pack else Line("card.no_side")
    return Line("card.pack", pack=pack) if pack else Line("card.lone_wolf")


def _goal(player: Player, options: Options) -> Line:
    """Lovers do not learn each other's side, so their goal is given for either case."""
    if player.role.wins_alone and player.lover:
        return Line("goal.only_love", beloved=player.lover.seat)
    with_wolves = Side.WEREWOLVES in player.role.wins_with(player)
    goal = player.role.goal() or Line(f"goal.{options['wolves_win']}" if with_wolves else "goal.village")
    return Line("goal.in_love", goal=goal, beloved=player.lover.seat) if player.lover else goal
