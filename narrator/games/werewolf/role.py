"""What a role can declare. The phases call these hooks, and name no role."""

import inspect
import random
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from enum import Enum, IntEnum, auto
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, TypeAlias

from narrator.game import Deck, Option
from narrator.games.werewolf.player import VOTE, Cause, Death, Player, Side, seats
from narrator.questions import Answer, Pick, Question
from narrator.script import Outcome, Script
from narrator.words import Line, Seat, Text, Words

if TYPE_CHECKING:
    from narrator.games.werewolf.village import Village

Reaction: TypeAlias = Script[None] | None
"""A hook may be a plain method, or a generator if it has something to say, ask or draw."""


class Hour(IntEnum):
    """The night, in rulebook order."""

    DISGUISES = auto()
    LOVE = auto()
    MISCHIEF = auto()
    VISIONS = auto()
    MEETINGS = auto()
    SCHEMES = auto()
    HUNT = auto()
    FEAST = auto()
    POTIONS = auto()
    MUSIC = auto()


class Nights(Enum):
    EVERY = auto()
    FIRST = auto()
    ODD = auto()

    def include(self, night: int) -> bool:
        return {Nights.EVERY: True, Nights.FIRST: night == 1, Nights.ODD: night % 2 == 1}[self]


class News(Enum):
    """Who has something to read once the role has acted."""

    NOBODY = auto()
    ACTOR = auto()
    EVERYONE = auto()
    """Nobody can tap a shoulder, so all look at their phones and find a like-looking note."""


