"""The real `narrator` command in a process of its own, and a bare client for its routes.

Run as a module, this is that command with a clock that goes `SPEED` times as fast.
"""

import functools
import http.client
import json
import os
import re
import subprocess
import sys
from contextlib import closing
from pathlib import Path

ROOT = Path(__file__).parent.parent
COMMAND = str(Path(sys.executable).with_name("narrator"))
SILENT = ("--voice", "off", "--ears", "off")


class Client:
    def __init__(self, port):
        self.port = port

    def open(self, method, path, token="", body=None, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        try:
            connection.request(method, path, body, {"Authorization": f"Bearer {token}", **headers})
            return connection, connection.getresponse()
        except BaseException:
            connection.close()
            raise

    def request(self, *arguments, **more):
        connection, response = self.open(*arguments, **more)
        with closing(connection):
            return response.status, response.read()

    def post(self, path, token="", /, **fields):
        status, body = self.request("POST", path, token, json.dumps(fields))
        return status, json.loads(body)

    def join(self, code, name):
        status, reply = self.post(
            "/api/join", code=code, name=name, ticket=f"the ticket of the phone of {name}"
        )
        assert status == 200, reply
        return reply["token"]

    def act(self, token, do, /, **fields):
        """The refusal, if there is one."""
        return self.post("/api/act", token, do=do, **fields)[1].get("error")

    def view(self, token):
        connection, response = self.open("GET", "/api/events", token)
        with closing(connection), response:
            for line in response:
                if line.startswith(b"data: ") and line.endswith(b"\n"):
                    return json.loads(line[6:])
        raise ConnectionError(f"no view came, with status {response.status}")


class Laptop(Client):
    """Starts at once, and is ready when it has printed its address."""

    def __init__(self, data, *arguments, speed=1, port=0, env=None):
        command = (COMMAND,) if speed == 1 else (sys.executable, "-m", "tests.process")
        where = ("--no-browser", "--address", "table.test", "--bind", "127.0.0.1", "--port", str(port))
        self.process = subprocess.Popen(
            [*command, *arguments, *where, "--data", str(data)],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            cwd=ROOT if speed != 1 else Path(data).parent,
            env=(env or os.environ) | {"SPEED": str(speed)},
        )
        self.printed = ""
        while "Ctrl-C" not in self.printed:
            line = self.process.stdout.readline()
            assert line, self.printed
            self.printed += line
        self.join_url, port, self.code = re.search(r"(http://\S+:(\d+)/join/(\w+))", self.printed).groups()
        super().__init__(int(port))
        self.host_key = (Path(data) / "host-key").read_text()
        self.screen_url = f"http://table.test:{self.port}/table#{self.host_key}"

    def host(self, do, /, **fields):
        return self.act(self.host_key, do, **fields)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        try:
            self.printed += self.process.communicate(timeout=60)[0]
        finally:
            self.process.kill()


if __name__ == "__main__":
    from narrator.cli import main, play
    from tests.live import FastClock

    play.Runner = functools.partial(play.Runner, clock=FastClock(float(os.environ["SPEED"])))
    sys.exit(main())
