"""A mirror of the models on the loopback, which can be slow, drop the line or lack a file."""

import contextlib
import hashlib
import io
import random
import re
import threading
import time
import zipfile
from dataclasses import replace
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from voice.models import MEGABYTE, MODELS, unzip

PIECE = 2**16
WEIGHTS = random.Random(0).randbytes(5 * PIECE)


class Mirror(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.address = f"http://127.0.0.1:{self.server_port}"
        self.files = {}  # each path's bytes
        self.asked = []  # each request's model, and the first byte that it wanted
        self.bytes_a_second = float("inf")
        self.drops_after = None  # bytes of each answer
        self.takes_ranges = True
        self.is_flowing = threading.Event()  # cleared, every answer stalls after its first piece
        self.is_flowing.set()

    def stock(self, name, file, content):
        self.files[f"/{MODELS[name].folder}/{file}"] = content

    def lose(self, name):
        for file in MODELS[name].files:
            self.files.pop(f"/{MODELS[name].folder}/{file}", None)

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.is_flowing.set()
        self.shutdown()
        self.server_close()


def small_mirror(monkeypatch):
    """Makes each model a zip file of `WEIGHTS`, and sends this process's downloads here."""
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as zipped:
        zipped.writestr("model/weights", WEIGHTS)
    mirror, files = Mirror(), {"model.zip": hashlib.sha256(archive.getvalue()).hexdigest()}
    for name, model in MODELS.items():
        monkeypatch.setitem(MODELS, name, replace(model, files=files, install=unzip))
        mirror.stock(name, "model.zip", archive.getvalue())
    monkeypatch.setenv("NARRATOR_MIRROR", mirror.address)
    return mirror


def slow_mirror(models):
    """Serves the smallest model, from the copy in `models`, at 1 MB/s. The others never reach their end."""
    mirror, zeros = Mirror(), bytes(10**9)
    mirror.bytes_a_second = MEGABYTE
    for name, model in MODELS.items():
        for file in model.files:
            real = name == "meaning"
            mirror.stock(name, file, (model.fetch(models) / file).read_bytes() if real else zeros)
    return mirror


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        mirror = self.server
        start = int(re.sub(r"\D", "", self.headers["Range"])) if mirror.takes_ranges else 0
        names = {model.folder: name for name, model in MODELS.items()}
        mirror.asked.append((names[self.path.split("/")[1]], start))
        if self.path not in mirror.files:
            self.send_error(HTTPStatus.NOT_FOUND)
        elif not (rest := memoryview(mirror.files[self.path])[start:]):
            self.send_error(HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE)
        else:
            self.send_response(HTTPStatus.PARTIAL_CONTENT if mirror.takes_ranges else HTTPStatus.OK)
            self.send_header("Content-Length", str(len(rest)))
            self.end_headers()
            with contextlib.suppress(ConnectionError):
                self._pour(rest[: mirror.drops_after])

    def _pour(self, content):
        for at in range(0, len(content), PIECE):
            self.wfile.write(content[at : at + PIECE])
            self.server.is_flowing.wait()
            time.sleep(PIECE / self.server.bytes_a_second)

    def log_message(self, *_):
        pass
