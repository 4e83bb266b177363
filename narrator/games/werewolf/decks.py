"""Which cards make a fair game, and which make none."""

from collections import Counter

from narrator.game import Deck, Options
from narrator.games.werewolf.player import Side
from narrator.games.werewolf.roles import all_roles
from narrator.refusal import Refusal

JOINS_AT = {"seer": 4, "witch": 7, "hunter": 8, "cupid": 10, "little_girl": 13, "thief": 16}
"""The table size from which each role is in the suggested deck."""


def wolves_for(players: int) -> int:
    return 1 + sum(players >= size for size in (7, 12, 18))


def size(deck: Deck, players: int) -> int:
    return players + sum(all_roles()[name].undealt for name, count in deck.items() if count)


def suggest(players: int) -> Deck:
    deck = Counter(name for name, smallest in JOINS_AT.items() if players >= smallest)
    deck["werewolf"] = wolves_for(players)
    deck["villager"] = size(deck, players) - deck.total()
    return deck


def check(deck: Deck, players: int, options: Options) -> None:
    """Refuse a deck that could start without a wolf, or already won."""
    wolves = sum(count for name, count in deck.items() if all_roles()[name].side is Side.WEREWOLVES)
    if not wolves:
        raise Refusal("The deck has no werewolf, so the village would win before it began.")
    if wolves < size(deck, players) - players:
        raise Refusal("With cards left undealt, the only werewolf could be among them. Add a second one.")
    if wolves >= players:
        raise Refusal("Everyone could be a werewolf, with nobody to hunt. Take some out.")
    if options["wolves_win"] == "parity" and 2 * wolves >= players:
        raise Refusal(
            f"{wolves} werewolves are half of {players} players, and would win at once. Take one out."
        )
