"""All that is kept between games. It is saved as it changes, so add fields only with a default."""

import secrets

import msgspec

from narrator.engine.setup_file import SavedSetup
from narrator.refusal import unknown
from narrator.table.room import Tuning
from narrator.table.seating.guests import Guests
from narrator.table.seating.way import Way
from narrator.words import Line

CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
"""No vowels, so that a code spells no word."""


def _new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(4))


class Choices(msgspec.Struct):
    """What the host chose for one kind of game."""

    deck: dict[str, int] | None = None
    options: dict[str, object] = {}
    filename: str | None = None
    setup_name: str | None = None
    """The saved set-up that these still are."""


class Evening(msgspec.Struct):
    code: str = msgspec.field(default_factory=_new_code)
    guests: Guests = msgspec.field(default_factory=Guests)
    locked: bool = False
    journal: str | None = None
    """The game on the table."""
    set_aside: str | None = None
    """An unfinished game that needs a newer release or another package. Each start tries it again."""
    rematches: dict[str, object] = {}
    """For each kind of game, what the last one left for the next."""
    takes: dict[str, int] = {}
    """Where each line's variants had got to at the last deal, so that even a new evening starts on others."""

    way: Way = Way()
    middle: str = ""
    """The fingerprint of the phone that lies in the middle. With none, the laptop does."""
    speaks_for_narrator: bool = False
    """Whether the laptop reads the lines aloud even with a human narrator."""
    game: str = ""
    choices: dict[str, Choices] = {}
    setups: list[SavedSetup] = []
    tuning: Tuning = msgspec.field(default_factory=Tuning)

    def next_time(self) -> "Evening":
        """New guests and a new code, with the same settings."""
        return msgspec.structs.replace(
            self, code=_new_code(), guests=Guests(), locked=False, journal=None, rematches={}, middle=""
        )

    def setup_named(self, name: str) -> SavedSetup:
        for saved in self.setups:
            if saved.name == name:
                return saved
        raise unknown(Line("kind.setup"), name, (saved.name for saved in self.setups))
