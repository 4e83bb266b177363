"""Scenes that every game plays in the same way."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeAlias

from narrator.game import Deck, Game, Option, Options, tells_story
from narrator.questions import acknowledgements
from narrator.script import INTRODUCTION, RECAP, Ask, Reply, Say, Script, Until
from narrator.words import Line, Seat, Text, Words

Asker: TypeAlias = Callable[[Ask], Script[Reply]]
"""A game's own way to put an ask, which deals with a player leaving."""

CARD_SECONDS = 10
DISCUSSION = Option("discussion", ("auto", 60, 120, 180, 300, 600))
LAST_WORDS = Option("last_words", (False, True))
LAST_WORDS_SECONDS = 20
RECAP_MOMENTS = 5
"""About half a minute."""
DECISIVE = 100
"""The drama of what decided the game, which the recap never leaves out."""
CAST_IN_A_BREATH = 4
LARGEST_CAST = 16
"""More trades would take too long to read out."""


class Moment(NamedTuple):
    when: Line
    what: Line
    drama: int = 0
    """Above zero for a turning point, and higher for a greater one."""


def look_at_cards(ask: Asker, seats: Callable[[], Sequence[Seat]], key: str = "deal") -> Script[None]:
    """Everyone reads for the same time, so a long look gives nothing away."""
    yield from ask(
        Ask(
            f"{key}/look",
            prompt=Line("deal.look"),
            until=Until.CLOCK,
            seconds=CARD_SECONDS,
            meanwhile=Line("deal.hold"),
            reading=True,
        )
    )
    ready = acknowledgements("ready", seats(), Line("deal.know_it"), Line("button.ready"))
    yield from ask(Ask(f"{key}/ready", ready, Line("deal.ready")))


def introduce(words: Words, version: str = "") -> Script[None]:
    """A paragraph such as `2.quick` is said only in that version of the game."""
    for line in (Line("deal.skip_hint"), *words.paragraphs("introduction")):
        if line.key.split(".")[2:] in ([], [version]):
            yield Say(line, speech=INTRODUCTION)


def set_the_scene(options: Options, seats: Sequence[Seat]) -> Script[None]:
    """The story's opening and its cast. A plot has the words for both."""
    if tells_story(options):
        yield Say(Line("scene.opening"), speech="scene")
        breaths = math.ceil(len(seats) / CAST_IN_A_BREATH) if len(seats) <= LARGEST_CAST else 0
        for breath in range(breaths):
            players = seats[len(seats) * breath // breaths : len(seats) * (breath + 1) // breaths]
            yield Say(Line("scene.more_cast" if breath else "scene.cast", players=players), speech="scene")
        if breaths:
            yield Say(Line("scene.trades"), speech="scene", lesson="trades")


def remark(options: Options, key: str, /, **gaps: Text) -> Script[None]:
    """What a storyteller would notice. It must rest on public facts alone."""
    if tells_story(options):
        yield Say(Line(f"remark.{key}", **gaps), speech="remark")


def explain_roles(game: Game, roles: Iterable[str]) -> Script[None]:
    """Each in a sentence, for those who have not met it tonight. A role with no `brief` has its card read."""
    for role in roles:
        line = Line(f"{role}.brief")
        if line.key not in game.words().lines:
            line = Line("answer.role", role=Line(f"{role}.name"), card=game.role_card(role, game.options))
        yield Say(line, speech="deck", lesson=f"role/{role}")


def read_deck(deck: Deck, order: Iterable[str]) -> Say:
    cards = [Line(f"{role}.counted", count=deck[role]) for role in order if deck.get(role)]
    return Say(Line("deal.deck", cards=cards), speech="deck")


def discussion_seconds(options: Options, speakers: int) -> int:
    chosen = options[DISCUSSION.name]
    return min(max(20 * speakers, 120), 300) if chosen == "auto" else int(chosen)


def discussion(key: str, speakers: Iterable[Seat], prompt: Line, seconds: float) -> Ask:
    """Talk against the clock, which ends early once everyone is ready to vote."""
    ready = acknowledgements("talk", speakers, Line("talk.prompt"), Line("button.enough_talk"))
    return Ask(key, ready, prompt, seconds=seconds, clock=key, calls_time=True, skippable=True)


def last_words(key: str, seat: Seat) -> Ask:
    finished = acknowledgements("last_words", [seat], Line("last_words.prompt"), Line("button.finished"))
    call, listen = Line("last_words.call", player=seat), Line("last_words.listen", player=seat)
    return Ask(key, finished, call, seconds=LAST_WORDS_SECONDS, meanwhile=listen, skippable=True)


def recap(moments: Sequence[Moment]) -> Script[None]:
    """Tell what decided the game, and the greatest other turning points, in the order in which they came."""
    room = max(RECAP_MOMENTS, sum(each.drama == DECISIVE for each in moments) + 1)
    greatest = sorted((each for each in moments if each.drama), key=lambda each: -each.drama)[:room]
    if greatest:
        yield Say(Line("recap.begin"), speech=RECAP)
    told = None
    for when, what, _ in (each for each in moments if each in greatest):
        is_later = told != (told := (when.key, when.gaps))
        yield Say(Line("recap.moment", when=when, what=what) if is_later else what, speech=RECAP)
