"""Thirty phones: how soon a tap reaches them all, and how the table bears a long evening and a crowd."""

import gc
import json
import selectors
import socket
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil

from tests.benchmarks._report import Figure, p95, report
from tests.browser.chaos import recovery_seconds
from tests.live import live_table
from tests.party import NAMES, Party, passing
from tests.process import ROOT, SILENT, Client, Laptop
from tests.soundcard import SoundCard, speech, wait_until

ROUNDS = 7
"""In each, all phones but one tap."""
AWAITED = b'"awaited":true'


def request(line, token, body=""):
    headers = f"Host: localhost\r\nAuthorization: Bearer {token}\r\nContent-Length: {len(body)}"
    return f"{line} HTTP/1.1\r\n{headers}\r\n\r\n{body}".encode()


class Phones:
    """Open event streams, all read by one thread so that the measuring costs little."""

    def __init__(self, port, tokens):
        self._selector = selectors.DefaultSelector()
        self._port = port
        for token in tokens:
            stream = socket.create_connection(("127.0.0.1", port))
            stream.sendall(request("GET /api/events", token))
            self._selector.register(stream, selectors.EVENT_READ)
        self._until(lambda frame: True)

    def tap(self, token, body, shows):
        """Seconds from sending the tap until the last phone has a whole frame that shows it."""
        with socket.create_connection(("127.0.0.1", self._port)) as connection:
            time.sleep(0.03)
            start = time.perf_counter()
            connection.sendall(request("POST /api/act", token, json.dumps(body).ljust(512)))
            self._until(shows)
            seconds = time.perf_counter() - start
            assert connection.recv(4096).startswith(b"HTTP/1.1 200")
        return seconds

    def _until(self, shows):
        unread = {key.fileobj: b"" for key in self._selector.get_map().values()}
        while unread:
            ready = self._selector.select(30)
            assert ready, "a phone was never updated"
            for key, _ in ready:
                data = key.fileobj.recv(1 << 20)
                if key.fileobj in unread:
                    *frames, unread[key.fileobj] = (unread[key.fileobj] + data).split(b"\n\n")
                    if any(b"data: " in frame and shows(frame) for frame in frames):
                        del unread[key.fileobj]

    def close(self):
        for key in self._selector.get_map().values():
            key.fileobj.close()


def bare_taps(folder):
    command = [sys.executable, "-m", "tests.benchmarks._bare", str(folder / "bare.sqlite")]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as server:
        try:
            phones = Phones(int(server.stdout.readline()), NAMES)
            return [phones.tap("", {}, lambda frame: True) for _ in range((len(NAMES) - 1) * ROUNDS)]
        finally:
            server.kill()


def ready_taps(laptop, tokens, rounds=ROUNDS):
    """All but one of the phones tap Ready, which every phone shows."""
    seconds = []
    for _ in range(rounds):
        laptop.host("end")
        laptop.host("start")
        while not (question := laptop.view(tokens[0])["question"]):
            time.sleep(0.2)
        while laptop.view(laptop.host_key)["caption"] != laptop.view(laptop.host_key)["story"][-1]:
            time.sleep(0.2)
        phones = Phones(laptop.port, tokens)
        for done, token in enumerate(tokens[:-1], 1):
            answer = {"do": "answer", "question": question["id"]}
            left = len(tokens) - done
            seconds.append(phones.tap(token, answer, lambda frame, n=left: frame.count(AWAITED) == n))
        phones.close()
    return seconds


def seat(laptop):
    return [laptop.join(laptop.code, name) for name in NAMES]


def taps_while_hearing(folder):
    with (
        SoundCard() as card,
        Laptop(folder / "hearing", "--voice", "off", "--ears", "whisper", speed=20, env=card.env) as laptop,
    ):
        tokens = seat(laptop)
        while laptop.view(laptop.host_key)["sound"]["state"] != "listening":
            time.sleep(0.5)
        remarks, quiet = (
            [speech(text) for text in ("I trust Ben.", "It was not me!", "Who do we pick?")],
            threading.Event(),
        )

        def chatter():
            while not quiet.wait(0.4):
                remarks.append(remarks.pop(0))
                card.play(remarks[0])

        talker = threading.Thread(target=chatter)
        talker.start()
        try:
            return ready_taps(laptop, tokens)
        finally:
            quiet.set()
            talker.join()


