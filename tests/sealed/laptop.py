"""The table in a process of its own, so that it can be killed, and with a fast clock."""

import json
import subprocess
import sys
from pathlib import Path

from tests.live import live_table

SPEED = 40


class Laptop:
    def __init__(self, folder):
        self.folder = folder
        self.port = 0
        self.start()

    def start(self):
        command = [sys.executable, "-m", __name__, str(self.folder), str(self.port)]
        root = Path(__file__).parents[2]
        self._process = subprocess.Popen(command, cwd=root, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.port, self.join_url, self.screen_url = json.loads(self._process.stdout.readline())

    def kill(self):
        self._process.kill()
        self._process.communicate()


if __name__ == "__main__":
    with live_table(Path(sys.argv[1]), game="resistance", speed=SPEED, port=int(sys.argv[2])) as live:
        print(json.dumps([live.port, live.join_url, live.screen_url]), flush=True)
        sys.stdin.read()  # so that it cannot outlive the test
