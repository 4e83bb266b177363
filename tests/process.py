"""The real `narrator` command in a process of its own, and a bare client for its routes.

Run as a module, this is that command with a clock that goes `SPEED` times as fast. With `CAPTIONED`,
its captions pass for a voice, so that roles are still called at night.
"""

import functools
import http.client
import json
import os
import re
import subprocess
import sys
import threading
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

    def events(self, token):
        """The views of one stream, with `None` for each ping."""
        connection, response = self.open("GET", "/api/events", token)
        with closing(connection), response:
            if response.status != 200:
                raise ConnectionError(f"no stream came, but status {response.status}")
            for line in response:
                if line.startswith(b"data:") and line.endswith(b"\n"):
                    yield json.loads(line[5:].strip() or b"null")

    def view(self, token):
        """One look, which counts against the rate limit. To wait for something, `follow`."""
        with closing(self.events(token)) as events:
            for view in filter(None, events):
                return view
        raise ConnectionError("the stream ended without a view")

    def follow(self, token):
        return Follower(self, token)


class Follower:
    """Keeps a stream open, as a page does. Its views raise `ConnectionError` once the table is gone."""

    def __init__(self, client, token):
        self._newest = self._trouble = None
        self._is_wanted = True
        self._changed = threading.Condition()
        threading.Thread(target=self._follow, args=(client, token), daemon=True).start()

    @property
    def view(self):
        return self.until(lambda view: True)

    def until(self, reached, seconds=None):
        """The newest view, as soon as it is as `reached` wants or `seconds` have passed."""
        with self._changed:
            self._changed.wait_for(lambda: self._trouble or (self._newest and reached(self._newest)), seconds)
            if self._trouble:
                raise ConnectionError("the stream broke") from self._trouble
            return self._newest

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._is_wanted = False

    def _follow(self, client, token):
        try:
            while self._is_wanted:  # the table ends each stream after a minute
                for view in client.events(token):
                    if not self._is_wanted:
                        return
                    with self._changed:
                        self._newest = view or self._newest
                        self._changed.notify_all()
        except (OSError, http.client.HTTPException) as trouble:
            with self._changed:
                self._trouble = trouble
                self._changed.notify_all()


class Laptop(Client):
    """Starts at once, and is ready when it has printed its address."""

    def __init__(self, data, *arguments, speed=1, port=0, env=None, command=(COMMAND,)):
        command = command if speed == 1 else (sys.executable, "-m", "tests.process")
        where = ("--no-browser", "--address", "table.test", "--bind", "127.0.0.1", "--port", str(port))
        self.process = subprocess.Popen(
            [*command, *arguments, *where, "--data", str(data)],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            cwd=ROOT if speed != 1 else Path(data).parent,
            env={"NARRATOR_NO_DOWNLOAD": "1", **(env or os.environ)}
            | {"SPEED": str(speed), "PYTHONIOENCODING": "utf-8"},
        )
        self.printed = ""
        while not re.search("(Ctrl|Strg)[-+]C", self.printed):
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
    if os.environ.get("CAPTIONED"):
        play.LaptopRoom.can_speak = True
    sys.exit(main())
