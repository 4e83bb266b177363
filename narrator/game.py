"""What a game must offer to be played at the table."""

import random
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, ClassVar, Literal, TypeAlias

from narrator.backstage import Backstage
from narrator.forms import Form
from narrator.questions import Answer, Question, same
from narrator.refusal import Refusal, unknown
from narrator.script import Outcome, Script
from narrator.words import Line, Seat, Words

Deck: TypeAlias = Mapping[str, int]
Options: TypeAlias = Mapping[str, Any]
Value: TypeAlias = str | int | bool
Feature: TypeAlias = Literal["bots", "shared_phones", "undo", "hand_over", "records"]
Scenery: TypeAlias = Literal["village", "city", "citadel", "harbour"]

OWN_FILE = "own_file"
"""The option that holds what `Game.read_own_file` returned."""
REMATCH = "rematch"
"""The option that holds what `Game.for_rematch` returned, the last time that this game was played tonight."""
SEATS = "seats"
"""In a rematch's table of data, the key of a list of seats. They follow their players to the next game."""
REAL_CARDS = "real_cards"
"""The option that says the table deals by hand. The game's deal then only stands in for the real one."""
LONGEST_FILE = 1_000_000
"""Characters in a config, pack or set-up."""


@dataclass(frozen=True)
class Option:
    """A house rule. Its label and those of its values are under `[options.NAME]` in the game's lines."""

    name: str
    values: Sequence[Value]
    """The first is the default, unless `by_size` gives one."""
    by_size: Callable[[int], Value] | None = None
    in_records: Value | None = None
    """What a record that omits the option means, where that is not the live default."""
    card: str | None = None
    """It is shown only while this role is in the deck."""
    picks_deck: bool = False
    """Changing it puts the suggested deck back."""
    for_shared_phones: Value | None = None
    """The only value that works when a phone must be passed around, or there is no voice."""
    for_a_narrator: Value | None = None
    """The only value that a human narrator can run."""
    without_phones: Value | None = None
    """The default at a table where somebody has no phone."""

    def default(self, players: int) -> Value:
        return self.by_size(players) if self.by_size else self.values[0]

    def implied(self, players: int) -> Value:
        return self.default(players) if self.in_records is None else self.in_records

    def check(self, value: object) -> Value:
        for allowed in self.values:
            if same(allowed, value):
                return allowed
        kind = Line("refuse.setting", option=self.name)
        raise unknown(kind, value, (str(each).lower() for each in self.values))


VOTING = Option("voting", ("auto", "voice", "phone"))
"""For any game whose votes have a `Tally`. The table reads it; the rules need not."""
WORDING = Option("wording", ("plain", "gentle"))
"""For any game with lines under `[gentle]`, which then replace those of the same key."""
STYLE = Option("style", ("story", "brief"), in_records="brief")
"""For any game with lines under `[plot]`. A brief narrator leaves them out, and makes no remarks."""


def tells_story(options: Options) -> bool:
    return options.get(STYLE.name) == "story"


def is_gentle(options: Options) -> bool:
    return options.get(WORDING.name) == "gentle"


@dataclass(frozen=True)
class Deal:
    """A role for each seat (empty where roles are drawn during play), and the undealt cards."""

    roles: Sequence[str]
    spare: Sequence[str] = ()
    host: Seat = Seat(0)  # noqa: RUF009
    props: Sequence[str] = ()
    """Cards that lie face up, and are no part of the deck."""
    groups: Sequence[str] = ()
    """Each seat's public group, in a game that has them."""

    @property
    def deck(self) -> Deck:
        return Counter(role for role in (*self.roles, *self.spare) if role)


@dataclass(frozen=True)
class Balance:
    lean: float
    """From -1, all for the hidden few, to 1, all for the many."""
    label: Line


