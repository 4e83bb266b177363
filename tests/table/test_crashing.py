"""The real process is killed at random moments. Set KILLS=25 for a hundred over the four games."""

import http.client
import os
import random
import threading
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial

import pytest

from narrator.table.storage.journal import Journal
from tests.conformance.setups import GAMES
from tests.party import NAMES, at_random
from tests.process import SILENT, Laptop

pytestmark = pytest.mark.crash

KILLS = int(os.environ.get("KILLS", "3"))
PLAYERS = NAMES[:6]
KILLED = 1 if os.name == "nt" else -9
GLANCE_SECONDS = 0.05
"""How often the guests look at what their phones already show."""


def is_over(view):
    return view["stage"] == "over"


class Evening:
    """Guests who play on, whatever happens to the laptop."""

    def __init__(self, rng):
        self.rng = rng
        self.tokens = {}
        self.acknowledged = []
        self.dealt, self.finished = set(), set()

    @contextmanager
    def at(self, laptop):
        """Everyone scans again, and keeps their page open."""
        self.laptop = laptop
        with ExitStack() as pages:
            self.screen = pages.enter_context(laptop.follow(laptop.host_key))
            assert set(self.tokens) <= {seat["name"] for seat in self.screen.view["seats"]}, "a seat was lost"
            for name in PLAYERS:
                self.tokens[name] = laptop.join(laptop.code, name)
            self.phones = [pages.enter_context(laptop.follow(token)) for token in self.tokens.values()]
            yield

    def play_a_game(self):
        screen, answered = self.screen.view, {}
        assert "unfinished" in (screen["notice"] or "unfinished")
        if screen["stage"] == "lobby":
            screen = self.press("start", lambda view: view["stage"] != "lobby")
        elif screen["paused"]:
            screen = self.press("resume", lambda view: not view["paused"])
        self.dealt.add(screen["deal"])
        while (screen := self.screen.until(is_over, GLANCE_SECONDS))["stage"] != "over":
            assert not screen["notice"] and not screen["paused"]
            for seat, phone in enumerate(self.phones):
                if (view := phone.view) is not answered.get(seat) and self.answer(seat, view):
                    answered[seat] = view
        self.press("lobby", lambda view: view["stage"] == "lobby")

    def press(self, control, has_worked):
        assert self.laptop.host(control) is None
        return self.screen.until(has_worked)

    def answer(self, seat, view):
        """Whether the table took an answer to this view."""
        question = view["question"]
        if not question or question["tucked"]:
            return False
        if question["answered"] and "pick the same" not in view["instruction"]:
            return False
        picks = at_random(question, self.rng)
        if self.laptop.act(self.tokens[PLAYERS[seat]], "answer", question=question["id"], picks=picks):
            return False
        self.acknowledged.append((question["id"], seat, picks))
        return True

    def check_journals(self, data):
        saved = {}
        for deal in self.dealt | {ticket.partition("/")[0] for ticket, _, _ in self.acknowledged}:
            with closing(Journal(data / "games" / f"{deal}.sqlite")) as journal:
                for kind, key, value in journal.entries():
                    if kind == "answer":
                        name, _, seat = value["question"].partition("@")
                        chosen = {field: sorted(each) for field, each in value["picks"].items() if each}
                        saved.setdefault((f"{deal}/0/{key}/{name}", int(seat)), []).append(chosen)
                    elif kind == "end":
                        self.finished.add(deal)
        for ticket, seat, picks in self.acknowledged:
            assert {field: sorted(each) for field, each in picks.items() if each} in saved[ticket, seat]


@pytest.mark.parametrize("game", GAMES)
def test_no_acknowledged_action_is_lost_and_every_game_is_finished(tmp_path, game):
    rng, data = random.Random(game), tmp_path / "data"
    evening = Evening(rng)
    open_the_table = partial(Laptop, data, game, *SILENT, speed=60, env=os.environ | {"CAPTIONED": "1"})
    for _ in range(KILLS):
        with open_the_table() as laptop:
            threading.Timer(rng.uniform(0.02, 2), laptop.process.kill).start()
            with suppress(OSError, http.client.HTTPException), evening.at(laptop):
                while True:
                    evening.play_a_game()
            assert laptop.process.wait() == KILLED
        assert "Traceback" not in laptop.printed
    with open_the_table() as laptop, evening.at(laptop):
        evening.play_a_game()
    evening.check_journals(data)
    assert evening.acknowledged and evening.finished >= evening.dealt
    print(f"{game}: {KILLS} kills, {len(evening.finished)} games, {len(evening.acknowledged)} actions")
