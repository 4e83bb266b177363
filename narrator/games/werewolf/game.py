"""A game of Werewolf from the deal to the last reveal."""

import json
import random
from collections import Counter
from functools import lru_cache
from pathlib import Path
from typing import ClassVar

from narrator import scenes
from narrator.backstage import Backstage
from narrator.forms import Form
from narrator.game import OWN_FILE, STYLE, VOTING, WORDING, Balance, Deal, Deck, Game, Option, Options
from narrator.games.shared.community import REVEAL, THE_DEAD, WAYS
from narrator.games.shared.talk import DISCUSSION
from narrator.games.shared.verdicts import VERDICT
from narrator.games.werewolf import bots, decks, layout, own_roles, sheriff
from narrator.games.werewolf.day import dawn, day, dusk
from narrator.games.werewolf.night import night
from narrator.games.werewolf.player import seats
from narrator.games.werewolf.roles import Roles, all_roles
from narrator.games.werewolf.roles.werewolf import Werewolf as Pack
from narrator.games.werewolf.shelves import shelves
from narrator.games.werewolf.village import Village
from narrator.questions import Answer, Question
from narrator.refusal import unknown
from narrator.script import GameOver, Outcome, Script, say
from narrator.words import Line, sentences


class Werewolf(Game):
    name = "werewolf"
    players = range(4, 31)
    roles: ClassVar[Roles] = all_roles()
    line_files = (
        Path(__file__).with_name("lines.toml"),
        Path(__file__).with_name("plot.toml"),
        Path(__file__).with_name("human.toml"),
        *dict.fromkeys(role.line_file() for role in all_roles().values()),
    )
    cards = decks.cards(roles)
    plain_card = "villager"
    takes_own_file = True
    ways = WAYS
    house_rules = (
        Option("preset", ("classic", "first_game", "intrigue", "chaos"), picks_deck=True),
        Option("night", ("called", "quick"), for_shared_phones="quick", for_a_narrator="called"),
        VERDICT,
        VOTING,
        REVEAL,
        THE_DEAD,
        DISCUSSION,
        Option("night_seconds", (20, 15, 30, 45)),
        Option(
            "sheriff", (False, "day1", "start"), lambda players: players >= 9 and "day1", in_records=False
        ),
        Option("wolves_win", ("parity", "last_villager"), in_records="last_villager"),
        scenes.LAST_WORDS,
        WORDING,
        STYLE,
        *(rule for role in all_roles().values() for rule in role.house_rules),
        *layout.PROP_OPTIONS,
    )

    def __init__(self, deal: Deal, options: Options) -> None:
        super().__init__(deal, options)
        for name in (*deal.roles, *deal.spare):
            if name not in self.roles:
                raise unknown(Line("files.kind.role"), name, self.roles)
        deal = layout.checked(deal)
        # The pack hunts whichever kinds of wolf it is made of.
        roles = [role for name, role in self.roles.items() if name in (*deal.deck, *deal.props, Pack.name)]
        self.village = Village(deal, options, roles)

    def play(self) -> Script[Outcome]:
        try:
            yield from self._gather()
            while True:
                yield from night(self.village)
                yield from dawn(self.village)
                yield from day(self.village)
                yield from dusk(self.village)
        except GameOver as over:
            if self.village.eyes_closed:
                yield say("end.wake")
            yield from self.village.unmask(over.outcome)
            return over.outcome

    def _gather(self) -> Script[None]:
        village = self.village
        yield village.board()
        if village.knows_cards:
            yield from scenes.look_at_cards(village.ask, lambda: seats(village.living))
        yield from scenes.introduce(self.words(), self.options["night"])
        yield scenes.read_deck(village.deck, self.cards)
        yield from scenes.explain_roles(self, (name for name in self.cards if name in village.roles))
        yield from scenes.set_the_scene(self.options, seats(village.living))
        if not village.knows_cards:
            # Those who share a card would see each other, so they must be meant to wake together.
            strangers = [name for name, n in village.deck.items() if n > 1 and not village.roles[name].hour]
            called = village.calls_roles and set(strangers) <= {self.plain_card}
            yield from village.call_the_roll(self, called=called)
        yield from village.with_open_eyes(self._before_nightfall())

    def _before_nightfall(self) -> Script[None]:
        village = self.village
        yield from village.each_role(lambda role: role.on_deal())
        if self.options["sheriff"] == "start":
            yield from sheriff.elect(village)
        yield from village.each_role(lambda role: role.before_first_night())

    def standing(self) -> dict[str, object]:
        badge = self.village.sheriff
        return {"alive": seats(self.village.living), "sheriff": badge.seat if badge else None}

    def backstage(self) -> Backstage | None:
        return self.village.backstage()

    def for_rematch(self) -> object:
        return self.village.remarks.for_rematch()

    def advise(self, question: Question, rng: random.Random) -> Answer | None:
        return bots.advise(self.village, question, rng)

    @classmethod
    def for_options(cls, options: Options) -> "type[Werewolf]":
        plain = cls if cls.roles is all_roles() else cls.__mro__[1]
        return _with_own_roles(plain, json.dumps(options[OWN_FILE])) if options.get(OWN_FILE) else plain

    @classmethod
    def read_own_file(cls, filename: str, text: str) -> object:
        return own_roles.read(filename, text)

    @classmethod
    def own_form(cls, options: Options) -> Form:
        return own_roles.form(options.get(OWN_FILE))

    @classmethod
    def own_lines(cls) -> dict[str, str | Line]:
        lines = {key: line for role in cls.roles.values() for key, line in role.own_lines().items()}
        return lines | layout.option_labels()

    @classmethod
    def shelves(cls) -> dict[str, list[str]]:
        return shelves(cls.roles)

    @classmethod
    def suggest_deck(cls, players: int, options: Options) -> Deck:
        return decks.suggest(cls.roles, players, options["preset"])

    @classmethod
    def deal(cls, deck: Deck, players: int, options: Options, rng: random.Random) -> Deal:
        deal = super().deal(deck, players, options, rng)
        if not cls.is_playable(deal):
            return cls.deal(deck, players, options, rng)
        return layout.laid_out(deal, options, rng)

    @classmethod
    def is_playable(cls, deal: Deal) -> bool:
        """Not if every wolf is among the thief's cards: the village could win before he wakes."""
        return decks.wolves_in(cls.roles, Counter(deal.roles)) > 0

    @classmethod
    def deck_size(cls, deck: Deck, players: int) -> int:
        return decks.size(cls.roles, deck, players)

    @classmethod
    def review(cls, deck: Deck, players: int, options: Options) -> list[Line]:
        layout.review(deck, options)
        return decks.review(cls.roles, deck, players, options)

    @classmethod
    def goal(cls, deck: Deck, options: Options) -> Line:
        sides = [Line("answer.goal.village"), Line(f"answer.goal.{options['wolves_win']}")]
        own_way = [name for name, role in cls.roles.items() if name in deck and role.has_own_way_to_win()]
        others = (
            [Line("answer.goal.own_way", roles=[Line(f"{name}.one") for name in own_way])] if own_way else []
        )
        return sentences(sides + others)

    @classmethod
    def balance(cls, deck: Deck, players: int) -> Balance:
        return decks.balance(cls.roles, deck, players)


@lru_cache(32)
def _with_own_roles(plain: type[Werewolf], own_file: str) -> type[Werewolf]:
    """A box with more cards in it. The same roles give the same box, whose words are read only once."""
    roles = own_roles.roles_with(json.loads(own_file), plain.words().lines)
    return type(plain.__name__, (plain,), {"roles": roles, "cards": decks.cards(roles)})
