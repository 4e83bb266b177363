"""What the server spends on a stream."""

import http.client
import threading
import tracemalloc
from contextlib import closing

import flask

from phone_ui.server import Server, listen

FRAME = b" " * 30_000


def test_a_stream_keeps_nothing_of_what_it_has_sent():
    app, was_read = flask.Flask(__name__), threading.Semaphore(0)

    @app.get("/")
    def frames():
        for _ in range(200):
            yield FRAME
            was_read.acquire(timeout=60)

    server = Server(app, listener := listen("127.0.0.1", 0))
    server.start()
    tracemalloc.start()
    try:
        with closing(http.client.HTTPConnection(*listener.getsockname())) as phone:
            phone.request("GET", "/")
            stream = phone.getresponse()
            while stream.read(len(FRAME)):
                was_read.release()
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
        server.stop()
    assert peak < 100 * len(FRAME)