class Role:
    """One instance stands for all copies of a card in a game, dealt or not.

    Its lines are in the TOML file beside its module, under `[NAME]`.
    """

    name: ClassVar[str]
    side: ClassVar[Side] = Side.VILLAGE
    wins_alone: ClassVar[bool] = False
    precedence: ClassVar[int] = 0
    """Where two roles would win at the same moment, the lower does."""
    may_start_as_wolf: ClassVar[bool] = False
    """It is a village card, but can join the pack before the first hunt."""
    appears_as: ClassVar[str | None] = None
    """What the seer takes it for, if she is deceived: a `villager` or a `werewolf`."""
    has_power: ClassVar[bool] = True
    """If not, its card is silent when the village loses its powers."""
    most: ClassVar[int] = 1
    """Copies in a deck."""
    weight: ClassVar[int] = 0
    """How much the card helps the village (above zero) or the wolves. A fair deck sums to about zero."""
    suits: ClassVar[int] = 4
    """The smallest table that it is good for."""
    undealt: ClassVar[int] = 0
    """Cards that it adds to the deck, to stay face down."""
    house_rules: ClassVar[tuple[Option, ...]] = ()

    hour: ClassVar[Hour | None] = None
    after: ClassVar[str | None] = None
    """The role that wakes just before it in the same hour, where that matters."""
    nights: ClassVar[Nights] = Nights.EVERY
    news: ClassVar[News] = News.NOBODY
    needs: ClassVar[tuple[Hour, ...]] = (Hour.DISGUISES,)
    """The hours whose choices shape its question. A quick night asks it in a later beat than those."""

    def __init__(self, village: "Village") -> None:
        self.village = village
        self.begin()

    def begin(self) -> None:
        """Set up whatever the role keeps track of during a game."""

    @classmethod
    def line_file(cls) -> Path:
        return Path(inspect.getfile(cls)).with_suffix(".toml")

    @classmethod
    def own_lines(cls) -> dict[str, str | Line]:
        """Those that are not in its file. See `Words.add`."""
        return {}

    @classmethod
    @lru_cache(256)
    def own_words(cls) -> Words:
        return Words(cls.line_file()).add(cls.own_lines())

    @classmethod
    def has_own_way_to_win(cls) -> bool:
        return cls.wins is not Role.wins

    @classmethod
    def review(cls, deck: Deck, players: int) -> list[Line]:
        """Warnings about a deck that holds this card. Raises `Refusal` if it cannot work."""
        return []

    def card_note(self, player: Player) -> Line:
        """What its player has left, from what they may know. Their card always shows the latest."""
        return Line("card.nothing_to_count")

    def mark(self, player: Player) -> Line | None:
        """What this role secretly makes true of any living player, in a few words for those who see all."""
        return None

    # The night

    def is_called(self) -> bool:
        """Everyone hears the call, so this may rest on public facts only."""
        village = self.village
        may_be_new = self.nights is Nights.FIRST and village.may_be_newly_held(self)
        return (self.nights.include(village.night) or may_be_new) and village.may_be_alive(self)

    def is_known_to_act(self) -> bool:
        """If so the night waits for its tap. If not, its step has a fixed length."""
        in_doubt = any(role.may_have_disarmed(self) for role in self.village.roles.values())
        return self.village.is_surely_alive(self) and not in_doubt

    def may_have_disarmed(self, role: "Role") -> bool:
        """Whether, for all that the table knows, this role has secretly ended that one's power."""
        return False

    def wakers(self) -> list[Player]:
        return [player for player in self.village.living if player.role is self]

    def can_act(self, player: Player) -> bool:
        return not player.powerless

    def question(self, player: Player) -> Question | None:
        """Tonight's choice, or `None` if there is nothing to choose."""
        return None

    def act(self, player: Player, answer: Answer) -> Reaction:
        return None

    def advise(self, player: Player, question: Question, rng: random.Random) -> Answer | None:
        """A bot's answer to this role's question. `None` leaves it to chance."""
        return None

    # Events. Every role in the deck hears each one, whether or not its holder lives.

    def on_deal(self) -> Reaction:
        """The cards have been read."""
        return None

    def before_first_night(self) -> Reaction:
        return None

    def at_nightfall(self) -> Reaction:
        return None

    def shields(self, victim: Player, cause: Cause) -> bool:
        return False

    def before_reveal(self, deaths: Sequence[Death]) -> Reaction:
        """These have died together, and nothing has come of it yet."""
        return None

    def card_taken(self, heir: Player) -> Reaction:
        """The player has just taken a dead player's card, whose role starts afresh."""
        return None

    def after_reveal(self) -> Reaction:
        return None

    def died(self, death: Death) -> Reaction:
        return None

    def at_dawn(self) -> Reaction:
        """The night's dead have been found."""
        return None

    def bars(self, voter: Player) -> bool:
        """Whether the player has no vote today. Everyone is shown this."""
        return False

    def extra_votes(self) -> Counter[Seat]:
        """Added to the day's first vote."""
        return Counter()

    def settles_tie(self) -> bool:
        """Whether it has dealt with a tied vote, so that neither sheriff nor run-off is needed."""
        return False

    def after_vote(self) -> Reaction:
        """The day's first vote, and all that followed from it, is over."""
        return None

    def at_dusk(self) -> Reaction:
        return None

    def wins(self) -> Outcome | None:
        return None

    def keeps_wolves_from_winning(self) -> bool:
        return False

    def shares_victory(self, player: Player) -> bool:
        """Whether the player may be among their side's winners."""
        return True

    # Events for the role of the player concerned

    def wins_with(self, player: Player) -> Collection[Side]:
        """The sides whose victory would be theirs."""
        return [] if self.wins_alone else [player.side]

    def goal(self) -> Line | None:
        """How its card says that it wins, if not with a side."""
        return Line("goal.alone") if self.wins_alone else None

    def survives(self, victim: Player, cause: Cause) -> bool:
        """Asked once nothing has shielded them."""
        return False

    def voted_out(self, player: Player) -> Reaction:
        self.village.kill(player, VOTE)
        return None

    def strikes_back(self, death: Death) -> Reaction:
        """Before victory is checked."""
        return None

    def names_heir(self, sheriff: Player) -> bool:
        return True

    def last_wish(self, death: Death) -> Reaction:
        """After victory is checked, and the badge has passed."""
        return None

    # Conveniences

    def is_held_by(self, player: Player) -> bool:
        """Whether the player has this card and its power."""
        return player.role is self and not player.powerless

    def holders(self) -> list[Player]:
        return [player for player in self.village.living if self.is_held_by(player)]

    def line(self, key: str, /, **gaps: Text) -> Line:
        return Line(f"{self.name}.{key}", **gaps)

    def choose(
        self, player: Player, among: Iterable[Player], least: int = 1, most: int = 1
    ) -> Question | None:
        """The usual question: pick players, under the role's `ask` line."""
        if not (choices := seats(among)):
            return None
        pick = Pick(choices, min(least, len(choices)), most)
        return Question(self.name, player.seat, self.line("ask"), [pick])

    def chosen(self, answer: Answer, name: str = "targets") -> list[Player]:
        return [self.village.players[seat] for seat in answer.seats(name)]
