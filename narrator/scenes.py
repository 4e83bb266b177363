"""Scenes that every game plays in the same way."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias

from narrator.game import Deck
from narrator.questions import acknowledgements
from narrator.script import INTRODUCTION, Ask, Reply, Say, Script, Until
from narrator.words import Line, Seat, Words

Asker: TypeAlias = Callable[[Ask], Script[Reply]]
"""A game's own way to put an ask, which deals with a player leaving."""

CARD_SECONDS = 10


def look_at_cards(ask: Asker, seats: Callable[[], Sequence[Seat]], key: str = "deal") -> Script[None]:
    """Everyone reads for the same time, so a long look gives nothing away."""
    yield from ask(
        Ask(
            f"{key}/look",
            prompt=Line("deal.look"),
            until=Until.CLOCK,
            seconds=CARD_SECONDS,
            meanwhile=Line("deal.hold"),
        )
    )
    ready = acknowledgements("ready", seats(), Line("deal.know_it"), Line("button.ready"))
    yield from ask(Ask(f"{key}/ready", ready, Line("deal.ready")))


def introduce(words: Words, version: str = "") -> Script[None]:
    """A paragraph such as `2.quick` is said only in that version of the game."""
    for line in (Line("deal.skip_hint"), *words.paragraphs("introduction")):
        if line.key.split(".")[2:] in ([], [version]):
            yield Say(line, speech=INTRODUCTION)


def read_deck(deck: Deck, order: Iterable[str]) -> Say:
    cards = [Line(f"{role}.counted", count=deck[role]) for role in order if deck.get(role)]
    return Say(Line("deal.deck", cards=cards), speech="deck")


def discussion(key: str, speakers: Iterable[Seat], prompt: Line, seconds: float) -> Ask:
    """Talk against the clock, which ends early once everyone is ready to vote."""
    ready = acknowledgements("talk", speakers, Line("talk.prompt"), Line("button.enough_talk"))
    return Ask(key, ready, prompt, seconds=seconds, clock=key, calls_time=True, skippable=True)
