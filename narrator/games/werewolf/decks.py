"""Which cards make a fair game, and which make none."""

from collections import Counter

from narrator.game import Balance, Deck, Options
from narrator.games.werewolf.player import Side
from narrator.games.werewolf.roles import Roles, all_roles
from narrator.refusal import Refusal
from narrator.words import Line

PRESETS = {
    "first_game": {"seer": 4, "hunter": 7, "witch": 11, "defender": 23},
    "classic": {
        "seer": 4, "witch": 7, "hunter": 8, "cupid": 10, "little_girl": 13, "thief": 16,
        "defender": 23, "idiot": 25, "fox": 27,
    },
    "intrigue": {
        "seer": 4, "defender": 5, "scapegoat": 6, "witch": 7, "wild_child": 8, "bear_tamer": 9,
        "cupid": 10, "idiot": 11, "wolf_father": 12, "hunter": 12, "raven": 13, "elder": 14,
        "big_bad_wolf": 15, "sister": 16, "fox": 18, "knight": 19,
        "villager_villager": 20, "devoted_servant": 22, "prince": 23, "lycan": 24, "mason": 28,
    },
    "chaos": {
        "witch": 4, "hunter": 5, "cupid": 6, "little_girl": 7, "seer": 7, "angel": 8, "judge": 9,
        "wolf_hound": 10, "knight": 11, "white_werewolf": 12, "pied_piper": 13,
        "wolf_father": 14, "raven": 14, "thief": 15, "idiot": 15, "fox": 15, "big_bad_wolf": 18,
        "brother": 19, "actor": 22, "manipulator": 23, "tanner": 24, "cursed": 25, "minion": 28,
    },
}  # fmt: skip
"""The table size from which each role is in a preset. Plain wolves and villagers make up the rest."""

EVEN = 0.3
LOPSIDED = 0.8


def cards(roles: Roles) -> dict[str, int]:
    """As the deck is shown and read out: the wolves, then the village from its strongest card down."""
    ranked = sorted(roles.values(), key=lambda role: (role.side is Side.VILLAGE, -role.weight))
    return {role.name: role.most for role in ranked}


def wolves_for(players: int) -> int:
    return 1 + sum(players >= size for size in (7, 12, 18, 23, 27))


def wolves_in(roles: Roles, deck: Deck) -> int:
    return sum(count for name, count in deck.items() if roles[name].side is Side.WEREWOLVES)


def size(roles: Roles, deck: Deck, players: int) -> int:
    return players + sum(roles[name].undealt for name, count in deck.items() if count)


def suggest(roles: Roles, players: int, preset: str) -> Deck:
    deck = Counter({name: roles[name].most for name, joins in PRESETS[preset].items() if players >= joins})
    deck["werewolf"] = wolves_for(players) - wolves_in(roles, deck)
    deck["villager"] = size(roles, deck, players) - deck.total()
    # The host's own roles take the places of plain cards, as far as those go.
    for role in (role for name, role in roles.items() if name not in all_roles()):
        plain, copies = "werewolf" if role.side is Side.WEREWOLVES else "villager", min(role.most, 2)
        if deck[plain] >= copies:
            deck.update({role.name: copies, plain: -copies})
    return deck


def balance(roles: Roles, deck: Deck, players: int) -> Balance:
    """The same surplus of weight matters less at a larger table."""
    weight = sum(roles[name].weight * count for name, count in deck.items())
    lean = max(-1.0, min(1.0, weight / (10 + players / 2)))
    favoured = "even" if abs(lean) <= EVEN else Side.VILLAGE if lean > 0 else Side.WEREWOLVES
    return Balance(lean, Line(f"balance.{favoured}"))


def review(roles: Roles, deck: Deck, players: int, options: Options) -> list[Line]:
    _check(roles, deck, players, options)
    warnings = []
    for role in (roles[name] for name in deck):
        warnings += role.review(deck, players)
        if players < role.suits:
            warnings.append(Line("deck.too_few", role=Line(f"{role.name}.name"), players=role.suits))
    if abs(lean := balance(roles, deck, players).lean) > LOPSIDED:
        warnings.append(Line("deck.village" if lean > 0 else "deck.werewolves"))
    return warnings


def _check(roles: Roles, deck: Deck, players: int, options: Options) -> None:
    """Refuse a deck that could start without a wolf, or already won."""
    if not (wolves := wolves_in(roles, deck)):
        raise Refusal(Line("refuse.no_wolf"))
    if wolves < size(roles, deck, players) - players:
        raise Refusal(Line("refuse.undealt_wolf"))
    wolves += sum(count for name, count in deck.items() if roles[name].may_start_as_wolf)
    if wolves >= players:
        raise Refusal(Line("refuse.only_wolves"))
    if options["wolves_win"] == "parity" and 2 * wolves >= players:
        raise Refusal(Line("refuse.wolves_at_parity", wolves=wolves, players=players))
