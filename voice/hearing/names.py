"""Players' names as they are said aloud, and the ones that will be hard to hear."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import regex
from anyascii import anyascii

from narrator.words import Line
from voice.heard import Player
from voice.hearing.words import APOSTROPHES, Words, spell_out, words
from voice.latin import latin

SameSound = tuple[tuple[re.Pattern[str], str], ...]

# Spellings of one sound, applied in order after a language's own. Vowels are kept: Jan is not Jon.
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
    """A name without its ornaments: xX_Wolf_Xx is Wolf, and DarkLord is Dark Lord."""
    name = regex.sub(r"\p{Default_Ignorable_Code_Point}|\bxX", "", APOSTROPHES.sub("'", name))
    letters = regex.sub(r"[^\p{Alphabetic}\p{M}\p{N}']", " ", name)
    parts = re.sub(r"(?<=[a-z])(?<!Mc)(?<!Mac)(?=[A-Z][a-z])", " ", letters).split()
    return " ".join(part for part in parts if not re.fullmatch("x{2,}", part, re.IGNORECASE))


def romanised(name: str) -> str:
    """A name in the letters that every recogniser can write."""
    return plain(latin(plain(name)))


def unnumbered(name: str) -> str:
    return regex.sub(r"\p{N}", " ", name)


@lru_cache(maxsize=1024)
def sound(said: Words, same_sound: SameSound = ()) -> str:
    """A spelling that names share when nobody could tell them apart by ear: Jon and John."""
    spelling = anyascii("".join(said)).lower()
    for pattern, replacement in (*same_sound, *_SAME_SOUND):
        spelling = pattern.sub(replacement, spelling)
    return spelling


@dataclass(frozen=True)
class Vocabulary:
    """The words of the phrases, among which a name must be told."""

    reserved: frozenset[str]
    numbers: tuple[Words, ...]
    seats: list[str]  # the ways to call one: "player {count}"
    same_sound: SameSound = ()

    def spellings(self, name: str) -> list[Words]:
        """The ways to write a whole name; none where it would be taken for a number or a command."""
        found = dict.fromkeys(spell_out(each, self.numbers) for each in (plain(name), romanised(name), name))
        return [] if any(said and self._reserves(said) for said in found) else list(filter(None, found))

    def callers(self, players: Sequence[Player]) -> dict[Words, tuple[Player, ...]]:
        """Each way to call someone, by seat, name or alias, and everyone it could mean."""
        names = [(name, player) for player in players for name in (player.name, player.alias) if name]
        seats = [(seat.format(count=player.number), player) for player in players for seat in self.seats]
        ways = [(spell_out(seat, self.numbers), player) for seat, player in seats]
        ways += [(said, player) for name, player in names for said in self.spellings(name)]
        # "Anna" will do for Anna Smith or Anna99, unless someone is called just Anna.
        taken = {self.sound(said) for said, _ in ways}
        ways += [
            (said, player)
            for name, player in names
            for said in self._short(name)
            if self.sound(said) not in taken
        ]
        meant = defaultdict(list)
        for said, player in ways:
            meant[self.sound(said)].append(player)
        return {said: tuple(dict.fromkeys(meant[self.sound(said)])) for said, _ in ways}

    def sound(self, said: Words) -> str:
        return sound(said, self.same_sound)

    def bare_sound(self, name: str) -> str:
        return self.sound(words(romanised(unnumbered(name))))

    def _short(self, name: str) -> Iterable[Words]:
        for said in self.spellings(unnumbered(name)):
            yield said
            if len(said[0]) > 2 and not self._reserves(said[:1]):
                yield said[:1]

    def _reserves(self, said: Words) -> bool:
        """Player 1 is not: that name must be listened for, or its counts would go to the first seat."""
        like_a_seat = len(said) > 1 and any(word in seat.split() for seat in self.seats for word in said)
        return self.reserved.issuperset(said) and not like_a_seat


def name_warnings(
    players: Sequence[Player], vocabulary: Vocabulary, knows: Callable[[str], bool] | None = None
) -> dict[int, Line]:
    """One sentence for each seat whose name (or alias, where it has one) will be hard to hear."""
    called = {player: player.alias or player.name for player in players}

    def trouble(player: Player) -> Line | None:
        name = called[player]
        spellings, own = vocabulary.spellings(name), vocabulary.bare_sound(name)
        if not words(romanised(name)):
            return Line("voice.hard_name.no_letters", name=name)
        if not spellings or any((word,) in vocabulary.numbers for said in spellings for word in said):
            return Line("voice.hard_name.reserved", name=name)
        if knows and not knows(unnumbered(name)):
            return Line("voice.hard_name.unknown", name=name)
        for other in players:
            if other != player and _alike(own, vocabulary.bare_sound(called[other])):
                return Line("voice.hard_name.alike", name=name, other=called[other])
            if other != player and other.alias and own == vocabulary.bare_sound(other.name):
                return Line(
                    "voice.hard_name.alike", name=name, other=other.name
                )  # who may still be called by name
        return None

    return {
        player.number: Line("voice.hard_name.warning", problem=problem, seat=player.number)
        for player in players
        if (problem := trouble(player))
    }


def _alike(one: str, other: str) -> bool:
    """Whether two sounds differ by at most one letter: Anna and Hannah, Tim and Tom."""
    return bool(one and other and regex.fullmatch(f"(?:{regex.escape(one)}){{e<=1}}", other))
