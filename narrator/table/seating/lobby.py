"""Between games: which game, with which deck and options, and whether it fits the table."""

import itertools
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from msgspec.structs import replace

from narrator import files
from narrator.engine import setup_file
from narrator.engine.setup import Setup
from narrator.engine.setup_file import SavedSetup
from narrator.forms import Entry, Form
from narrator.game import LONGEST_FILE, OWN_FILE, Deck, Game, Value
from narrator.refusal import NameTaken, Refusal, unknown
from narrator.table.seating.evening import Choices, Evening
from narrator.table.seating.guests import Guest, most_on_a_phone
from narrator.table.seating.names import tidy
from narrator.table.seating.way import Way
from narrator.words import Line

MOST_SETUPS = 30
LONGEST_SETUP_NAME = 40


@dataclass(frozen=True)
class Remedy:
    """A change after which the game would fit the table."""

    label: Line
    deck: Deck | None
    sitting_out: Sequence[Guest] = ()


class Lobby:
    def __init__(
        self, evening: Evening, games: Mapping[str, type[Game]], game: str | None, *, has_voice: bool
    ) -> None:
        """With no `game`, it is the one that the host last chose."""
        if game and game not in games:
            raise unknown(Line("kind.game"), game, games)
        self._evening = evening
        self._games = games
        self._has_voice = has_voice
        self.game = games.get(game or evening.game) or next(iter(games.values()))
        self.choices = evening.choices.get(self.game.name, Choices())
        with suppress(Refusal):
            self.game = self.game.for_options({**self.choices.options, **self.way.options})

    @property
    def setup(self) -> Setup:
        """Remembered choices that no longer fit, such as a role since uninstalled, are left out."""
        setup = Setup(self.game)
        with suppress(Refusal):
            setup = setup.with_deck(self.choices.deck)
        for name, value in (self._wishes() | self._for_open_eyes() | self._for_a_narrator()).items():
            with suppress(Refusal):
                setup = setup.with_options({name: value})
        return setup

    @property
    def form(self) -> Form | None:
        return self.game.own_form(self.setup.chosen_options)

    @property
    def way(self) -> Way:
        return self._evening.way.as_far_as(self.game)

    @property
    def players(self) -> int:
        return len(self._evening.guests.seated)

    def review(self) -> list[Line]:
        """Warnings for the host. Raises `Refusal` if the game cannot start like this."""
        warnings = self._review(self.setup, self._evening.guests.seated)
        wished = {rule.name: rule.default(self.players) for rule in self.game.house_rules} | self._wishes()
        is_overruled = any(wished[name] != value for name, value in self._for_open_eyes().items())
        return warnings + [Line("lobby.no_voice")] * (is_overruled and not self._has_voice)

    def remedies(self, played_last: Collection[str]) -> dict[str, Remedy]:
        """For a game that cannot start: what would mend that, by the name of its control."""
        setup, seated = self.setup, self._evening.guests.seated
        deck, plain = setup.chosen_deck, self.game.plain_card
        ideas = {}
        if deck and plain and (short := self.game.deck_size(deck, len(seated)) - sum(deck.values())):
            label = "lobby.add_cards" if short > 0 else "lobby.take_cards"
            filled = {**deck, plain: deck.get(plain, 0) + short}
            ideas["fill_deck"] = Remedy(Line(label, count=abs(short), card=Line(f"{plain}.name")), filled)
        if deck:
            ideas["suggested_deck"] = Remedy(Line("lobby.suggested_deck"), None)
        if played_last and (newcomers := [each for each in seated if each.id not in played_last]):
            without = Line("lobby.play_without", names=[each.name for each in newcomers])
            ideas["same_players"] = Remedy(without, deck, newcomers)
        found = {}
        for name, idea in ideas.items():
            with suppress(Refusal):
                self._review(
                    setup.with_deck(idea.deck), [each for each in seated if each not in idea.sitting_out]
                )
                found[name] = idea
        return found

    def apply(self, remedy: Remedy) -> None:
        self.set_deck(remedy.deck)
        for guest in remedy.sitting_out:
            guest.sitting_out = True

    # The host's choices

    def set_deck(self, deck: Deck | None) -> None:
        self.setup.with_deck(deck)
        self._edit().deck = None if deck is None else dict(deck)

    def add_card(self, role: str, by: int) -> None:
        """Taps that would pass a limit stop at it, since they may outrun the page."""
        deck = self.setup.deck(self.players)
        self.set_deck({**deck, role: min(max(deck.get(role, 0) + by, 0), self.game.cards.get(role, 0))})

    def set_option(self, name: str, value: object) -> None:
        rules = {rule.name: rule for rule in self.game.house_rules}
        if name not in rules:
            raise unknown(Line("kind.option"), name, rules)
        if self._for_a_narrator().get(name, value) != value:
            raise Refusal(Line("refused.called_by_hand"))
        if self._for_open_eyes().get(name, value) != value:
            raise Refusal(Line("refused.option_for_sharing" if self._has_voice else "refused.needs_voice"))
        self._edit().options[name] = rules[name].check(value)
        if rules[name].picks_deck:
            self.choices.deck = None

    def use_file(self, filename: str | None, text: str = "") -> None:
        """With no filename, the host's own file is put away."""
        filename = filename[:80] if filename else None
        if not filename:
            self._use(None)
        elif len(text) > LONGEST_FILE:  # an added game need not check
            raise Refusal(Line("refused.long_file", file=filename, most=LONGEST_FILE))
        else:
            own = self.game.read_own_file(filename, text)
            if not self.choices.filename and (made := self.form) and made.entries:
                own, filename = self._beside(made, own), None
            self._use(own)
        self.choices.filename = filename

    def make(self, entry: Entry | None, replacing: str | None) -> None:
        """Add, change or take out an entry of the form. What a file brought is then the form's too."""
        if not (form := self.form):
            raise Refusal(Line("refused.no_form", game=self.game.title()))
        names, entries = [each["name"] for each in form.entries], list(form.entries)
        place = names.index(replacing) if replacing is not None and replacing in names else len(names)
        entries[place : place + 1] = [] if entry is None else [entry]
        self._use(form.as_own_file(entries) if entries else None)
        self.choices.filename = None

    def _beside(self, made: Form, own: object) -> object:
        """What was made in the form is in no file, so a file adds to it and replaces only its namesakes."""
        brought = self.game.own_form({OWN_FILE: own}) or made
        by_name = {files.letters(str(each["name"])): each for each in (*made.entries, *brought.entries)}
        return made.as_own_file(list(by_name.values()))

    def _use(self, own: object) -> None:
        """Cards that went with the file leave the deck, and the rest of it stays."""
        options = self._edit().options
        options.pop(OWN_FILE, None)
        if own is not None:
            options[OWN_FILE] = own
        self.game = self.game.for_options(options)
        if deck := self.choices.deck:
            self.choices.deck = {role: count for role, count in deck.items() if role in self.game.cards}

    # Saved set-ups

    def save_setup(self, name: str, *, replacing: bool) -> None:
        deck = self.choices.deck and {role: n for role, n in self.choices.deck.items() if n}
        if not self._games[self.game.name].cards:  # a deck that only real cards need is no part of a set-up
            deck = None
        saved = SavedSetup(self.game.name, _setup_name(name), deck=deck, options=dict(self.choices.options))
        if (other := self._rival(saved)) and not replacing:
            raise NameTaken(Line("refused.setup_name_taken", name=other.name))
        self._keep(saved)
        self._edit().setup_name = saved.name

    def import_setup(self, filename: str, text: str) -> None:
        """It is numbered, rather than replace another of the same name."""
        saved = setup_file.parse(filename, text, self._games)
        name = saved.name = _setup_name(saved.name)
        for number in itertools.takewhile(lambda _: self._rival(saved), itertools.count(2)):
            saved.name = f"{name[: LONGEST_SETUP_NAME - 3]} {number}"
        self._keep(saved)
        self.load_setup(saved.name)

    def load_setup(self, name: str) -> None:
        saved = self._evening.setup_named(name)
        saved.setup(self._games)
        filename = name if OWN_FILE in saved.options else None
        self._evening.game = saved.game
        self._evening.choices[saved.game] = Choices(saved.deck, dict(saved.options), filename, name)

    def forget_setup(self, name: str) -> None:
        self._evening.setups = [each for each in self._evening.setups if each.name != name]
        for choices in self._evening.choices.values():
            choices.setup_name = None if choices.setup_name == name else choices.setup_name

    def _rival(self, saved: SavedSetup) -> SavedSetup | None:
        """A different set-up that has the same name."""
        namesakes = (each for each in self._evening.setups if each.name.casefold() == saved.name.casefold())
        return next((each for each in namesakes if replace(each, name=saved.name) != saved), None)

    def _keep(self, saved: SavedSetup) -> None:
        others = [each for each in self._evening.setups if each.name.casefold() != saved.name.casefold()]
        if len(others) >= MOST_SETUPS:
            raise Refusal(Line("refused.too_many_setups", most=MOST_SETUPS))
        self._evening.setups = [*others, saved]

    def _edit(self) -> Choices:
        self.choices.setup_name = None
        return self._evening.choices.setdefault(self.game.name, self.choices)

    def _wishes(self) -> dict[str, object]:
        """The host's choices, over what suits this table."""
        rules = self.game.house_rules if any(each.no_phone for each in self._evening.guests.seated) else ()
        suited: dict[str, object] = {rule.name: rule.without_phones for rule in rules if rule.without_phones}
        return suited | self.choices.options

    def _for_open_eyes(self) -> dict[str, Value]:
        """Closed eyes can neither pass a phone nor read a caption."""
        if self.way.human or (self._has_voice and most_on_a_phone(self._evening.guests.seated) < 2):
            return {}
        return {rule.name: rule.for_shared_phones for rule in self.game.house_rules if rule.for_shared_phones}

    def _for_a_narrator(self) -> dict[str, Value]:
        rules = self.game.house_rules if self.way.human else ()
        return {rule.name: rule.for_a_narrator for rule in rules if rule.for_a_narrator}

    def _review(self, setup: Setup, players: Sequence[Guest]) -> list[Line]:
        options = setup.options(len(players))
        if any(guest.bot for guest in players) and (reason := self.game.forbids(options, "bots")):
            raise Refusal(reason)
        if self.way.real_cards and any(guest.bot for guest in players):
            raise Refusal(Line("refused.bots_hold_no_cards"))
        without_phones = [guest.name for guest in players if guest.no_phone]
        if without_phones and not (self.way.middle or self.way.human):
            raise Refusal(Line("refused.no_phone", names=without_phones))
        is_shared = without_phones or most_on_a_phone(players) > 1
        if is_shared and (reason := self.game.forbids(options, "shared_phones")):
            raise Refusal(reason)
        if not self._has_voice and self.game.needs_voice(options):
            raise Refusal(Line("refused.needs_voice"))
        warnings = setup.review(len(players))
        if self.way.human and not self._evening.guests.narrator:
            raise Refusal(Line("refused.no_narrator"))
        return warnings


def _setup_name(name: str) -> str:
    if not (name := tidy(name, longest=LONGEST_SETUP_NAME)):
        raise Refusal(Line("refused.no_setup_name"))
    return name