def taps_in_a_crowd(laptop, tokens):
    """A hundred strangers hold connections half open, and a hundred more keep asking with no token."""
    over = threading.Event()

    def pester():
        while not over.wait(1):
            with (
                suppress(OSError),
                socket.create_connection(("127.0.0.1", laptop.port), 5, ("127.0.0.2", 0)) as each,
            ):
                each.sendall(b"GET /api/events HTTP/1.1\r\nHost: localhost\r\n\r\n")
                each.recv(4096)

    with ExitStack() as crowd:
        crowd.callback(over.set)
        for _ in range(100):
            idle = socket.create_connection(("127.0.0.1", laptop.port), 5, ("127.0.0.2", 0))
            crowd.enter_context(idle).sendall(b"POST /api/act HTTP/1.1\r\n")
            threading.Thread(target=pester, daemon=True).start()
        return ready_taps(laptop, tokens, rounds=3)


def longest_resume(folder):
    """Thirty players who never vote anyone out, and sit through every discussion."""
    table = Party(folder / "long", 30, preset="intrigue", wolves_win="last_villager", discussion=600).start()
    while sum(not each["out"] for each in table.public()["seats"]) > 7:
        if not (table.key or "").endswith("/talk"):
            table.answer_all(passing)
        table.table.tick(3)
    entries = len(table.table.conductor.saved.journal.entries())
    table.close()
    start = time.perf_counter()
    table.open()
    seconds = time.perf_counter() - start
    assert table.key or table.table.conductor.saved.cues
    table.close()
    return seconds, entries


def long_evening(folder):
    """Memory in MB and threads, after 20 games and after 200, with a screen watching."""
    samples = []
    with live_table(folder / "evening", bots=8, speed=100_000) as live:
        client = Client(live.port)
        for game in range(1, 201):
            client.act(live.host_key, "play", game=["werewolf", "mafia", "resistance", "spyfall"][game % 4])
            client.view(live.host_key)
            wait_until(lambda: live.runner.call(lambda table: table.tick(30) or not table.is_playing))
            if game in (20, 200):
                gc.collect()
                samples.append((psutil.Process().memory_info().rss / 1e6, threading.active_count()))
    return samples


def main(folder):
    bare = p95(bare_taps(folder)) * 1000
    with Laptop(folder / "quiet", *SILENT, speed=20) as laptop:
        tokens = seat(laptop)
        ours, crowded = p95(ready_taps(laptop, tokens)) * 1000, p95(taps_in_a_crowd(laptop, tokens)) * 1000
    hearing = p95(taps_while_hearing(folder)) * 1000
    resume, entries = longest_resume(folder)
    (early_mb, early_threads), (late_mb, late_threads) = long_evening(folder)
    returns = recovery_seconds()
    flat = late_mb < early_mb * 1.1 and late_threads <= early_threads
    report(
        [
            Figure("bare stream, tap to last phone, p95", f"{bare:.1f} ms"),
            Figure(
                "the table, tap to last phone, p95",
                f"{ours:.1f} ms",
                "twice the bare stream",
                ours <= 2 * bare,
            ),
            Figure("while the recogniser works", f"{hearing:.1f} ms", "under 100 ms", hearing < 100),
            Figure("with 200 strangers connecting", f"{crowded:.1f} ms, every tap shown"),
            Figure(f"resuming a game of {entries} entries", f"{resume:.2f} s", "under 1 s", resume < 1),
            Figure(
                "from 20 games to 200",
                f"{early_mb:.0f} to {late_mb:.0f} MB, {early_threads} to {late_threads} threads",
                "flat",
                flat,
            ),
            Figure(
                f"slowest of {len(returns)} phones coming back",
                f"{max(returns):.2f} s",
                "2 s",
                max(returns) <= 2,
            ),
        ]
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
