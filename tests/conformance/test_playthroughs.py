"""One readable game of each kind in each language, so that a change of rules or wording shows as a diff.

Run with REWRITE=1 to accept a change.
"""

import os
import random
from pathlib import Path

import pytest

from narrator import lines
from narrator.engine import bots
from narrator.engine.setup import Setup
from narrator.engine.stepper import Stepper, chance_from
from narrator.script import Card, Say, Tell
from narrator.words import Takes
from tests.conformance.setups import GAMES

FOLDER = Path(__file__).parent.parent / "playthroughs"
PLAYERS = 8


def labels(pick, answer):
    return [pick.labels.get(choice, choice) for choice in answer[pick.name]]


def playthrough(game):
    rng, setup, takes = random.Random(1), Setup(game), Takes()
    run = Stepper(game(setup.deal(PLAYERS, rng), setup.options(PLAYERS)), chance_from(rng))

    def write(text, variant=0):
        return game.words().render(text, bots.NAMES, variant)

    reply = None
    while not run.outcome:
        for cue in run.advance(reply):
            match cue:
                case Say():
                    yield write(cue.line, takes.next(cue.line))
                case Card():
                    notes = " ".join(map(write, cue.notes))
                    yield f"    [{write(cue.seat)}'s card] {write(cue.title)}. {notes}"
                case Tell():
                    yield f"    [to {write(cue.seat)}] {write(cue.note)}"
        if ask := run.ask:
            yield from [write(ask.prompt, takes.next(ask.prompt))] if ask.prompt else []
            reply = bots.reply(run.game, ask, rng)
            choices = [
                f"{write(question.seat)}: {write(labels(pick, answer))}"
                for question in ask.questions
                if (answer := reply.to(question))
                for pick in question.picks
                if answer[pick.name]
            ]
            yield f"    ({ask.key}) {'; '.join(choices)}"


@pytest.mark.languages
@pytest.mark.parametrize("code", lines.LANGUAGES)
@pytest.mark.parametrize("name", GAMES)
def test_the_golden_playthrough_is_as_written(name, code):
    lines.use(lines.LANGUAGES[code])
    path = FOLDER / code / f"{name}.txt"
    played = "".join(f"{line.rstrip()}\n" for line in playthrough(GAMES[name]))
    if os.environ.get("REWRITE"):
        path.write_text(played, encoding="utf-8")
    assert played == path.read_text(encoding="utf-8")
