"""Whoever keeps the secrets. The rules never read a role: they ask a dealer how things came out."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from narrator.games.resistance.campaign import Vote
from narrator.games.resistance.roles import Role
from narrator.script import Ask, Script
from narrator.words import Seat


@dataclass(frozen=True)
class Truth:
    """What is turned face up once the game is over."""

    roles: Sequence[Role]
    saboteurs: Sequence[Sequence[Seat]]
    """Who failed each mission."""


class Dealer(ABC):
    """Each answer is a script, since a dealer may have to ask the players for it."""

    @abstractmethod
    def deal(self) -> Script[None]:
        """Give everyone a card."""

    def acquaint(self) -> Script[None]:
        """Let players find whom their role may know, if their cards did not say."""
        yield from ()

    @abstractmethod
    def choose(self, choice: Ask, needs: Collection[Seat]) -> Script[list[Seat]]:
        """Collect one player's public choice of players, unless someone whom it `needs` leaves.

        It is empty if the host has gone on without it.
        """

    @abstractmethod
    def vote(self, ballots: Ask) -> Script[Vote]:
        """Collect these ballots on the campaign's team, and open them together."""

    @abstractmethod
    def count_fails(self, cards: Ask) -> Script[int]:
        """Collect these mission cards. A loyal player's is a success, whichever was tapped."""

    @abstractmethod
    def show_side(self, target: Seat, to: Seat) -> Script[None]: ...

    @abstractmethod
    def find_assassin(self) -> Script[Seat | None]:
        """Who has the shot at Merlin, if any spy is still at the table."""

    def is_merlin(self, target: Seat) -> Script[bool]:
        return (yield from self.unmask()).roles[target] is Role.MERLIN

    @abstractmethod
    def unmask(self) -> Script[Truth]: ...
