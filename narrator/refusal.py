"""The one error that people are meant to read."""

import difflib
from collections.abc import Iterable


class Refusal(Exception):
    """Something cannot be done. The message says why, in plain words and from public facts only."""


class NotAllowed(Refusal):
    """It could be done, but not by whoever asked."""


class WrongCode(NotAllowed):
    """Someone tried to join without the table's code."""


class UnknownToken(Refusal):
    """The token is neither a seat's nor the host key."""


def unknown(kind: str, word: object, known: Iterable[str]) -> Refusal:
    """A refusal that points to the nearest valid word."""
    choices = {each.casefold(): each for each in known}
    why = f'There is no {kind} "{str(word)[:60]}".'
    if nearest := difflib.get_close_matches(str(word).casefold(), choices, n=1):
        return Refusal(f'{why} Did you mean "{choices[nearest[0]]}"?')
    return Refusal(f"{why} Choose from: {', '.join(choices.values())}." if choices else why)
