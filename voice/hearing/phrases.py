"""The phrase file, and the grammar and parser that come from it."""

import re
from collections import defaultdict
from collections.abc import Callable, Container, Mapping
from functools import lru_cache, partial
from pathlib import Path
from typing import Annotated, Self, get_args

import msgspec

from narrator.lines import Language, current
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
from voice.hearing.words import APOSTROPHES, Words, expand, read_template, template_words, ways, words
from voice.language import PHRASES, FileName, Spelling, heard_as, read
from voice.models import models_of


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
    thumbs_up: str | None = None
    everyone: str | None = None


class PhraseFile(msgspec.Struct, forbid_unknown_fields=True):
    wake: str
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
    hints: dict[Kind, str | Annotated[list[str], msgspec.Meta(min_length=1)]] = {}
    misspellings: dict[str, list[str]] = {}
    same_sound: dict[str, str] = {}
    elisions: str = ""
    whisper: Spelling | None = None
    wordings: FileName | None = None


class Phrases:
    """What can be said to the narrator, in one language and with one wake word."""

    def __init__(
        self,
        file: PhraseFile,
        wake: str | None,
        roles: Mapping[str, str],
        wordings: Wordings,
        models: Path | None,
        language: Language,
    ) -> None:
        self.language = language
        self.spelling = file.whisper
        self.chosen_wake = wake  # the host's, which holds in every language
        self.wake = wake = file.wake if wake is None else wake
        if not words(wake) or any(word.isdecimal() for word in words(wake)):
            raise Refusal(Line("voice.hearing.wake"))
        self.decoys = file.decoys.split()
        self._file = file
        self._counts = {said: number for number, each in enumerate(file.numbers) for said in ways(each)}
        self._roles = {
            said: key for key, each in file.nicknames.items() if key in roles for said in ways(each)
        }
        self._roles |= {words(name): key for key, name in roles.items() if words(name)}
        self._misspellings = {
            _word(wrong): _word(right) for right, wrongs in file.misspellings.items() for wrong in wrongs
        }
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
            numbers=tuple(ways(each)[0] for each in file.numbers),
            seats=[" ".join(way) for way in expand(file.seat)],
            same_sound=tuple((re.compile(spelling), sound) for spelling, sound in file.same_sound.items()),
        )
        self.own_words = OwnWords(wordings, self._roles, models_of(language)["meaning"], models)
        self._grammars = lru_cache(maxsize=8)(self._build)

    @classmethod
    def load(
        cls,
        wake: str | None = None,
        path: Path | None = None,
        roles: Mapping[str, str] | None = None,
        models: Path | None = None,
    ) -> Self:
        """Those of the table's language. Without `models`, only listed phrases are understood.

        `roles` has each role's name by its key.
        """
        language = heard_as(current())
        path = path or language.folder / PHRASES
        file = read(path, PhraseFile)
        wordings = read(path.with_name(file.wordings), Wordings) if file.wordings else Wordings()
        try:
            phrases = cls(file, wake, roles or {}, wordings, models, language)
            for kind in get_args(Kind):
                phrases.grammar(Expectation(kind))  # a faulty template is refused now, and not in mid-game
        except (ValueError, LookupError, re.error) as error:
            raise Refusal(Line("voice.file.unusable", file=str(path), cause=str(error))) from error
        return phrases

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
        given = self._file.hints.get(kind) or self._file.hints.get("command", "")
        hints = [given] if isinstance(given, str) else given
        return Grammar(
            start=self._graph(kind, callers, NOBODY in counted),
            wake=words(self.wake),
            numbers=self.vocabulary.numbers,
            fillers=frozenset(map(_word, self._file.fillers)),
            misspellings=self._misspellings,
            written=self._written(called),
            players=callers,
            names=frozenset(word for name in callers for word in name) - self.vocabulary.reserved,
            after_name=self._file.counting.after_name,
            elided=partial(_elided, self._file.elisions, {said[0] for said in (*callers, *self._roles)}),
            hints=tuple(hint.format(wake=self.wake.capitalize(), names=roster) for hint in hints),
        )

    def _graph(self, kind: Kind, callers: Mapping[Words, Named], counts_nobody: bool) -> Place:
        file, answers, counting = self._file, self._file.answers, self._file.counting
        trial = file.trial

        def named(meaning: Callable[[Player], Heard]) -> dict[Words, Heard]:
            return {said: Unsure(who) if who[1:] else meaning(who[0]) for said, who in callers.items()}

        nobody = ways(file.nobody)
        slots: dict[str, Choices] = {
            "{name}": {**callers, **dict.fromkeys(nobody if counts_nobody else (), (NOBODY,))},
            "{count}": self._counts,
            "{other_count}": dict.fromkeys(self._counts),
            "{role}": {said: Question("role", key) for said, key in self._roles.items()},
            "{voted_out}": named(Verdict) | dict.fromkeys(nobody, Verdict(None)),
            "{nobody}": dict.fromkeys(nobody, Verdict(None)),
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
                after(asked, trial.thumbs_up, Unsure()).lead(end)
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
        for text in self._fixed:
            if "-" in text and words(text):  # as in "est-ce"
                written[words(text)[0]].add(text)
        return written


def _word(text: str) -> str:
    return "".join(words(text))


def _elided(elisions: str, names: Container[str], text: str) -> str:
    def bare(joined: re.Match[str]) -> str:
        return joined[2] if joined[1].lower() in elisions.split() and _word(joined[2]) in names else joined[0]

    return re.sub(rf"\b(\w+){APOSTROPHES.pattern}(\w+)", bare, text) if elisions else text
