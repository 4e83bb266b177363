"""The thread that the table lives on, and the frames that it sends."""

import threading
import time

import pytest

from narrator.refusal import Refusal
from narrator.table.runner import SLEEP_SECONDS, Runner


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
