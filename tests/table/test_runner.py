"""The thread that the table lives on, and the frames that it sends."""

import threading
import time
from unittest.mock import Mock

import pytest

from narrator.refusal import Refusal
from narrator.table.protocol import feed
from narrator.table.protocol.runner import SLEEP_SECONDS, Runner


@pytest.fixture
def runner(village):
    runner = Runner(village("day1/talk").table)
    runner.start()
    yield runner
    runner.stop()


def test_a_request_that_comes_as_the_table_closes_is_answered(runner):
    busy, go_on = threading.Event(), threading.Event()
    runner.submit(lambda table: busy.set() or go_on.wait())
    busy.wait()
    just_in_time = runner.submit(lambda table: table.is_playing)
    closing = threading.Thread(target=runner.stop)
    closing.start()
    while not runner._stopping:
        closing.join(0.001)
    too_late = runner.submit(lambda table: table.is_playing)
    go_on.set()
    closing.join()
    assert just_in_time.result(timeout=0)
    with pytest.raises(Refusal, match="closing"):
        too_late.result(timeout=0)


def test_a_closed_lid_pauses_the_game(runner, monkeypatch):
    assert not runner.call(lambda table: table.paused)
    later = time.time() + 2 * SLEEP_SECONDS
    monkeypatch.setattr(time, "time", lambda: later)
    runner.call(lambda table: None)
    assert runner.call(lambda table: table.paused and "asleep" in table.narration.caption)


def frames_while_idle(table, name, seconds):
    """When a phone gets a frame, in eighths of a second, and whether its answer shows in it."""
    phones = feed.Feed(table.table)
    stream = phones.open(table.tokens[name])
    for eighth in range(8 * seconds):
        phones.publish(idle=True)
        if frame := stream.next(timeout=0):
            yield eighth, b'"answered":true' in frame
        table.table.tick(1 / 8)


def test_an_idle_table_looks_at_the_phones_views_only_on_the_beat(village, monkeypatch):
    table = village("day1/talk")
    table.wait(1)
    drawn = Mock(wraps=feed.own_view)
    monkeypatch.setattr(feed, "own_view", drawn)
    frames = frames_while_idle(table, "Ada", seconds=2)
    assert next(frames) == (0, False)
    table.answer("Ada")
    assert list(frames) == [(4, True)] and drawn.call_count == 4


def test_an_idle_secret_step_keeps_its_beat(village):
    table = village("night1/seer")
    table.wait(1)
    assert [eighth for eighth, _ in frames_while_idle(table, "Ada", seconds=2)] == [0, 4, 8, 12]
