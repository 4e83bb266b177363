"""Understands what is no listed phrase: a request beside the wake word, or an answer to a read-back."""

import logging
import re
from collections.abc import Container, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import msgspec

from narrator.refusal import Refusal
from narrator.words import Line
from voice.heard import (
    Accusation,
    Accuser,
    Addressed,
    Command,
    Confirm,
    Heard,
    Kind,
    Lost,
    Question,
    Request,
    Second,
    Unsure,
    Verdict,
)
from voice.hearing.counting import Named
from voice.hearing.grammar import Grammar
from voice.hearing.words import Words, template_words, ways, words
from voice.libraries import loading
from voice.models import Model

if TYPE_CHECKING:
    from voice.hearing.likeness import Likeness

LONGEST = 40  # words; anything longer is talk
LONGEST_YES = 8
CLAUSE_END = re.compile("[,.;:?!]+")

T = TypeVar("T")

log = logging.getLogger(__name__)


class Wordings(msgspec.Struct, forbid_unknown_fields=True):
    """The file of examples, which explains each of these."""

    requests: dict[str, list[str]] = {}
    answers: dict[str, list[str]] = {}
    trial: dict[str, list[str]] = {}
    before_accuser: str = ""
    articles: str = ""
    courtesies: str = ""
    greetings: str = ""
    reservations: str = ""
    any_player: str = ""
    any_role: str = ""
    plural: str = ""
    keep_accents: bool = True
    homographs: dict[str, str] = {}
    in_full: dict[str, str] = {}


