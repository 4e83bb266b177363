"""The game, deck and options: open to change in the lobby, and for reference in play."""

from collections.abc import Sequence
from typing import Any

from narrator.game import Deck, Game, Option, Options, Value
from narrator.refusal import Refusal
from narrator.table.seating.lobby import Lobby
from narrator.table.table import Table
from narrator.words import Line, Words


def setup_view(table: Table) -> dict[str, Any]:
    game, words = table.game, table.cast().words
    view = {
        "title": game.title(),
        "rules": [words.render(line) for line in words.paragraphs("rules")],
        "games": []
        if table.is_playing
        else [_box(each, chosen=each is game) for each in table.games.values()],
        "deck_edited": False,
        "line_up": None,
        "balance": None,
        "problem": None,
        "warnings": [],
        "upload": None,
    }
    if not table.conductor:
        return view | _lobby(table.lobby, len(table.players), words)
    deck, options = table.conductor.saved.dealt.deal.deck, table.conductor.saved.game.options
    return view | {
        "line_up": _line_up(game, words, len(table.players), options),
        "deck": [_card(game, words, role, deck) for role in game.cards if role in deck],
        "deck_size": sum(deck.values()) if game.cards else 0,
        "options": [_option(words, rule, options[rule.name], ()) for rule in game.rules_for(deck)],
    }


def _lobby(lobby: Lobby, players: int, words: Words) -> dict[str, Any]:
    game, setup = lobby.game, lobby.setup
    deck, options = setup.deck(players), setup.options(players)
    view: dict[str, Any] = {
        "deck": [_card(game, words, role, deck) for role in game.cards],
        "deck_size": game.deck_size(deck, players),
        "deck_edited": setup.chosen_deck is not None,
        "options": [_option(words, rule, options[rule.name], rule.values) for rule in game.rules_for(deck)],
    }
    try:
        view["warnings"] = [words.render(line) for line in lobby.review()]
        view["line_up"] = _line_up(game, words, players, options)
    except Refusal as refusal:
        view["problem"] = str(refusal)
    if balance := game.balance(deck, players):
        view["balance"] = {"lean": round(balance.lean, 2), "label": words.render(balance.label)}
    if game.takes_own_file:
        view["upload"] = {"label": words.render(Line("own_file")), "filename": lobby.choices.filename}
    return view


def _line_up(game: type[Game], words: Words, players: int, options: Options) -> str | None:
    return words.render(line) if (line := game.line_up(players, options)) else None


def _box(game: type[Game], chosen: bool) -> dict[str, Any]:
    return {
        "name": game.name,
        "title": game.title(),
        "blurb": game.words().render(Line("blurb")),
        "least": game.players[0],
        "most": game.players[-1],
        "chosen": chosen,
    }


def _card(game: type[Game], words: Words, role: str, deck: Deck) -> dict[str, Any]:
    title, text = (words.render(Line(f"{role}.{part}")) for part in ("name", "card"))
    return {"role": role, "title": title, "text": text, "count": deck.get(role, 0), "most": game.cards[role]}


def _option(words: Words, rule: Option, value: Value, choices: Sequence[Value]) -> dict[str, Any]:
    return {
        "name": rule.name,
        "label": words.render(Line(f"options.{rule.name}.label")),
        "value": value,
        "picks_deck": rule.picks_deck,
        "shown": _label(words, rule, value),
        "choices": [{"value": each, "label": _label(words, rule, each)} for each in choices],
    }


def _label(words: Words, rule: Option, value: Value) -> str:
    key = f"options.{rule.name}.{str(value).lower()}"
    return words.render(Line(key if key in words.lines else f"options.{rule.name}.any", value=value))
