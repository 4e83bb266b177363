"""The phrase file, and the grammar and parser that come from it."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Self

import msgspec

from narrator.refusal import Refusal
from narrator.words import Line
from voice.heard import (
    NOBODY,
    Accusation,
    Accuser,
    Command,
    Confirm,
    Done,
    Everyone,
    Expectation,
    Heard,
    Kind,
    Player,
    Question,
    Second,
    Unsure,
    Verdict,
)
from voice.hearing.counting import Mark, Named, Value
from voice.hearing.grammar import Choices, Grammar, Place
from voice.hearing.names import Vocabulary, plain, romanised, unnumbered
from voice.hearing.own_words import OwnWords, Wordings
from voice.hearing.words import Words, expand, read_template, template_words, words


class Answers(msgspec.Struct, forbid_unknown_fields=True):
    tally: str
    done: str
    count: str
    yes: str
    no: str


class Counting(msgspec.Struct, forbid_unknown_fields=True):
    """What may be said around the counts."""

    opening: str = ""
    between: str = ""
    rather: str | None = None
    instead: str | None = None
    objection: str | None = None
    amendment: str | None = None
    after_name: str = ""


class Trial(msgspec.Struct, forbid_unknown_fields=True):
    accusation: str | None = None
    accuser: str | None = None
    second: str | None = None
    named_second: str | None = None
    withdrawal: str | None = None
    thumbs: str | None = None
    everyone: str | None = None


class PhraseFile(msgspec.Struct, forbid_unknown_fields=True):
    numbers: list[str]
    seat: str
    commands: dict[str, str]
    answers: Answers
    counting: Counting = msgspec.field(default_factory=Counting)
    trial: Trial = msgspec.field(default_factory=Trial)
    questions: dict[str, str] = {}
    about_role: str | None = None
    verdict: str | None = None
    nobody: str = ""
    nicknames: dict[str, str] = {}
    fillers: list[str] = []
    decoys: str = ""
    hints: dict[Kind, str] = {}
    misspellings: dict[str, list[str]] = {}
    wordings: str | None = None


class Phrases:
    """What can be said to the narrator, in one language and with one wake word."""

    def __init__(
        self, file: PhraseFile, wake: str, roles: Mapping[str, str], wordings: Wordings, models: Path | None
    ) -> None:
        self.wake = wake
        self.decoys = file.decoys.split()
        self._file = file
        self._counts = {said: number for number, ways in enumerate(file.numbers) for said in expand(ways)}
        self._roles = {words(name): key for key, name in roles.items() if words(name)}
        self._roles |= {
            said: key for key, ways in file.nicknames.items() if key in roles for said in expand(ways)
        }
        self._misspellings = {wrong: right for right, wrongs in file.misspellings.items() for wrong in wrongs}
        phrases = file.commands | msgspec.structs.asdict(file.answers)
        optional = {"role": file.about_role, "verdict": file.verdict, "correction": file.counting.objection}
        optional |= {key: getattr(file.trial, key) for key in ("accusation", "second", "thumbs")}
        self.keys = [*phrases, *file.questions, *(key for key, template in optional.items() if template)]
        reserved = template_words(*phrases.values(), *file.numbers, *file.fillers, file.seat, wake)
        others = [
            *msgspec.structs.astuple(file.counting),
            *msgspec.structs.astuple(file.trial),
            *file.questions.values(),
            file.about_role,
            file.verdict,
        ]
        self._fixed = [*reserved, *template_words(*filter(None, others))]
        self.vocabulary = Vocabulary(
            reserved=frozenset([*words(" ".join(reserved)), *self._misspellings]),
            numbers=tuple(expand(ways)[0] for ways in file.numbers),
            seats=[" ".join(way) for way in expand(file.seat)],
        )
        self.own_words = OwnWords(wordings, self._roles, models)
        self._grammars = lru_cache(maxsize=8)(self._build)

    @classmethod
    def load(
        cls,
        wake: str = "narrator",
        path: Path | None = None,
        roles: Mapping[str, str] | None = None,
        models: Path | None = None,
    ) -> Self:
        """`roles` has each role's name by its key. Without `models`, only listed phrases are understood."""
        if not words(wake) or any(word.isdecimal() for word in words(wake)):
            raise Refusal(Line("voice.hearing.wake"))
        path = path or Path(__file__).with_name("phrases.toml")
        try:
            file = msgspec.toml.decode(path.read_bytes(), type=PhraseFile)
            wordings = path.with_name(file.wordings).read_bytes() if file.wordings else b""
            return cls(file, wake, roles or {}, msgspec.toml.decode(wordings, type=Wordings), models)
        except (OSError, ValueError, msgspec.DecodeError) as error:
            raise Refusal(f"The phrase file {path} cannot be used: {error}") from error

    def parse(self, text: str, expectation: Expectation) -> list[Heard]:
        """What a whole utterance means: as a listed phrase, or else in the speaker's own words."""
        grammar = self.grammar(expectation)
        listed = grammar.meaning(grammar.spell_out(text))
        return listed or self.own_words.meaning(text, grammar, expectation.kind)

    def grammar(self, expectation: Expectation) -> Grammar:
        """Every count is legal, even above `most`: "nine" must be refused aloud, never bent into "five"."""
        return self._grammars(expectation.kind, expectation.players)

    def _build(self, kind: Kind, counted: tuple[Player, ...]) -> Grammar:
        players = tuple(player for player in counted if player != NOBODY)
        callers = self.vocabulary.callers(players)
        called = [unnumbered(name) for player in players for name in (player.name, player.alias) if name]
        roster = ", ".join(name for name in map(romanised, called) if words(name) in callers)
        return Grammar(
            start=self._graph(kind, callers, NOBODY in counted),
            wake=words(self.wake),
            numbers=self.vocabulary.numbers,
            fillers=frozenset(self._file.fillers),
            misspellings=self._misspellings,
            written=self._written(called),
            players=callers,
            names=frozenset(word for name in callers for word in name) - self.vocabulary.reserved,
            after_name=self._file.counting.after_name,
            hint=self._file.hints.get(kind, "").format(wake=self.wake.capitalize(), names=roster),
        )

    def _graph(self, kind: Kind, callers: Mapping[Words, Named], counts_nobody: bool) -> Place:
        file, answers, counting = self._file, self._file.answers, self._file.counting
        trial = file.trial

        def named(meaning: Callable[[Player], Heard]) -> dict[Words, Heard]:
            return {said: Unsure(who) if who[1:] else meaning(who[0]) for said, who in callers.items()}

        nobody = [said for said in expand(file.nobody) if said]
        slots: dict[str, Choices] = {
            "{name}": {**callers, **dict.fromkeys(nobody if counts_nobody else (), (NOBODY,))},
            "{count}": self._counts,
            "{other_count}": dict.fromkeys(self._counts),
            "{role}": {said: Question("role", key) for said, key in self._roles.items()},
            "{voted_out}": named(Verdict) | dict.fromkeys(nobody, Verdict(None)),
            "{accuser}": named(Accuser),
            "{accused}": named(lambda player: Accusation(None, player)),
            "{seconder}": named(Second),
        }

        def after(place: Place, template: str | None, *values: Value) -> Place:
            """Where a template ends. Nothing leads there if the language has no such template."""
            return (
                Place()
                if template is None
                else place.allow(read_template(template), slots).lead(Place(), *values)
            )

        start, asked, end = Place(), Place(), Place(may_end=True)
        woken = after(start, " ".join(words(self.wake)))
        for name, command in file.commands.items():
            after(woken, command, Command(name)).lead(end)
        for topic, question in file.questions.items():
            after(woken, question, Question(topic)).lead(end)
        for template in (file.about_role, file.verdict, trial.accusation):
            after(woken, template).lead(end)
        for place in (start, woken):  # an answer needs no wake word, and is none the worse for one
            place.lead(asked)

        entry, rather = Place(), Place()
        counted = after(entry, answers.tally, Mark.COUNTED)
        counted.lead(end)
        after(counted, counting.between).lead(entry)
        after(counted, counting.rather, Mark.RATHER).lead(rather).lead(entry)
        after(rather, counting.instead, Mark.COUNTED).lead(counted)
        match kind:
            case "tally":
                after(asked, counting.opening).lead(entry)
                after(asked, counting.rather, Mark.RATHER).lead(rather)
                for place in (asked, counted):
                    after(place, answers.done, Done()).lead(end)
            case "count":
                after(asked, answers.count).lead(end)
            case "confirm":
                after(asked, answers.yes, Confirm(yes=True)).lead(end)
                after(asked, answers.no, Confirm(yes=False)).lead(end)
                objected = after(asked, counting.objection, Mark.OBJECTED)
                objected.lead(entry)
                after(objected, counting.amendment, Mark.COUNTED).lead(counted)
            case "thumbs":
                after(asked, trial.thumbs or answers.count).lead(end)
                after(asked, trial.everyone, Everyone()).lead(end)
            case "accuser" | "second":
                for template in (answers.no, trial.withdrawal):
                    after(asked, template, Confirm(yes=False)).lead(end)
                after(asked, trial.accuser if kind == "accuser" else trial.named_second).lead(end)
                after(asked, trial.second if kind == "second" else None, Second()).lead(end)
        return start

    def _written(self, names: list[str]) -> dict[str, set[str]]:
        parts = [part for name in names for part in f"{plain(name)} {romanised(name)}".split()]
        written = defaultdict(set)
        for text in (*self._fixed, *parts):
            if len(said := words(text)) == 1:
                written[said[0]].add(text)
        for number, said in enumerate(self.vocabulary.numbers):
            written[said[0]].add(str(number))
        return written
