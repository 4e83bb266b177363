"""A called night that loses its voice goes on as a quick one."""

import json
import random

import pytest

from narrator.board import Board
from narrator.engine import bots
from narrator.engine.records import Recorder, replay
from narrator.engine.stepper import Stepper, chance_from
from narrator.games.werewolf import GAME
from narrator.script import Reply
from tests.conformance.setups import random_setup


@pytest.mark.parametrize("seed", range(25))
def test_each_choice_is_made_once_and_the_record_replays(seed):
    rng = random.Random(seed)
    setup = random_setup(GAME, 12, rng, night="called")
    deal, options = setup.deal(12, rng), setup.options(12)
    recorder = Recorder(GAME, bots.NAMES[:12], deal, options, chance_from(rng))
    game = Stepper(GAME(deal, options), recorder.draw)
    reply, board, voice_lasts = None, None, rng.randrange(8)
    while True:
        board = [board, *(cue for cue in game.advance(reply) if isinstance(cue, Board))][-1]
        if not (ask := game.ask):
            break
        assert board.eyes_closed == ("open_eyes" in ask.ways_out) == (board.night and voice_lasts >= 0)
        voice_lasts -= board.eyes_closed
        fails = board.eyes_closed and voice_lasts < 0
        reply = Reply(way_out="open_eyes") if fails else bots.reply(game.game, ask, rng)
        recorder.note(ask, reply)
    # A record is refused if it lacks a choice, or has one twice.
    result = replay(json.loads(json.dumps(recorder.record)), {"werewolf": GAME})
    assert result["winners"] == [bots.NAMES[seat] for seat in game.outcome.winners]
