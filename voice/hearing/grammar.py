"""Everything that may be said at one moment, as a graph of words.

The parser walks it along a text. A recogniser asks it which words may come next.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from random import Random

from voice.heard import Count, Heard, Player, Tally, Unsure
from voice.hearing.words import Words, spell_out, words

# What a stretch of words stands for: the players that a name could mean, a count, or a whole answer.
Value = tuple[Player, ...] | int | Heard
Choices = Mapping[Words, Value | None]


@dataclass(eq=False)
class Place:
    """A point between two words of a phrase."""

    onward: defaultdict[str, list[tuple["Place", Value | None]]] = field(
        default_factory=lambda: defaultdict(list)
    )
    may_end: bool = False
    midway: bool = False  # through a name or a number of several words

    def link(self, choices: Choices, end: "Place") -> "Place":
        """Lets any one of the choices lead from here to `end`."""
        for said, value in choices.items():
            *leading, last = words(" ".join(said))
            place = self
            for word in leading:
                place.onward[word].append((following := Place(midway=True), None))
                place = following
            place.onward[last].append((end, value))
        return end


Walk = set[tuple[Place, tuple[Value, ...]]]


@dataclass(eq=False)
class Grammar:
    start: Place
    wake: Words
    numbers: tuple[Words, ...]
    fillers: frozenset[str]
    misspellings: Mapping[str, str]
    written: Mapping[str, set[str]]  # how else a word is written: "that's", "José", "3"
    names: frozenset[str]  # the words of the players' names
    hint: str  # what the talk is about, for a recogniser that can be told

    def spell_out(self, text: str) -> Words:
        return spell_out(text, self.numbers)

    def meaning(self, said: Words, by_ear: bool = False) -> list[Heard]:
        """What a whole utterance means; nothing, unless all of it is one legal phrase."""
        walk = self._walk(said, by_ear)
        meanings = [_assemble(values) for place, values in walk if place.may_end]
        if not meanings:
            return []
        # "Tavi two" is no count if it may be only the name of Tavi 2.
        only_named = any(_lacks_count(values) for place, values in walk if not place.midway)
        return [Unsure()] if only_named or any(each != meanings[0] for each in meanings) else meanings[0]

    def following(self, said: Words) -> frozenset[str]:
        """The words that may come next, by ear."""
        walk = self._walk(said, by_ear=True)
        legal = {word for place, _ in walk for word in place.onward}
        legal |= {wrong for wrong, right in self.misspellings.items() if right in legal}
        return self.fillers | legal if walk else frozenset()

    def is_opening(self, said: Words) -> bool:
        """Whether this is a phrase with its end still to come: "Narrator", or "Ben three, Cy"."""
        places = {place for place, _ in self._walk(said, by_ear=True)} - {self.start}
        return bool(places) and not any(place.may_end for place in places)

    def example(self, rng: Random) -> Words:
        """A legal phrase, with no word favoured over another that could take its place."""
        said, place = [], self.start
        while place.onward and not (place.may_end and rng.random() < 0.6):
            said.append(word := rng.choice(list(place.onward)))
            place, _ = rng.choice(place.onward[word])
        return tuple(said)

    def _walk(self, said: Iterable[str], by_ear: bool) -> Walk:
        walk: Walk = {(self.start, ())}
        for word in said:
            meant = {word, self.misspellings.get(word, word)} if by_ear else {word}
            stepped = {
                (following, values if value is None else (*values, value))
                for place, values in walk
                for spelling in meant
                for following, value in place.onward.get(spelling, ())
            }
            walk = stepped | walk if word in self.fillers else stepped
            if not walk:
                break
        return walk


def _lacks_count(values: tuple[Value, ...]) -> bool:
    return sum(isinstance(value, tuple) - isinstance(value, int) for value in values) > 0


def _assemble(values: tuple[Value, ...]) -> list[Heard]:
    names = [value for value in values if isinstance(value, tuple)]
    counts = [value for value in values if isinstance(value, int)]
    answers = [value for value in values if not isinstance(value, tuple | int)]
    if rivals := next((players for players in names if len(players) > 1), None):
        return [Unsure(rivals)]
    if names:
        return [Tally({player: count for (player,), count in zip(names, counts, strict=True)}), *answers]
    return [*map(Count, counts), *answers]
