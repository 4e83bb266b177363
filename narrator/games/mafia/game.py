"""A live game of Mafia, from the deal to the last reveal."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import ClassVar

from narrator import scenes
from narrator.backstage import Backstage
from narrator.files import spell, within
from narrator.game import OWN_FILE, REAL_CARDS, STYLE, VOTING, WORDING, Deal, Deck, Game, Option, Options
from narrator.games.mafia import advice, called, lineup
from narrator.games.mafia.config import ROLE, TAGS, decode
from narrator.games.mafia.day import TownDay
from narrator.games.mafia.night import night
from narrator.games.mafia.presets import PRESET, config_for
from narrator.games.mafia.resolution import MESSAGES
from narrator.games.mafia.role import Player
from narrator.games.mafia.roles import ROLES
from narrator.games.mafia.stage import Stage
from narrator.games.mafia.town import Town, winner
from narrator.games.shared.community import REVEAL, THE_DEAD, WAYS, seats
from narrator.games.shared.talk import DISCUSSION
from narrator.games.shared.verdicts import VERDICT
from narrator.questions import Answer, Question
from narrator.refusal import Refusal
from narrator.script import GameOver, Outcome, Say, Script
from narrator.words import Line, sentences


class Mafia(Game):
    name = "mafia"
    scenery = "city"
    players = range(4, 31)
    line_files = (
        *map(Path(__file__).with_name, ("lines.toml", "called.toml", "plot.toml", "human.toml")),
        *MESSAGES.files,
    )
    plain_card = "citizen"
    takes_own_file = True
    ways = WAYS
    house_rules: ClassVar[Sequence[Option]] = (
        PRESET,
        Option(
            "night",
            ("quick", "called"),
            for_shared_phones="quick",
            for_a_narrator="called",
            without_phones="called",
        ),
        VERDICT,
        VOTING,
        REVEAL,
        THE_DEAD,
        DISCUSSION,
        Option("night_seconds", (30, 20, 45, 60)),
        scenes.LAST_WORDS,
        WORDING,
        STYLE,
    )

    def __init__(self, deal: Deal, options: Options) -> None:
        super().__init__(deal, options)
        self.config = config = config_for(options)
        players = []
        for seat, name in zip(self.seats, deal.roles, strict=True):
            with within(f"Seat {seat + 1}"):
                role = config.roles[spell(name, config.roles, ROLE)]
            # The rules know no names: a player's number stands in for all of them.
            label = str(seat + 1)
            players.append(Player(seat, seat + 1, label, label, label, role, vests=role.vests or 0))
        town = Town(players, list(config.roles.values()), config.settings)
        if deal.spare:
            raise Refusal(Line("refuse.spare_cards"))
        if town.winner:
            raise Refusal(Line(f"refuse.won_already.{town.winner}"))
        by_hand = [player.role.name for player in players] if self.cards else None
        self.stage = Stage(town, options, by_hand or lineup.line_up(config, len(players), rng=None))

    def play(self) -> Script[Outcome]:
        try:
            yield from self._gather()
            while True:
                yield from night(self.stage)
                today = TownDay(self.stage)
                yield from today.discuss()
                yield from today.vote()
        except GameOver as over:
            yield from self.stage.wake()
            yield from self.stage.unmask(over.outcome)
            return over.outcome

    def _gather(self) -> Script[None]:
        stage = self.stage
        yield stage.board()
        if stage.knows_cards:
            yield from scenes.look_at_cards(stage.ask, lambda: seats(stage.living))
        yield from scenes.introduce(self.words(), self.options["night"])
        line_up = self.line_up(len(self.seats), self.options)
        yield Say(line_up, speech="deck") if line_up else scenes.read_deck(self.dealt.deck, self.cards)
        possible = (
            map(str.lower, called.most_copies(self.options, len(self.seats))) if line_up else self.dealt.deck
        )
        yield from scenes.explain_roles(self, possible)
        rules = [
            Line(f"setting.{name}.{'on' if on else 'off'}")
            for name, on in asdict(self.config.settings).items()
        ]
        yield Say(sentences(rules), speech="deck", lesson=" ".join(rule.key for rule in rules))
        yield from scenes.set_the_scene(self.options, seats(stage.living))
        if not stage.knows_cards:
            yield from stage.call_the_roll(self, called=stage.calls_roles)

    def standing(self) -> dict[str, object]:
        return {"alive": seats(self.stage.living)}

    def backstage(self) -> Backstage | None:
        return self.stage.backstage()

    def for_rematch(self) -> object:
        return self.stage.remarks.for_rematch()

    def advise(self, question: Question, rng: random.Random) -> Answer:
        return advice.advise(self.stage, question, rng)

    @classmethod
    def for_options(cls, options: Options) -> type[Game]:
        return MafiaWithRealCards if options.get(REAL_CARDS) else cls

    @classmethod
    def review(cls, deck: Deck, players: int, options: Options) -> list[Line]:
        config = config_for(options)
        # Far fewer tries than the deal itself has, so that what passes here can be dealt.
        lineup.deal(config, players, random.Random(0), tries=50)
        warnings = lineup.warnings(config, players) if OWN_FILE in options else []
        return warnings + called.warnings(options, called.most_copies(options, players))

    @classmethod
    def line_up(cls, players: int, options: Options) -> Line | None:
        """What anyone could work out from the config. It never looks at the deal."""
        counts = Counter(lineup.line_up(config_for(options), players, rng=None))
        cards = [Line(f"{tag.lower()}.counted", count=counts[tag]) for tag in TAGS if counts[tag]]
        return Line("deal.deck", cards=cards)

    @classmethod
    def role_card(cls, role: str, options: Options) -> Line:
        config = config_for(options)
        own = next((each for each in config.roles.values() if each.key == role), None)
        return own.card(config.settings) if own else super().role_card(role, options)

    @classmethod
    def goal(cls, deck: Deck, options: Options) -> Line:
        return Line(
            "answer.goal.parity" if config_for(options).settings.parity_win else "answer.goal.to_the_end"
        )

    @classmethod
    def deal(cls, deck: Deck, players: int, options: Options, rng: random.Random) -> Deal:
        return Deal([role.key for role in lineup.deal(config_for(options), players, rng)])

    @classmethod
    def read_own_file(cls, filename: str, text: str) -> object:
        return decode(filename, text)


class MafiaWithRealCards(Mafia):
    """A tag cannot be dealt by hand, so the host enters a deck. The config still gives the settings."""

    cards = dict.fromkeys(
        (name.lower() for name in sorted(ROLES, key=lambda name: ROLES[name].side)), Mafia.players[-1]
    )
    house_rules = tuple(replace(rule, picks_deck=rule is PRESET) for rule in Mafia.house_rules)

    @classmethod
    def suggest_deck(cls, players: int, options: Options) -> Deck:
        return Counter(map(str.lower, lineup.line_up(config_for(options), players, random.Random(0))))

    @classmethod
    def review(cls, deck: Deck, players: int, options: Options) -> list[Line]:
        config = config_for(options)
        roles = [role for role in config.roles.values() for _ in range(deck.get(role.key, 0))]
        if side := winner(roles, config.settings):
            raise Refusal(Line(f"refuse.won_already.{side}"))
        return called.warnings(options, Counter(role.name for role in roles))

    @classmethod
    def line_up(cls, players: int, options: Options) -> None:
        return None

    @classmethod
    def deal(cls, deck: Deck, players: int, options: Options, rng: random.Random) -> Deal:
        return Deal(list(Counter(deck).elements()))
