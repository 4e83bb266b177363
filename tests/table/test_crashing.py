"""The real process is killed at random moments. Set KILLS=25 for a hundred over the four games."""

import http.client
import os
import random
import threading
from contextlib import closing, suppress

import pytest

from narrator.table.storage.journal import Journal
from tests.conformance.setups import GAMES
from tests.party import NAMES, at_random
from tests.process import SILENT, Laptop

pytestmark = pytest.mark.crash

KILLS = int(os.environ.get("KILLS", "3"))
PLAYERS = NAMES[:6]


class Evening:
    """Guests who play on, whatever happens to the laptop."""

    def __init__(self, rng):
        self.rng = rng
        self.tokens = {}
        self.acknowledged = []
        self.dealt, self.finished = set(), set()

    def play_a_game(self, laptop):
        seated = [seat["name"] for seat in laptop.view(laptop.host_key)["seats"]]
        assert set(self.tokens) <= set(seated), "a seat was lost"
        for name in PLAYERS:
            self.tokens[name] = laptop.join(laptop.code, name)
        while (screen := laptop.view(laptop.host_key))["stage"] != "over":
            assert "unfinished" in (screen["notice"] or "unfinished")
            if screen["stage"] == "lobby":
                assert laptop.host("start") is None
            elif screen["paused"]:
                assert laptop.host("resume") is None
            self.dealt |= {screen["deal"]} - {""}
            for seat, token in enumerate(self.tokens.values()):
                self.answer(laptop, seat, token)
        assert laptop.host("lobby") is None

    def answer(self, laptop, seat, token):
        view = laptop.view(token)
        question = view["question"]
        if question and (not question["answered"] or "pick the same" in view["instruction"]):
            picks = at_random(question, self.rng) if not question["tucked"] else None
            if picks is not None and not laptop.act(token, "answer", question=question["id"], picks=picks):
                self.acknowledged.append((question["id"], seat, picks))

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
    for _ in range(KILLS):
        with Laptop(data, game, *SILENT, speed=60) as laptop:
            threading.Timer(rng.uniform(0.02, 2), laptop.process.kill).start()
            with suppress(OSError, http.client.HTTPException):
                while True:
                    evening.play_a_game(laptop)
            assert laptop.process.wait() == -9
        assert "Traceback" not in laptop.printed
    with Laptop(data, game, *SILENT, speed=60) as laptop:
        evening.play_a_game(laptop)
    evening.check_journals(data)
    assert evening.acknowledged and evening.finished >= evening.dealt
    print(f"{game}: {KILLS} kills, {len(evening.finished)} games, {len(evening.acknowledged)} actions")
