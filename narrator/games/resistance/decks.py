"""Which decks can be played, and which deserve a warning."""

from narrator.game import Deck
from narrator.games.resistance.roles import SPIES, Role
from narrator.refusal import Refusal, unknown
from narrator.words import Line

SPY_COUNT = {5: 2, 6: 2, 7: 3, 8: 3, 9: 3, 10: 4}

MOST = {role.value: {Role.RESISTANCE: 6, Role.SPY: 4}.get(role, 1) for role in Role}

PARTNERS = {
    Role.MERLIN: Role.ASSASSIN,
    Role.PERCIVAL: Role.MERLIN,
    Role.ASSASSIN: Role.MERLIN,
    Role.MORGANA: Role.PERCIVAL,
    Role.MORDRED: Role.MERLIN,
}


def suggest(players: int) -> Deck:
    spies = SPY_COUNT[players]
    return {Role.RESISTANCE.value: players - spies, Role.SPY.value: spies}


def check(deck: Deck, players: int) -> None:
    """Only a record can fail in the loop: the lobby offers no such deck."""
    for role, count in deck.items():
        if role not in MOST:
            raise unknown("role", role, MOST)
        if count > 1 == MOST[role]:
            raise Refusal(f"There is only one {role.title()} card, not {count}.")
    spies, needed = sum(deck.get(role, 0) for role in SPIES), SPY_COUNT[players]
    if spies != needed:
        raise Refusal(Line("resistance_refusal.spies", players=players, needed=needed, spies=spies))


def warnings(deck: Deck) -> list[Line]:
    return [role.line("alone") for role, partner in PARTNERS.items() if role in deck and partner not in deck]
