"""A named set-up as a file that hosts can pass on. The format is in docs/hosting.md."""

import json
from collections.abc import Mapping
from pathlib import Path

import msgspec

from narrator.engine.records.read import keyword
from narrator.engine.setup import Setup
from narrator.game import LONGEST_FILE, OWN_FILE, Game
from narrator.refusal import Refusal, unknown

VERSION = 1


class SavedSetup(msgspec.Struct, forbid_unknown_fields=True):
    game: str
    name: str = ""
    version: int = VERSION
    deck: dict[str, int] | None = None
    options: dict[str, object] = {}

    def setup(self, games: Mapping[str, type[Game]]) -> Setup:
        if self.version > VERSION:
            raise Refusal(f"It is version {self.version}. Update Table Narrator to open it.")
        if (game := games.get(keyword(self.game))) is None:
            raise unknown("game", self.game, games)
        deck = self.deck and {keyword(role): count for role, count in self.deck.items()}
        options = {
            keyword(name): keyword(value) if isinstance(value, str) else value
            for name, value in self.options.items()
        }
        if OWN_FILE in options:
            options[OWN_FILE] = game.read_own_file(f"{OWN_FILE}.json", json.dumps(options[OWN_FILE]))
        return Setup(game).with_deck(deck).with_options(options)

    def text(self) -> str:
        return json.dumps(msgspec.to_builtins(self), indent=2, ensure_ascii=False) + "\n"


def parse(filename: str, text: str, games: Mapping[str, type[Game]]) -> SavedSetup:
    try:
        if len(text) > LONGEST_FILE:
            raise Refusal(f"It is too long: {LONGEST_FILE:,} characters at most.")
        saved = msgspec.json.decode(text.removeprefix("\ufeff"), type=SavedSetup)
        setup = saved.setup(games)
    except (Refusal, msgspec.DecodeError, RecursionError) as error:
        raise Refusal(f"{filename:.80} is not a usable set-up. {error!s:.300}") from None
    deck = None if setup.chosen_deck is None else dict(setup.chosen_deck)
    return SavedSetup(
        setup.game.name, saved.name or Path(filename).stem, VERSION, deck, dict(setup.chosen_options)
    )
