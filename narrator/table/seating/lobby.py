"""Between games: who plays, which game, with which deck and options."""

from collections.abc import Mapping
from contextlib import suppress

from narrator.engine import setup_file
from narrator.engine.setup import Setup
from narrator.engine.setup_file import SavedSetup
from narrator.game import LONGEST_FILE, OWN_FILE, Game
from narrator.refusal import Refusal, unknown
from narrator.table.protocol import commands
from narrator.table.seating.evening import Choices, Evening
from narrator.table.seating.names import tidy
from narrator.words import Line

MOST_SETUPS = 30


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
        for name, value in (self.choices.options | self._needed_for_sharing()).items():
            with suppress(Refusal):
                setup = setup.with_options({name: value})
        return setup

    def review(self) -> list[Line]:
        """Warnings for the host. Raises `Refusal` if the game cannot start like this."""
        guests, setup = self._evening.guests, self.setup
        options = setup.options(len(guests.seated))
        if any(guest.bot for guest in guests.seated) and (reason := self.game.forbids(options, "bots")):
            raise Refusal(reason)
        if guests.most_on_a_phone(guests.seated) > 1 and (
            reason := self.game.forbids(options, "shared_phones")
        ):
            raise Refusal(reason)
        return setup.review(len(guests.seated))

    def handle(self, command: commands.LobbyCommand) -> None:
        guests, saved = self._evening.guests, self._evening.setups
        match command:
            case commands.Move(guest, to):
                guests.move(guests.by_id(guest), to)
            case commands.LineUp(on):
                guests.lined_up = [] if on else None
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
                self._edit().deck = deck
            case commands.Option(name, value):
                self._set_option(name, value)
            case commands.Upload(filename, text):
                self._upload(filename, text)
            case commands.SaveSetup(name):
                deck = self.choices.deck and {role: n for role, n in self.choices.deck.items() if n}
                self._keep(SavedSetup(self.game.name, name, deck=deck, options=dict(self.choices.options)))
            case commands.ImportSetup(filename, text):
                self._load(self._keep(setup_file.parse(filename, text, self._games)))
            case commands.LoadSetup(name):
                self._load(self._evening.setup_named(name))
            case commands.ForgetSetup(name):
                saved.remove(self._evening.setup_named(name))

    def _edit(self) -> Choices:
        return self._evening.choices.setdefault(self.game.name, self.choices)

    def _needed_for_sharing(self) -> dict[str, object]:
        guests = self._evening.guests
        if guests.most_on_a_phone(guests.seated) < 2:
            return {}
        return {rule.name: rule.for_shared_phones for rule in self.game.house_rules if rule.for_shared_phones}

    def _set_option(self, name: str, value: object) -> None:
        rules = {rule.name: rule for rule in self.game.house_rules}
        if name not in rules:
            raise unknown("option", name, rules)
        if self._needed_for_sharing().get(name, value) != value:
            raise Refusal("A shared phone cannot be passed with closed eyes, so this must stay as it is.")
        self._edit().options[name] = rules[name].check(value)
        if rules[name].picks_deck:
            self.choices.deck = None

    def _upload(self, filename: str | None, text: str) -> None:
        if not filename:
            self._edit().options.pop(OWN_FILE, None)
        elif len(text) > LONGEST_FILE:
            raise Refusal(f"{filename:.80} is too long: {LONGEST_FILE:,} characters at most.")
        else:
            self._edit().options[OWN_FILE] = self.game.read_own_file(filename[:80], text)
        self.choices.filename = filename[:80] if filename else None

    def _keep(self, saved: SavedSetup) -> SavedSetup:
        if not (name := tidy(saved.name, longest=40)):
            raise Refusal("Give the set-up a name first.")
        others = [each for each in self._evening.setups if each.name.casefold() != name.casefold()]
        if len(others) >= MOST_SETUPS:
            raise Refusal(f"At most {MOST_SETUPS} set-ups are kept. Delete one first.")
        saved.name = name
        self._evening.setups = [*others, saved]
        return saved

    def _load(self, saved: SavedSetup) -> None:
        saved.setup(self._games)
        filename = saved.name if OWN_FILE in saved.options else None
        self._evening.game = saved.game
        self._evening.choices[saved.game] = Choices(saved.deck, dict(saved.options), filename)