class OwnWords:
    def __init__(
        self, wordings: Wordings, roles: Mapping[Words, str], model: Model, models: Path | None
    ) -> None:
        self._model = model
        self._wordings = wordings
        plurals = {(*said[:-1], said[-1] + wordings.plural): key for said, key in roles.items()}
        self._roles = {**plurals, **roles}
        self._articles = frozenset(words(wordings.articles))
        self._greetings = frozenset(words(wordings.greetings))
        self._in_full = _accented(wordings) if wordings.keep_accents else {}
        self._in_full |= {words(short)[0]: words(full) for short, full in wordings.in_full.items()}
        self._courtesies = set(ways(wordings.courtesies))
        self._reservations = set(ways(wordings.reservations))
        self._models = models
        self._before_accuser = set(ways(wordings.before_accuser))
        self._likenesses: dict[str, Likeness] = {}

    def ready(self) -> bool:
        """Whether the sentence model has arrived. The first time that it has, this takes a few seconds."""
        model = self._model
        if not self._likenesses and self._models and self._wordings.requests and model.is_in(self._models):
            folder = self._models / model.folder
            try:
                self._likenesses = self._learn(folder)
            except Exception as error:  # onnxruntime raises a bare Exception for a damaged model
                self._models = None  # the listed phrases go on without it
                damaged = Refusal(Line("voice.model.damaged", folder=str(folder), cause=str(error)))
                log.warning("%s", error if isinstance(error, Refusal) else damaged)
        return bool(self._likenesses)

    def meaning(self, text: str, grammar: Grammar, kind: Kind) -> list[Heard]:
        text = re.sub(r"\w+", lambda word: self._wordings.homographs.get(word[0].lower(), word[0]), text)
        said = grammar.spell_out(text)
        clauses = [grammar.spell_out(clause) for clause in CLAUSE_END.split(text)]
        addressed = len(said) <= LONGEST and any(self._addresses(clause, grammar) for clause in clauses)
        request = _without(grammar.wake, said) if addressed else None
        heard = [] if request is None else self._request(request, grammar)
        if heard == [Lost()]:
            heard = self._in_one_clause(clauses, grammar) or heard
        if kind == "confirm" and heard in ([], [Lost()]):
            return self._answer(said if request is None else request, grammar) or heard
        if kind in ("accuser", "second") and heard in ([], [Lost()]):
            return self._in_a_trial(said if request is None else request, grammar, kind) or heard
        return heard

    def _request(self, said: Words, grammar: Grammar) -> list[Heard]:
        """What these words ask of the narrator, given that they were meant for it."""
        if (self._greetings | grammar.fillers).issuperset(said):
            return [Addressed()]
        if (listed := grammar.meaning(grammar.wake + said)) and isinstance(listed[0], Request):
            return listed
        said, players = self._with_stand_in(said, grammar.players, self._wordings.any_player, proper=True)
        said, roles = self._with_stand_in(said, self._roles, self._wordings.any_role, proper=False)
        kind, _, name = self._nearest(self._plain(said, grammar.fillers), "requests").partition(" ")
        match kind, players, roles:
            case "command", _, _:
                return [Command(name)]
            case "question", _, _:
                return [Question(name)]
            case "role", _, [role]:
                return [Question("role", role)]
            case "verdict", [who], _ if self._is_firm(said):
                return [Unsure(who) if who[1:] else Verdict(who[0])]
            case "accusation", [_] | [_, _], _ if self._is_firm(said):
                return self._accusation(said, players)
            case "nobody", [], _:
                return [Verdict(None)]
            case "talk", _, _:
                return []
        return [Lost()]

    def _in_one_clause(self, clauses: list[Words], grammar: Grammar) -> list[Heard]:
        """A request may come with its reason: "hang on, the pizza is here". A verdict must be the whole."""
        heard = (
            each for clause in clauses for each in self._request(_without(grammar.wake, clause), grammar)
        )
        asked = {each for each in heard if isinstance(each, Command | Question)}
        return list(asked) if len(asked) == 1 else []

    def _answer(self, said: Words, grammar: Grammar) -> list[Heard]:
        """A needless no costs a few seconds, and a wrong yes costs a player: all doubt goes one way."""
        said, players = self._with_stand_in(said, grammar.players, self._wordings.any_player, proper=True)
        counted = any((word,) in grammar.numbers for word in said)
        if players and counted:
            return [Confirm(yes=False)]  # a correction, in words that cannot be relied on
        if not said or len(said) > LONGEST:
            return []
        answer = self._nearest(said, "answers")
        plain = not (players or counted) and len(said) <= LONGEST_YES and self._is_firm(said)
        return [Confirm(answer == "yes")] if answer == "no" or (answer == "yes" and plain) else []

    def _accusation(self, said: Words, named: list[Named]) -> list[Heard]:
        """A sentence model cannot tell who accuses whom, so that goes by the order of the words."""
        if rivals := next((who for who in named if who[1:]), None):
            return [Unsure(rivals)]
        *accuser, accused = (who[0] for who in named)
        stand_in = words(self._wordings.any_player)
        last = max(at for at in range(len(said)) if said[at : at + len(stand_in)] == stand_in)
        if not any(said[at:last] in self._before_accuser for at in range(last)):
            return [Accusation(accuser[0] if accuser else None, accused)]
        return [Accusation(accused, accuser[0]) if accuser else Lost()]

    def _in_a_trial(self, said: Words, grammar: Grammar, kind: Kind) -> list[Heard]:
        """A name in a second may as well be the accuser's, so it is not taken for the seconder's."""
        said, players = self._with_stand_in(said, grammar.players, self._wordings.any_player, proper=True)
        match self._nearest(said, "trial") if 0 < len(said) <= LONGEST else "", players:
            case "withdrawal", _:
                return [Confirm(yes=False)]
            case "second", _ if kind == "second" and self._is_firm(said):
                return [Second()]
            case "accuser", [who] if kind == "accuser" and self._is_firm(said):
                return [Unsure(who) if who[1:] else Accuser(who[0])]
        return []

    def _is_firm(self, said: Words) -> bool:
        return not any(_longest_start(said[at:], self._reservations) for at in range(len(said)))

    def _addresses(self, clause: Words, grammar: Grammar) -> bool:
        """Whether the wake word opens or closes it. "Ask the narrator" only speaks of it."""
        wake, idle = grammar.wake, (self._greetings | grammar.fillers) - set(grammar.wake)
        said = tuple(word for word in clause if word not in idle)
        before, last = said[: -len(wake)], said[-len(wake) :]
        return said[: len(wake)] == wake or (last == wake and self._articles.isdisjoint(before[-1:]))

    def _with_stand_in(
        self, said: Words, names: Mapping[Words, T], stand_in: str, proper: bool
    ) -> tuple[Words, list[T]]:
        """Puts the examples' name for any name. A proper one takes no article: Hunter is not the hunter."""
        kept: list[str] = []
        found: list[T] = []
        while said:
            name = _longest_start(said, names)
            if name and not (proper and kept and kept[-1] in self._articles):
                kept += words(stand_in)
                found += [] if names[name] in found else [names[name]]
                said = said[len(name) :]
            else:
                kept.append(said[0])
                said = said[1:]
        return tuple(kept), found

    def _plain(self, said: Words, fillers: frozenset[str] = frozenset()) -> Words:
        """Without the "could you please" that every request shares."""
        said = tuple(word for word in said if word not in fillers)
        while 0 < len(courtesy := _longest_start(said, self._courtesies)) < len(said):
            said = said[len(courtesy) :]
        return said

    def _written_out(self, said: Words) -> Words:
        return tuple(part for word in said for part in self._in_full.get(word, (word,)))

    def _learn(self, folder: Path) -> "dict[str, Likeness]":
        with loading():
            from voice.hearing.likeness import Likeness, SentenceModel

        model = SentenceModel(folder)
        listed = {topic: getattr(self._wordings, topic) for topic in ("requests", "answers", "trial")}
        return {topic: Likeness(model, self._examples(each)) for topic, each in listed.items() if each}

    def _examples(self, listed: Mapping[str, list[str]]) -> dict[Words, str]:
        return {
            self._written_out(self._plain(said)): meaning
            for meaning, templates in listed.items()
            for template in templates
            for said in ways(template)
        }

    def _nearest(self, said: Words, topic: str) -> str:
        self.ready()
        likeness = self._likenesses.get(topic)
        return (likeness and likeness.nearest(self._written_out(said))) or ""


def _accented(wordings: Wordings) -> dict[str, Words]:
    """The examples' words as they are written, which is how the sentence model knows them."""
    topics = (wordings.requests, wordings.answers, wordings.trial)
    templates = [each for topic in topics for listed in topic.values() for each in listed]
    written = [part for word in template_words(*templates) for part in word.lower().split("-")]
    return {"".join(words(word)): (word,) for word in reversed(written)}


def _longest_start(said: Words, among: Container[Words]) -> Words:
    return next((said[:end] for end in range(len(said), 0, -1) if said[:end] in among), ())


def _without(wake: Words, said: Words) -> Words:
    at = next((at for at in range(len(said)) if said[at : at + len(wake)] == wake), len(said))
    return said[:at] + said[at + len(wake) :]
