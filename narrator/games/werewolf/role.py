"""What a role can declare. The phases call these hooks, and name no role."""

import inspect
from collections.abc import Iterable
from enum import Enum, IntEnum, auto
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, TypeAlias

from narrator.game import Option
from narrator.games.werewolf.player import Cause, Death, Player, Side, seats
from narrator.questions import Answer, Manner, Pick, Question
from narrator.script import Outcome, Script
from narrator.words import Line, Text

if TYPE_CHECKING:
    from narrator.games.werewolf.village import Village

Reaction: TypeAlias = Script[None] | None
"""A hook may be a plain method, or a generator if it has something to say, ask or draw."""


class Hour(IntEnum):
    """The night, in rulebook order."""

    DISGUISES = auto()
    LOVE = auto()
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
    most: ClassVar[int] = 1
    """Copies in a deck."""
    undealt: ClassVar[int] = 0
    """Cards that it adds to the deck, to stay face down."""
    house_rules: ClassVar[tuple[Option, ...]] = ()

    hour: ClassVar[Hour | None] = None
    after: ClassVar[str | None] = None
    """The role that wakes just before it in the same hour, where that matters."""
    nights: ClassVar[Nights] = Nights.EVERY
    news: ClassVar[News] = News.NOBODY

    def __init__(self, village: "Village") -> None:
        self.village = village

    @classmethod
    def line_file(cls) -> Path:
        return Path(inspect.getfile(cls)).with_suffix(".toml")

    # The night

    def is_called(self) -> bool:
        """Everyone hears the call, so this may rest on public facts only."""
        return self.nights.include(self.village.night) and self.village.may_be_alive(self)

    def is_known_to_act(self) -> bool:
        """If so the night waits for its tap. If not, its step has a fixed length."""
        return self.village.is_surely_alive(self)

    def wakers(self) -> list[Player]:
        return [player for player in self.village.living if player.role is self]

    def can_act(self, player: Player) -> bool:
        return not player.powerless

    def question(self, player: Player) -> Question | None:
        """Tonight's choice, or `None` if there is nothing to choose."""
        return None

    def act(self, player: Player, answer: Answer) -> Reaction:
        return None

    # Events. Every role in the deck hears each one, whether or not its holder lives.

    def stops(self, victim: Player, cause: Cause) -> bool:
        """Whether the victim is saved from this."""
        return False

    def died(self, death: Death) -> Reaction:
        return None

    def strikes_back(self, death: Death) -> Reaction:
        """For the dead player's own role, before victory is checked."""
        return None

    def wins(self) -> Outcome | None:
        return None

    def keeps_wolves_from_winning(self) -> bool:
        return False

    def shares_victory(self, player: Player) -> bool:
        """Whether the player may be among their side's winners."""
        return True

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

    def offer(self, player: Player, name: str, **gaps: Text) -> Question:
        """A chance to take or leave, with the role's `take` line on its button."""
        pick = Pick.among(name, {True: self.line("take")}, least=0)
        return Question(name, player.seat, self.line("ask", **gaps), [pick], Manner.OFFER)

    def chosen(self, answer: Answer, name: str = "targets") -> list[Player]:
        return [self.village.players[seat] for seat in answer.seats(name)]
