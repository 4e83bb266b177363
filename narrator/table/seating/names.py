"""What may be a name, when two names are the same, and how one is said."""

import unicodedata
from functools import lru_cache

import regex
from anyascii import anyascii
from confusable_homoglyphs.confusables import confusables_data

from narrator.refusal import Refusal
from narrator.words import Line

LONGEST_NAME = 20
JOINERS = "\u200c\u200d"
"""Invisible, but part of Persian spelling and of many emoji."""

_UNSEEN = regex.compile(r"[\s\p{Default_Ignorable_Code_Point}\u2800\ufffc\U0001d159]")
_ORNAMENTS = regex.compile(r"(?!\p{Alphabetic})[\p{So}\p{Emoji_Modifier}\ufe0f_]")


def tidy(name: str, longest: int = LONGEST_NAME) -> str:
    """The name with its spacing and accents in one form. It may be empty."""
    spaced = " ".join(name.split())
    # Normalising takes quadratic time, and shortens a text at most fourfold.
    if len(spaced) > 4 * longest or len(tidied := unicodedata.normalize("NFC", spaced)) > longest:
        raise Refusal(Line("name.too_long", most=longest))
    if any(unicodedata.category(sign) in ("Cc", "Cf", "Cs") and sign not in JOINERS for sign in name.strip()):
        raise Refusal(Line("name.control"))
    return tidied


def is_blank(name: str) -> bool:
    return all(unicodedata.category(sign).startswith("M") for sign in _seen(name))


def are_twins(one: str, other: str) -> bool:
    """Whether two names differ only in case, in what cannot be seen, or in signs that look alike."""
    one, other = _seen(one), _seen(other)
    return one.casefold() == other.casefold() or (len(one) == len(other) and all(map(_alike, one, other)))


@lru_cache(maxsize=256)
def aloud(name: str) -> str:
    """What to call someone: their name without its ornaments, or else what the ornaments are."""
    for words in (" ".join(_ORNAMENTS.sub(" ", name).split()), name):
        if any(map(str.isalnum, anyascii(words))):
            return words
    return unicodedata.name(_seen(name)[:1] or " ", name).lower()


def _seen(name: str) -> str:
    apostrophised = name.replace("\u00b4", "'")  # which would decompose into a space and an accent
    return _UNSEEN.sub("", unicodedata.normalize("NFKD", apostrophised))


def _alike(one: str, other: str) -> bool:
    return one.casefold() == other.casefold() or bool(_looks(one) & _looks(other))


def _looks(sign: str) -> set[str]:
    """A sign, and those that Unicode's list confuses with it. It has right-to-left ones between marks."""
    listed = confusables_data.get(sign) or confusables_data.get(f"\u200e{sign}\u200e", ())
    return {sign, *(_UNSEEN.sub("", twin["c"]) for twin in listed)} - {""}
