"""Set-ups for any game, found by asking the game itself."""

import json
from collections import Counter

import pytest

from narrator.engine.setup import Setup
from narrator.game import OWN_FILE
from narrator.games import all_games
from narrator.refusal import Refusal

GAMES = all_games()
SIZES = [
    pytest.param(
        name, players, marks=() if players in (game.players[0], 8, game.players[-1]) else pytest.mark.long
    )
    for name, game in GAMES.items()
    for players in game.players
]
"""Every size of every game. The quick loop has the smallest, the usual and the largest."""


def phones_only(game):
    return {"voting": "phone"} if any(rule.name == "voting" for rule in game.house_rules) else {}


def random_setup(game, players, rng, **options):
    """Random house rules, and the suggested deck with some of its cards swapped."""
    while True:
        rules = {rule.name: rng.choice(rule.values) for rule in game.house_rules} | options
        setup = Setup(game).with_options(rules)
        if game.forbids(rules, "bots"):  # only real phones can play it
            continue
        try:
            if game.cards:
                setup = setup.with_deck(_shuffled_up(game, setup.deck(players), players, rng))
            setup.review(players)
        except Refusal:
            continue
        return setup


def _shuffled_up(game, deck, players, rng):
    cards = sorted(Counter(deck).elements())
    for _ in range(rng.randrange(players + 1)):
        role = rng.choice(list(game.cards))
        if cards.count(role) < game.cards[role]:
            cards[rng.randrange(len(cards))] = role
    plainest = max(game.cards, key=lambda role: (game.cards[role], deck.get(role, 0)))
    size = game.deck_size(Counter(cards), players)
    return dict(Counter((cards + [plainest] * size)[:size]))


def lay(party, setup):
    for name, value in setup.chosen_options.items():
        if name == OWN_FILE:
            party.host("upload", filename="own.json", text=json.dumps(value, ensure_ascii=False))
        else:
            party.host("option", name=name, value=value)
    party.host("deck", deck=setup.chosen_deck)
    return party
