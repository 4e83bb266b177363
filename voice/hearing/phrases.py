"""The phrase file, and the grammar and parser that come from it."""

from collections import defaultdict
from collections.abc import Container
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import Self

import msgspec

from narrator.refusal import Refusal
from narrator.words import Line
from voice.heard import Command, Confirm, Done, Expectation, Heard, Kind, Player
from voice.hearing.grammar import Choices, Grammar, Place
from voice.hearing.names import Vocabulary, plain, romanised, unnumbered
from voice.hearing.words import Words, expand, words


class Answers(msgspec.Struct, forbid_unknown_fields=True):
    tally: str
    done: str
    count: str
    yes: str
    no: str


class PhraseFile(msgspec.Struct, forbid_unknown_fields=True):
    numbers: list[str]
    seat: str
    commands: dict[str, str]
    answers: Answers
    fillers: list[str] = []
    decoys: str = ""
    hints: dict[Kind, str] = {}
    misspellings: dict[str, list[str]] = {}


class Phrases:
    """What can be said to the narrator, in one language and with one wake word."""

    def __init__(self, file: PhraseFile, wake: str) -> None:
        self.wake = wake
        self.decoys = file.decoys.split()
        self._file = file
        self._counts = {said: number for number, ways in enumerate(file.numbers) for said in expand(ways)}
        self._misspellings = {wrong: right for right, wrongs in file.misspellings.items() for wrong in wrongs}
        phrases = file.commands | msgspec.structs.asdict(file.answers)
        self.keys = list(phrases)
        templates = [*phrases.values(), *file.numbers, *file.fillers, file.seat]
        fixed = {word for template in templates for said in expand(template) for word in said}
        self._fixed = [*fixed - {"{name}", "{count}"}, *wake.split()]
        self.vocabulary = Vocabulary(
            reserved=frozenset([*words(" ".join(self._fixed)), *self._misspellings]),
            numbers=tuple(expand(ways)[0] for ways in file.numbers),
            seats=[" ".join(way) for way in expand(file.seat)],
        )
        self._grammars = lru_cache(maxsize=8)(self._build)

    @classmethod
    def load(cls, wake: str = "narrator", path: Path | None = None) -> Self:
        if not words(wake) or any(word.isdecimal() for word in words(wake)):
            raise Refusal(Line("voice.hearing.wake"))
        path = path or Path(__file__).with_name("phrases.toml")
        try:
            return cls(msgspec.toml.decode(path.read_bytes(), type=PhraseFile), wake)
        except (OSError, ValueError, msgspec.DecodeError) as error:
            raise Refusal(f"The phrase file {path} cannot be used: {error}") from error

    def parse(self, text: str, expectation: Expectation) -> list[Heard]:
        """What a whole utterance means. Anything more or less than a legal phrase means nothing."""
        grammar = self.grammar(expectation)
        return grammar.meaning(grammar.spell_out(text))

    def grammar(self, expectation: Expectation) -> Grammar:
        """Every count is legal, even above `most`: "nine" must be refused aloud, never bent into "five"."""
        return self._grammars(expectation.kind, expectation.players if expectation.kind == "tally" else ())

    def _build(self, kind: Kind, players: tuple[Player, ...]) -> Grammar:
        names = self.vocabulary.callers(players)
        slots: dict[str, Choices] = {"{name}": names, "{count}": self._counts}
        shared: dict[tuple[Place, Words], Place] = {}  # ways that begin alike share their beginning

        def choices(step: Words) -> Choices:
            return slots.get(step[0], {step: None})

        def allow(start: Place, template: str, end: Place, meaning: Heard | None = None) -> None:
            for way in expand(template):
                place, (*leading, last) = start, _steps(way, slots)
                for step in leading:
                    if (place, step) not in shared:
                        shared[place, step] = place.link(choices(step), Place())
                    place = shared[place, step]
                place.link(dict.fromkeys(choices(last), meaning) if meaning else choices(last), end)

        start, woken, counted, end = Place(), Place(), Place(may_end=True), Place(may_end=True)
        allow(start, " ".join(words(self.wake)), woken)
        for name, command in self._file.commands.items():
            allow(woken, command, end, Command(name))
        answers = self._file.answers
        match kind:
            case "tally":
                for place in (start, counted):
                    allow(place, answers.tally, counted)
                    allow(place, answers.done, end, Done())
            case "count":
                allow(start, answers.count, end)
            case "confirm":
                allow(start, answers.yes, end, Confirm(yes=True))
                allow(start, answers.no, end, Confirm(yes=False))

        called = [unnumbered(name) for player in players for name in (player.name, player.alias) if name]
        roster = ", ".join(name for name in map(romanised, called) if words(name) in names)
        return Grammar(
            start=start,
            wake=words(self.wake),
            numbers=self.vocabulary.numbers,
            fillers=frozenset(self._file.fillers),
            misspellings=self._misspellings,
            written=self._written(called),
            names=frozenset(word for name in names for word in name) - self.vocabulary.reserved,
            hint=self._file.hints.get(kind, "").format(wake=self.wake.capitalize(), names=roster),
        )

    def _written(self, names: list[str]) -> dict[str, set[str]]:
        parts = [part for name in names for part in f"{plain(name)} {romanised(name)}".split()]
        written = defaultdict(set)
        for text in (*self._fixed, *parts):
            if len(said := words(text)) == 1:
                written[said[0]].add(text)
        for number, said in enumerate(self.vocabulary.numbers):
            written[said[0]].add(str(number))
        return written


def _steps(way: Words, slots: Container[str]) -> list[Words]:
    """One way to say a template, cut into its slots and the runs of fixed words between them."""
    return [tuple(run) for _, run in groupby(way, key=lambda part: part in slots and part)]
