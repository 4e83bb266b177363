"""Whole games played by bots, with no clock."""

import random
from collections.abc import Iterator, Set
from copy import copy
from dataclasses import dataclass, replace

from narrator.engine import bots
from narrator.engine.plot import Plot, next_plot
from narrator.engine.records import Recorder
from narrator.engine.setup import Setup
from narrator.engine.stepper import Stepper, chance_from
from narrator.game import REMATCH, is_gentle, tells_story
from narrator.refusal import Refusal
from narrator.script import INTRODUCTION, Outcome, Say
from narrator.words import Takes


@dataclass(frozen=True)
class Simulated:
    outcome: Outcome
    record: dict[str, object]
    spoken: list[Say]
    players: int
    for_rematch: object


def simulate(setup: Setup, players: int, rng: random.Random) -> Simulated:
    deal, options = setup.deal(players, rng), setup.options(players)
    if reason := setup.game.forbids(options, "bots"):
        raise Refusal(reason)
    recorder = Recorder(setup.game, bots.NAMES[:players], deal, options, chance_from(rng))
    run = Stepper(setup.game(deal, options), recorder.draw)
    spoken: list[Say] = []
    reply = None
    while not run.outcome:
        spoken += [cue for cue in run.advance(reply) if isinstance(cue, Say)]
        if run.ask:
            spoken += [Say(run.ask.prompt)] if run.ask.prompt else []
            reply = bots.reply(run.game, run.ask, rng)
            recorder.note(run.ask, reply)
    return Simulated(run.outcome, dict(recorder.record), spoken, players, run.game.for_rematch())


def transcript(
    setup: Setup, game: Simulated, takes: Takes | None = None, known: Set[str] = frozenset()
) -> Iterator[str]:
    """What a table would hear, but for the lessons and speeches that it knows."""
    options, takes = setup.options(game.players), takes or Takes()
    words = setup.game.words(gentle=is_gentle(options))
    plot = next_plot(setup.game.name, words, game.players, takes) if tells_story(options) else Plot()
    for say in game.spoken:
        if say.lesson not in known and say.speech not in known:
            yield words.render(plot.retell(say.line, words), bots.NAMES, takes.next(say.line))


def evening(setup: Setup, players: int, rng: random.Random) -> Iterator[list[str]]:
    """What one table would hear, game after game."""
    takes = Takes(copy(rng).randrange(1000))  # a copy, so that a seed's first game is also its first record
    known: set[str] = set()
    while True:
        game = simulate(setup, players, rng)
        yield list(transcript(setup, game, takes, known))
        known |= {INTRODUCTION, *(say.lesson for say in game.spoken if say.lesson)}
        if game.for_rematch:
            setup = replace(setup, chosen_options={**setup.chosen_options, REMATCH: game.for_rematch})
