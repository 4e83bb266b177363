"""Set-ups for any game, found by asking the game itself."""

import json
import random
from collections import Counter

import pytest

from narrator.engine.setup import Setup
from narrator.forms import holds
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

OWN_NAMES = (
    "Baker",
    "Night Owl",
    "Vote",
    "Page",
    "Sheriff",
    "<b>Müller</b>",
    "守り人",
    "Ведьмак",
    "Mr. 100%",
)


def phones_only(game):
    return {"voting": "phone"} if any(rule.name == "voting" for rule in game.house_rules) else {}


def random_setup(game, players, rng, **options):
    """Random house rules, perhaps roles of the host's own, and the suggested deck with some cards swapped."""
    while True:
        rules = {rule.name: rng.choice(rule.values) for rule in game.house_rules} | options
        setup = Setup(game).with_options(rules)
        if game.forbids(rules, "bots"):  # only real phones can play it
            continue
        try:
            if (form := game.own_form({})) and rng.random() < 0.5:
                setup = setup.with_options({OWN_FILE: random_own_file(form, rng)})
            if game.cards:
                setup = setup.with_deck(_shuffled_up(setup.game, setup.deck(players), players, rng))
            setup.review(players)
        except Refusal:
            continue
        return setup


def random_own_file(form, rng):
    return form.as_own_file(
        [random_entry(form, name, rng) for name in rng.sample(OWN_NAMES, rng.randint(1, 6))]
    )


def random_entry(form, name, rng):
    """Anything that the form would let through, with each field at its default half of the time."""
    while True:
        entry = {}
        for field in form.fields:
            if not field.values:
                entry[field.name] = name if field.name == "name" else name * rng.randint(1, 7)
            elif holds(field.needs, entry) and (field.name == "power" or rng.random() < 0.5):
                entry[field.name] = rng.choice(field.values)
            else:
                entry[field.name] = field.values[0]
        if not any(holds(clash.when, entry) for clash in form.clashes):
            return entry


def decks_with_every_card(game, players, **options):
    """Random decks, for as long as each brings a card that none before it had."""
    rng, unmet = random.Random(0), set(game.cards)
    while unmet:
        tries = [random_setup(game, players, rng, **options) for _ in range(30)]
        setup = max(tries, key=lambda each: len(unmet & each.deck(players).keys()))
        unmet -= setup.deck(players).keys()
        yield setup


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
