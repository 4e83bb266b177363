"""The real server in a process of its own, so that it can be killed. Its clock moves only when told to."""

import multiprocessing

from tests.live import HOSTNAME, live_table
from tests.party import Transcript

LONGEST_LULL_SECONDS = 2000


class Laptop:
    def __init__(self, folder, game):
        self.folder, self.game, self.port = folder, game, 0
        self.start()

    def start(self):
        processes = multiprocessing.get_context("spawn")
        self._pipe, far_end = processes.Pipe()
        self._process = processes.Process(target=_serve, args=(far_end, self.folder, self.game, self.port))
        self._process.start()
        far_end.close()
        self.port, code, self.host_key = self._pipe.recv()
        self.join_url = f"http://{HOSTNAME}:{self.port}/join/{code}"
        self.screen_url = f"http://{HOSTNAME}:{self.port}/table#{self.host_key}"

    def kill(self):
        self._process.kill()
        self._process.join()
        self._process.close()
        self._pipe.close()

    def call(self, function, *arguments):
        """`function(table, ...)` on the table's own thread. It must be a module's, to be sent there."""
        self._pipe.send((function, arguments))
        if isinstance(result := self._pipe.recv(), Exception):
            raise result
        return result


def pass_time(table, seconds):
    table.tick(seconds)


def skip_lull(table, look, seen):
    """Let time pass until `look(table)` is no longer what was `seen`."""
    for _ in range(LONGEST_LULL_SECONDS):
        if look(table) != seen:
            return
        table.tick(1)
    raise AssertionError(f"The game is stuck at {seen}.")


def said(table):
    return table.room.lines


def _serve(pipe, folder, game, port):
    with live_table(folder, game=game, port=port, speed=0, room=Transcript()) as live:
        pipe.send((live.port, live.code, live.host_key))
        while True:
            function, arguments = pipe.recv()
            try:
                pipe.send(live.runner.call(lambda table: function(table, *arguments)))  # noqa: B023
            except Exception as error:
                pipe.send(AssertionError(repr(error)))
