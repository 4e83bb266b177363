"""The game, deck and options: open to change in the lobby, and for reference in play."""

from collections.abc import Sequence
from typing import Any

from narrator.game import Deck, Game, Option, Value
from narrator.refusal import Refusal
from narrator.table.table import Table
from narrator.words import Line, Words


def setup_view(table: Table) -> dict[str, Any]:
    game = table.game
    view = {
        "title": game.title(),
        "rules": [game.words().render(line) for line in game.words().paragraphs("rules")],
        "games": [],
        "deck_edited": False,
        "problem": None,
        "warnings": [],
        "upload": None,
    }
    if not table.live:
        return view | _lobby(table)
    deck, options = table.live.match.dealt.deal.deck, table.live.match.game.options
    return view | {
        "deck": [_card(game, role, deck) for role in game.cards if role in deck],
        "deck_size": sum(deck.values()) if game.cards else 0,
        "options": [_option(game.words(), rule, options[rule.name], ()) for rule in game.rules_for(deck)],
    }


def _lobby(table: Table) -> dict[str, Any]:
    lobby, players = table.lobby, len(table.players)
    game, setup, words = lobby.game, lobby.setup, lobby.game.words()
    deck, options = setup.deck(players), setup.options(players)
    try:
        problem, warnings = None, [words.render(line) for line in setup.review(players)]
    except Refusal as refusal:
        problem, warnings = str(refusal), []
    upload = (
        {"label": words.render(Line("own_file")), "filename": lobby.choices.filename}
        if game.takes_own_file
        else None
    )
    return {
        "games": [_box(each) | {"chosen": each is game} for each in table.games.values()],
        "deck": [_card(game, role, deck) for role in game.cards],
        "deck_size": game.deck_size(deck, players),
        "deck_edited": setup.chosen_deck is not None,
        "problem": problem,
        "warnings": warnings,
        "upload": upload,
        "options": [_option(words, rule, options[rule.name], rule.values) for rule in game.rules_for(deck)],
    }


def _box(game: type[Game]) -> dict[str, Any]:
    return {
        "name": game.name,
        "title": game.title(),
        "blurb": game.words().render(Line("blurb")),
        "least": game.players[0],
        "most": game.players[-1],
    }


def _card(game: type[Game], role: str, deck: Deck) -> dict[str, Any]:
    title, text = (game.words().render(Line(f"{role}.{part}")) for part in ("name", "card"))
    return {"role": role, "title": title, "text": text, "count": deck.get(role, 0), "most": game.cards[role]}


def _option(words: Words, rule: Option, value: Value, choices: Sequence[Value]) -> dict[str, Any]:
    return {
        "name": rule.name,
        "label": words.render(Line(f"options.{rule.name}.label")),
        "value": value,
        "shown": _label(words, rule, value),
        "choices": [{"value": each, "label": _label(words, rule, each)} for each in choices],
    }


def _label(words: Words, rule: Option, value: Value) -> str:
    key = f"options.{rule.name}.{str(value).lower()}"
    return words.render(Line(key if key in words.lines else f"options.{rule.name}.any", value=value))