class Game(ABC):
    """The class is the box: its cards, options and lines. An instance is one game, from deal to winner."""

    name: ClassVar[str]
    players: ClassVar[range]
    line_files: ClassVar[Sequence[Path]]
    house_rules: ClassVar[Sequence[Option]] = ()
    cards: ClassVar[Mapping[str, int]] = {}
    """The roles that the host may put in the deck, and how many of each at most."""
    plain_card: ClassVar[str | None] = None
    """The role that fills a deck when somebody joins."""
    takes_own_file: ClassVar[bool] = False
    scenery: ClassVar[Scenery] = "village"
    """Where it is set, for the skyline on the screens and the sound of the cues."""
    ways: ClassVar[Sequence[str]] = ("middle",)
    """How it can be played, besides with a phone each."""

    def __init__(self, deal: Deal, options: Options) -> None:
        """Raises `Refusal` for a deal that cannot be played at all."""
        self.options = options
        self.dealt = deal
        """With real cards, the game replaces it once it knows who holds what."""
        self.relayed: list[str] | None = None
        """What phones have sent each other, in a game that they deal themselves. It is public."""
        self.seats = [Seat(number) for number in range(len(deal.roles))]

    @abstractmethod
    def play(self) -> Script[Outcome]: ...

    @abstractmethod
    def standing(self) -> dict[str, object]:
        """How things stand, for `narrator replay`. Seats in it are printed as names."""

    def advise(self, question: Question, rng: random.Random) -> Answer | None:
        """A bot's answer, from what its seat knows. `None` leaves it to chance."""
        return None

    def backstage(self) -> Backstage | None:
        """Asked for as each ask opens, so it is never ahead of what has been said."""
        return None

    def survives_leaving(self, seat: Seat) -> bool:
        """False where everyone can tell that the game would end without this player."""
        return True

    def for_rematch(self) -> object:
        """What the evening's next game of this kind should know, as JSON-ready data."""
        return None

    @classmethod
    def for_options(cls, options: Options) -> "type[Game]":
        """The box to play from, where the chosen options change its cards or lines. See `Setup`."""
        return cls

    @classmethod
    def needs_voice(cls, options: Options) -> bool:
        """Whether captions will not do, because eyes must be closed."""
        return False

    @classmethod
    def suggest_deck(cls, players: int, options: Options) -> Deck:
        return {}

    @classmethod
    def shelves(cls) -> Mapping[str, Sequence[str]]:
        """For a large box: all of `cards` in groups, whose titles are the lines under `[shelf]`."""
        return {}

    @classmethod
    def rules_for(cls, deck: Deck) -> list[Option]:
        """The house rules that matter with this deck."""
        return [rule for rule in cls.house_rules if rule.card is None or rule.card in deck]

    @classmethod
    def deck_size(cls, deck: Deck, players: int) -> int:
        return players if cls.cards else 0

    @classmethod
    def review(cls, deck: Deck, players: int, options: Options) -> list[Line]:
        """Warnings about a set-up of the right size. Raises `Refusal` for one that is broken."""
        return []

    @classmethod
    def forbids(cls, options: Options, feature: Feature) -> str | None:
        """Why the table cannot offer this with these options, if it cannot."""
        return None

    @classmethod
    def line_up(cls, players: int, options: Options) -> Line | None:
        """For a game with no deck to show: what everyone may know of the roles in play."""
        return None

    @classmethod
    def role_titles(cls) -> dict[str, str]:
        """The roles that the table may ask about: each section of the lines with a `name` and a `card`."""
        lines = cls.words().lines
        sections = [key.removesuffix(".card") for key in lines if key.endswith(".card")]
        return {
            role: cls.words().render(Line(f"{role}.name")) for role in sections if f"{role}.name" in lines
        }

    @classmethod
    def role_card(cls, role: str, options: Options) -> Line:
        """What is read out to whoever asks about one of `role_titles`."""
        return Line(f"{role}.card")

    @classmethod
    def goal(cls, deck: Deck, options: Options) -> Line:
        """How each side wins, in a sentence or two. The deck holds only what is among `cards`."""
        return next(iter(cls.words().paragraphs("rules")), Line("blurb"))

    @classmethod
    def balance(cls, deck: Deck, players: int) -> Balance | None:
        return None

    @classmethod
    def deal(cls, deck: Deck, players: int, options: Options, rng: random.Random) -> Deal:
        cards = sorted(Counter(deck).elements()) or [""] * players
        rng.shuffle(cards)
        return Deal(cards[:players], cards[players:])

    @classmethod
    def is_playable(cls, deal: Deal) -> bool:
        """False for a way in which a good deck can fall, and must be dealt again."""
        return True

    @classmethod
    def read_own_file(cls, filename: str, text: str) -> object:
        """The host's own config or pack, checked, as JSON-ready data."""
        raise Refusal(Line("refuse.no_file", game=cls.title()))

    @classmethod
    def own_form(cls, options: Options) -> Form | None:
        """For a game whose own file can also be made in the lobby."""
        return None

    @classmethod
    @lru_cache(64)  # a host's own roles make a new box at each change
    def words(cls, *, gentle: bool = False) -> Words:
        return Words(*cls.line_files, gentle=gentle).add(cls.own_lines())

    @classmethod
    def own_lines(cls) -> dict[str, str | Line]:
        """Lines that are in no file, such as those of a host's own role. See `Words.add`."""
        return {}

    @classmethod
    def title(cls) -> str:
        return cls.words().render(Line("title"))
