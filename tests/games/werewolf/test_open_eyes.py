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
from tests.games.werewolf.nights import VILLAGERS, choosing


@pytest.mark.parametrize("seed", range(25))
def test_each_choice_is_made_once_and_the_record_replays(seed):
    rng = random.Random(seed)
    setup = random_setup(GAME, 12, rng, night="called")
    deal, options = setup.deal(12, rng), setup.options(12)
    recorder = Recorder(GAME, bots.NAMES[:12], deal, options, chance_from(rng))
    game = Stepper(setup.game(deal, options), recorder.draw)
    reply, board, voice_lasts = None, None, rng.randrange(8)
    while True:
        board = [board, *(cue for cue in game.advance(reply) if isinstance(cue, Board))][-1]
        if not (ask := game.ask):
            break
        assert board.eyes_closed == ("open_eyes" in ask.ways_out) == (board.night and voice_lasts >= 0)
        voice_lasts -= board.eyes_closed
        fails = board.eyes_closed and voice_lasts < 0
        reply = Reply(way_out="open_eyes") if fails else bots.reply(game.game, ask, rng)
        if voice_lasts < 0 and not fails and ask.questions and rng.random() < 0.05:
            reply = Reply(left=rng.choice(ask.questions).seat)
        recorder.note(ask, reply)
    # A record is refused if it lacks a choice, or has one twice.
    result = replay(json.loads(json.dumps(recorder.record)), {"werewolf": GAME})
    assert result["winners"] == [bots.NAMES[seat] for seat in game.outcome.winners]


def lose_the_voice(table):
    table.room.can_speak = False
    table.wait(1)
    table.host("resume")


def test_an_answer_given_before_the_voice_failed_stands(party):
    table = party(7).start("werewolf", "werewolf", "witch", *VILLAGERS).play_until("night1/werewolf")
    table.answer("Ada", "Di")
    lose_the_voice(table)
    table.wait(4)
    assert not table.public()["eyes_closed"]
    assert table.phone("Ada")["question"]["answered"] and table.phone("Ed")["question"]
    table.play_until("day1/talk", lambda question: None)
    assert table.out() == ["Di"]


def test_a_result_that_was_open_is_shown_again(party):
    table = party(7).start("seer", "werewolf", "witch", *VILLAGERS)
    table.play_until("night1/seer/result", choosing(seer="Ben"))
    lose_the_voice(table)
    assert table.play_until("night1/news").phone("Ada")["question"]["prompt"] == "Ben is a werewolf."
