"""Players' names as they are said aloud, and the ones that will be hard to hear."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING
from unicodedata import category

from anyascii import anyascii

from voice.heard import Player
from voice.hearing.words import Words, words

if TYPE_CHECKING:
    from voice.hearing.phrases import Phrases

# English spellings of one sound, applied in order. Vowels are kept: Jan is not Jon.
_SAME_SOUND = [
    (re.compile(spelling), sound)
    for spelling, sound in [
        (r"ph", "f"),
        (r"ch(?=[rl])|ck|qu?|c(?![eiyh])", "k"),
        (r"c(?=[eiy])|z", "s"),
        (r"x", "ks"),
        (r"(?<=[^cst])h(?![aeiouy])", ""),
        (r"^sean$", "shawn"),
        (r"aw", "au"),
        (r"(?<=..)(ey|ie|ee)$|y", "i"),
        (r"ee|ea", "ii"),
        (r"([^aeiou])\1e$", r"\1"),
        (r"([^aeiou])\1", r"\1"),
        (r"(?<=[aeiou][^aeiou])[aeiou](?=[nl]$)", "e"),
    ]
]


def plain(name: str) -> str:
    """A name without its ornaments: xX_Wolf_Xx is Wolf, and DarkLord99 is Dark Lord."""
    letters = "".join(each if each in "'\u2019" or category(each)[0] in "LM" else " " for each in name)
    parts = re.sub(r"(?<=[a-z])(?<!Mc)(?<!Mac)(?=[A-Z][a-z])", " ", re.sub(r"\bxX", "", letters)).split()
    return " ".join(part for part in parts if not re.fullmatch("x{2,}", part, re.IGNORECASE))


def romanised(name: str) -> str:
    """A name as an English recogniser would write it."""
    return plain(anyascii(plain(name)))


@lru_cache(maxsize=1024)
def sound(said: Words) -> str:
    """A spelling that names share when nobody could tell them apart by ear: Jon and John."""
    spelling = anyascii("".join(said)).lower()
    for pattern, replacement in _SAME_SOUND:
        spelling = pattern.sub(replacement, spelling)
    return spelling


def spellings(name: str, phrases: "Phrases") -> list[Words]:
    """The ways to write a whole name; none where it would be taken for a number or a command."""
    as_typed = re.sub(r"\d", " ", name)  # a digit would run into the count
    found = dict.fromkeys(words(spelling) for spelling in (plain(name), romanised(name), as_typed))
    return [] if any(said and phrases.reserves(said) for said in found) else [said for said in found if said]


def callers(players: Sequence[Player], phrases: "Phrases") -> dict[Words, tuple[Player, ...]]:
    """Each way to say a name or alias, and everyone it could mean."""
    whole = [
        (said, player)
        for player in players
        for name in filter(None, (player.name, player.alias))
        for said in spellings(name, phrases)
    ]
    # "Anna" will do for Anna Smith, unless someone is called just Anna.
    taken = {sound(said) for said, _ in whole}
    first = [
        (said[:1], player)
        for said, player in whole
        if len(said[0]) > 2 and sound(said[:1]) not in taken and not phrases.reserves(said[:1])
    ]
    return {
        said: tuple(dict.fromkeys(player for other, player in whole + first if sound(other) == sound(said)))
        for said, _ in whole + first
    }


def name_warnings(
    players: Sequence[Player], phrases: "Phrases", knows: Callable[[str], bool] | None = None
) -> dict[int, str]:
    """One sentence for each seat whose name (or alias, where it has one) will be hard to hear."""
    called = {player: player.alias or player.name for player in players}
    sounds = {player: sound(words(romanised(name))) for player, name in called.items()}

    def trouble(player: Player) -> str | None:
        name = called[player]
        if not sounds[player]:
            return f"{name} cannot be said aloud"
        if not spellings(name, phrases):
            return f"{name} sounds like a number or a command"
        if knows and not knows(name):
            return f"The recogniser does not know the name {name}"
        for other in players:
            if other != player and _alike(sounds[player], sounds[other]):
                return f"{name} sounds like {called[other]}"
            if other != player and other.alias and sounds[player] == sound(words(romanised(other.name))):
                return f"{name} sounds like {other.name}"  # who may still be called by name
        return None

    return {
        player.number: f"{problem}: say “{phrases.seat(player.number)}”, or choose an alias."
        for player in players
        if (problem := trouble(player))
    }


def _alike(one: str, other: str) -> bool:
    """Whether two sounds differ by at most one letter: Anna and Hannah, Tim and Tom."""
    short, long = sorted((one, other), key=len)
    if not short or len(long) - len(short) > 1:
        return False
    same = next((i for i, (a, b) in enumerate(zip(short, long, strict=False)) if a != b), len(short))
    return long[same + 1 :] == short[same + (len(short) == len(long)) :]
