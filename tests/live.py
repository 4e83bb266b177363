"""The real server in this process, on loopback, with a clock that a test can speed up or stop."""

import random
import threading
import time
from contextlib import contextmanager
from dataclasses import dataclass

from narrator.games import all_games
from narrator.table.protocol.runner import Runner
from narrator.table.room import Room
from narrator.table.seating.network import Invitation
from narrator.table.storage.store import Store
from narrator.table.table import Table
from phone_ui.app import create_app
from phone_ui.guards import Limits
from phone_ui.server import Server, listen

HOSTNAME = "table.test"


class Captioned(Room):
    """Silent, but taken for a voice, so that nights are called."""

    can_speak = True


class FastClock:
    """Runs `speed` times as fast as the real one. Set `speed` at any time; 0 stops it."""

    def __init__(self, speed):
        self.speed = speed
        self._now = 0.0
        self._read_at = time.monotonic()
        self._lock = threading.Lock()

    def __call__(self):
        with self._lock:
            real = time.monotonic()
            self._now += (real - self._read_at) * self.speed
            self._read_at = real
            return self._now

    def jump(self, seconds):
        with self._lock:
            self._now += seconds


@dataclass
class LiveTable:
    runner: Runner
    """`runner.call(lambda table: ...)` reads or changes the table safely."""
    clock: FastClock
    port: int
    code: str
    host_key: str

    @property
    def url(self):
        return f"http://{HOSTNAME}:{self.port}"

    @property
    def join_url(self):
        return f"{self.url}/join/{self.code}"

    @property
    def screen_url(self):
        return f"{self.url}/table#{self.host_key}"


@contextmanager
def live_table(folder, *, game=None, bots=0, speed=1, seed=0, port=0, room=None, limits=None):
    """Entering again with the same folder and port is a restart of the laptop."""
    listener = listen("127.0.0.1", port)
    invitation = Invitation(listener.getsockname()[1], [HOSTNAME])
    table = Table(Store(folder), all_games(), room or Captioned(), invitation, random.Random(seed))
    table.lay(game, bots)
    clock = FastClock(speed)
    runner = Runner(table, clock)
    server = Server(create_app(runner, [HOSTNAME], limits or Limits(FastClock(max(speed, 1)))), listener)
    live = LiveTable(runner, clock, invitation.port, table.evening.code, table.store.host_key)
    runner.start()
    server.start()
    try:
        yield live
    finally:
        runner.stop()
        server.stop()
