"""Whole games played by bots, with no clock."""

import random
from collections.abc import Iterator
from dataclasses import dataclass

from narrator.engine import bots
from narrator.engine.records import Recorder
from narrator.engine.setup import Setup
from narrator.engine.stepper import Stepper, chance_from
from narrator.game import is_gentle
from narrator.refusal import Refusal
from narrator.script import Outcome, Say
from narrator.words import Line, Takes


@dataclass(frozen=True)
class Simulated:
    outcome: Outcome
    record: dict[str, object]
    spoken: list[Line]


def simulate(setup: Setup, players: int, rng: random.Random) -> Simulated:
    deal, options = setup.deal(players, rng), setup.options(players)
    if reason := setup.game.forbids(options, "bots"):
        raise Refusal(reason)
    recorder = Recorder(setup.game, bots.NAMES[:players], deal, options, chance_from(rng))
    run = Stepper(setup.game(deal, options), recorder.draw)
    spoken: list[Line] = []
    reply = None
    while not run.outcome:
        spoken += [cue.line for cue in run.advance(reply) if isinstance(cue, Say)]
        if run.ask:
            spoken += [run.ask.prompt] if run.ask.prompt else []
            reply = bots.reply(run.game, run.ask, rng)
            recorder.note(run.ask, reply)
    return Simulated(run.outcome, dict(recorder.record), spoken)


def transcript(setup: Setup, game: Simulated) -> Iterator[str]:
    takes = Takes()
    words = setup.game.words(gentle=is_gentle(setup.chosen_options))
    for line in game.spoken:
        yield words.render(line, bots.NAMES, takes.next(line))
