"""Every listed phrase that may be said at one moment, as a graph of words.

The parser walks it along a text. A recogniser asks it which words may come next.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from random import Random

from voice.heard import Heard, Unsure
from voice.hearing.counting import Named, Value, Values, assemble, lacks_count
from voice.hearing.words import Template, Words, spell_out, words

Choices = Mapping[Words, Value | None]
Step = tuple["Place", Values]  # where it leads, and what it adds to the meaning


@dataclass(eq=False)
class Place:
    """A point between two words of a phrase."""

    onward: defaultdict[str, list[Step]] = field(default_factory=lambda: defaultdict(list))
    silent: list[Step] = field(default_factory=list)  # steps that take no word
    may_end: bool = False
    midway: bool = False  # through a name or a number of several words

    def allow(self, template: Template, slots: Mapping[str, Choices]) -> "Place":
        """Lets a template be said from here. Gives the place where it ends."""
        end = Place()
        for way in template:
            place = self
            for part in way:
                if isinstance(part, str):
                    place = place._allow_one(slots.get(part, {words(part): None}))
                else:
                    place = place.allow(part, slots)
            place.lead(end)
        return end

    def lead(self, end: "Place", *values: Value) -> "Place":
        """Lets a phrase go on from here at `end`."""
        self.silent.append((end, values))
        return end

    @cached_property
    def reach(self) -> list[Step]:
        """Where one also is, being here. Ask only once the graph is whole."""
        further = ((place, (*own, *rest)) for near, own in self.silent for place, rest in near.reach)
        return list(dict.fromkeys([*([(self, ())] if self.onward or self.may_end else []), *further]))

    def _allow_one(self, choices: Choices) -> "Place":
        end = Place()
        for (*leading, last), value in choices.items():
            place = self
            for word in leading:
                place.onward[word].append((following := Place(midway=True), ()))
                place = following
            place.onward[last].append((end, () if value is None else (value,)))
        return end


@dataclass(eq=False)
class Grammar:
    start: Place
    wake: Words
    numbers: tuple[Words, ...]
    fillers: frozenset[str]
    misspellings: Mapping[str, str]
    written: Mapping[str, set[str]]  # how else a word is written: "that's", "José", "3"
    players: Mapping[Words, Named]  # each way to call someone
    names: frozenset[str]  # the words of the players' names
    after_name: str  # what may be joined to a name, and is passed over: "Ben's got three"
    elided: Callable[[str], str]  # takes from a text what is joined before a name or role: "l'espion"
    hints: tuple[str, ...]  # what the talk is about, for a recogniser that can be told

    def spell_out(self, text: str) -> Words:
        return tuple(map(self._without_ending, spell_out(self.elided(text), self.numbers)))

    def meaning(self, said: Words, by_ear: bool = False) -> list[Heard]:
        """What a whole utterance means; nothing, unless all of it is one legal phrase."""
        walk = self._walk(said, by_ear)
        meanings = [assemble(values) for place, values in walk if place.may_end]
        if not meanings:
            return []
        # "Tavi two" is no count if it may be only the name of Tavi 2.
        only_named = any(lacks_count(values) for place, values in walk if not place.midway)
        return [Unsure()] if only_named or any(each != meanings[0] for each in meanings) else meanings[0]

    def following(self, said: Words) -> frozenset[str]:
        """The words that may come next, by ear."""
        walk = self._walk(said, by_ear=True)
        legal = {word for place, _ in walk for word in place.onward}
        legal |= {wrong for wrong, right in self.misspellings.items() if right in legal}
        return self.fillers | legal if walk else frozenset()

    def is_opening(self, said: Words) -> bool:
        """Whether this is a phrase with its end still to come: "Narrator", or "Ben three, Cy"."""
        places = [place for place, _ in self._walk(said, by_ear=True)]
        return bool(places) and not self.fillers.issuperset(said) and not any(each.may_end for each in places)

    def example(self, rng: Random) -> Words:
        """A legal phrase, with no word favoured over another that could take its place."""
        said: list[str] = []
        here = self.start
        while True:
            places = [place for place, _ in here.reach]
            onward = {word: place for place in rng.sample(places, len(places)) for word in place.onward}
            if not onward or (any(place.may_end for place in places) and rng.random() < 0.6):
                return tuple(said)
            said.append(word := rng.choice(list(onward)))
            here, _ = rng.choice(onward[word].onward[word])

    def _walk(self, said: Iterable[str], by_ear: bool) -> set[Step]:
        walk = set(self.start.reach)
        for word in said:
            meant = {word, self.misspellings.get(word, word)} if by_ear else {word}
            stepped = {
                (reached, (*values, *own, *rest))
                for place, values in walk
                for spelling in meant
                for following, own in place.onward.get(spelling, ())
                for reached, rest in following.reach
            }
            walk = stepped | walk if word in self.fillers else stepped
            if not walk:
                break
        return walk

    def _without_ending(self, word: str) -> str:
        name = word.removesuffix("".join(words(self.after_name)))
        return name if name in self.names and word not in self.written else word
