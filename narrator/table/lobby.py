"""Between games: who plays, which game, with which deck and options."""

from collections.abc import Mapping
from contextlib import suppress

from narrator.game import OWN_FILE, Game
from narrator.refusal import Refusal, unknown
from narrator.setup import Setup
from narrator.table import commands
from narrator.table.store import Choices, Evening

LONGEST_FILE = 100_000


class Lobby:
    def __init__(self, evening: Evening, games: Mapping[str, type[Game]]) -> None:
        self._evening = evening
        self._games = games
        self.game = games.get(evening.game) or next(iter(games.values()))
        self.choices = evening.choices.get(self.game.name, Choices())

    @property
    def setup(self) -> Setup:
        """Remembered choices that no longer fit, such as a role since uninstalled, are left out."""
        setup = Setup(self.game)
        with suppress(Refusal):
            setup = setup.with_deck(self.choices.deck)
        for name, value in self.choices.options.items():
            with suppress(Refusal):
                setup = setup.with_options({name: value})
        return setup

    def handle(self, command: commands.LobbyCommand) -> None:
        guests, choices = self._evening.guests, self.choices
        match command:
            case commands.Move(guest, to):
                guests.move(guests.by_id(guest), to)
            case commands.SitOut(guest, out):
                guests.sit_out(guests.by_id(guest), out)
            case commands.AddBot():
                guests.add_bot()
            case commands.Game(name):
                if name not in self._games:
                    raise unknown("game", name, self._games)
                self._evening.game = name
            case commands.Deck(deck):
                self.setup.with_deck(deck)
                choices.deck = deck
            case commands.Option(name, value):
                if name == OWN_FILE:
                    raise unknown("option", name, (rule.name for rule in self.game.house_rules))
                choices.options = dict(self.setup.with_options({name: value}).chosen_options)
            case commands.Upload(filename, text):
                self._upload(filename, text)
        self._evening.choices[self.game.name] = choices

    def _upload(self, filename: str | None, text: str) -> None:
        if not filename:
            self.choices.options.pop(OWN_FILE, None)
        elif len(text) > LONGEST_FILE:
            raise Refusal(f"{filename:.80} is too long: {LONGEST_FILE:,} characters at most.")
        else:
            self.choices.options[OWN_FILE] = self.game.read_own_file(filename[:80], text)
        self.choices.filename = filename[:80] if filename else None
