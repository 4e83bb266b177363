"""Which questions of an ask make up one move of a record."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, TypeAlias

from narrator.ballot import NOBODY
from narrator.questions import Manner, Pick, Question
from narrator.script import Ask, Until

Move: TypeAlias = dict[str, Any]

VERSION = 1
LEAVE = "leave"
ALOUD = "aloud"
"""Marks an accusation that the table let pass, since refusing it aloud would have told a secret."""


def moves_in(ask: Ask) -> Iterator[list[Question]]:
    """A step with nothing to choose takes no move; a ballot or a pack takes one for all its seats."""
    groups: dict[str, list[Question]] = {}
    for question in ask.questions:
        if question.has_choices and question.manner not in (Manner.ASIDE, Manner.CLAIM):
            shared = question.manner in (Manner.TOGETHER, Manner.BALLOT) or ask.until is Until.FIRST
            groups.setdefault(question.name if shared else question.id, []).append(
                replace(question, picks=[pick for pick in question.picks if not pick.for_show])
            )
    yield from groups.values()


def is_of_players(pick: Pick) -> bool:
    return pick.labels.keys() <= {NOBODY}


def is_list(pick: Pick) -> bool:
    """`targets` is always a list of names; a field for a single choice holds it bare, or null."""
    return pick.name == "targets" or pick.most > 1
