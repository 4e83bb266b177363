"""The one error that people are meant to read."""

import difflib
from collections.abc import Iterable
from typing import ClassVar

from narrator.words import Line, Text, catalogue


class Refusal(Exception):
    """Something cannot be done. The message says why, in plain words and from public facts only."""

    kind: ClassVar[str | None] = None
    """For a page that does more than show it."""

    @property
    def why(self) -> Text:
        """The line that it was raised with, or else its text."""
        return self.args[0] if self.args and isinstance(self.args[0], Line) else super().__str__()

    def __str__(self) -> str:
        return catalogue().render(self.why)


class NotAllowed(Refusal):
    """It could be done, but not by whoever asked."""


class WrongCode(NotAllowed):
    """Someone tried to join without the table's code."""

    kind = "wrong_code"


class NameTaken(Refusal):
    kind = "name_taken"


class Waiting(Refusal):
    """It may be granted soon, so ask again."""

    kind = "waiting"


class UnknownToken(Refusal):
    """The token is neither a seat's nor the host key."""


def unknown(kind: Text, word: object, known: Iterable[str]) -> Refusal:
    """A refusal that points to the nearest valid word."""
    choices = {each.casefold(): each for each in known}
    word = str(word)[:60]
    why = Line("unknown.word", kind=kind, word=word)
    if nearest := difflib.get_close_matches(word.casefold(), choices, n=1):
        return Refusal(Line("unknown.near", refusal=why, nearest=choices[nearest[0]]))
    return Refusal(
        Line("unknown.choices", refusal=why, choices=", ".join(choices.values())) if choices else why
    )
