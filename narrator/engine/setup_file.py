"""A named set-up as a file that hosts can pass on. The format is in docs/files.md."""

import json
from collections.abc import Mapping
from pathlib import Path

import msgspec

from narrator import files
from narrator.engine.setup import Setup
from narrator.game import OWN_FILE, Game
from narrator.refusal import Refusal
from narrator.words import Line

VERSION = 1
MOST = 1000
"""Of any number in a set-up. A deck's own limits are lower."""


class SavedSetup(msgspec.Struct):
    game: str
    name: str = ""
    version: int = VERSION
    deck: dict[str, int] | None = None
    options: dict[str, object] = {}

    def setup(self, games: Mapping[str, type[Game]]) -> Setup:
        game = games[files.spell(self.game, games, Line("files.kind.game"))]
        return with_written(Setup(game), self.deck, self.options)

    def text(self) -> str:
        return json.dumps(msgspec.to_builtins(self), indent=2, ensure_ascii=False) + "\n"


def parse(filename: str, text: str, games: Mapping[str, type[Game]]) -> SavedSetup:
    data = files.parse(filename, text)
    with files.within(filename):
        given = files.table(data, Line("files.kind.key"), SavedSetup.__struct_fields__, foreign=True)
        with files.within("version"):
            version = files.whole(given.get("version", VERSION), MOST)
        if version > VERSION:
            raise Refusal(Line("set_up.later_version", version=version))
        if "game" not in given:
            raise Refusal(Line("set_up.no_game"))
        game = games[files.spell(str(given["game"]), games, Line("files.kind.game"))]
        setup = with_written(Setup(game), given.get("deck"), given.get("options") or {})
        known = [*game.cards, *(rule.name for rule in game.house_rules), OWN_FILE]
        if astray := [key for key in given if files.keyword(key) in known]:
            raise Refusal(Line("set_up.astray", key=astray[0]))
        with files.within("name"):
            name = files.label(given.get("name") or Path(filename).stem, 80)
    deck = None if setup.chosen_deck is None else dict(setup.chosen_deck)
    return SavedSetup(game.name, name, VERSION, deck, dict(setup.chosen_options))


def with_written(setup: Setup, deck: object, options: object) -> Setup:
    """The set-up with a deck and options as someone wrote them: in any case, and with "3" or 3.0 for 3."""
    game = setup.game
    values = {rule.name: rule.values for rule in game.house_rules}
    known = [*values, *[OWN_FILE] * game.takes_own_file]
    for name, value in files.table(options, Line("files.kind.option"), known).items():
        if name == OWN_FILE:
            value = game.read_own_file(f"{OWN_FILE}.json", msgspec.json.encode(value).decode())
        elif isinstance(value, str | int | float):
            written = files.keyword(str(value)).removesuffix(".0")
            value = next((each for each in values[name] if files.keyword(str(each)) == written), value)
        setup = setup.with_options({name: value})
    if deck is None:
        return setup
    counts = {}
    for role, count in files.table(deck, Line("files.kind.role"), setup.game.cards, foreign=True).items():
        with files.within(role[:60]):
            counts[role] = files.whole(count, MOST)
    return setup.with_deck(counts)
