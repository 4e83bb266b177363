"""What may be a name, and when two names are the same."""

import unicodedata

from narrator.refusal import Refusal

LONGEST_NAME = 20
JOINERS = "\u200c\u200d"
"""Invisible, but part of Persian spelling and of many emoji."""
BLANKS = "\u115f\u1160\u2800\u3164\uffa0"
"""Letters and symbols that draw nothing."""


def tidy(name: str, longest: int = LONGEST_NAME) -> str:
    """The name with its spacing and accents in one form. It may be empty."""
    name = unicodedata.normalize("NFC", name.strip())
    if any(unicodedata.category(letter) in ("Cc", "Cf", "Cs") and letter not in JOINERS for letter in name):
        raise Refusal("A name cannot hold control characters or line breaks.")
    if len(name := " ".join(name.split())) > longest:
        raise Refusal(f"That name is too long: {longest} characters at most.")
    return name


def likeness(name: str) -> str:
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(letter for letter in folded if not letter.isspace() and letter not in JOINERS + BLANKS)


def is_blank(name: str) -> bool:
    return all(unicodedata.category(letter).startswith("M") for letter in likeness(name))
