"""The least that could do the table's job: one SQLite row a tap, and an event to every stream."""

import queue
import socket
import sqlite3
import sys
import threading

import flask
import waitress

from phone_ui.server import THREADS

app = flask.Flask(__name__)
streams = []
lock = threading.Lock()
db = sqlite3.connect(sys.argv[1], check_same_thread=False)
db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE taps (body)")


@app.post("/api/act")
def act():
    with lock, db:
        number = db.execute("INSERT INTO taps VALUES (?)", [flask.request.get_data()]).lastrowid
    for stream in streams:
        stream.put(number)
    return {}


@app.get("/api/events")
def events():
    streams.append(stream := queue.SimpleQueue())
    stream.put(0)
    return flask.Response(
        (f"data: {number}\n\n" for number in iter(stream.get, None)), mimetype="text/event-stream"
    )


listener = socket.create_server(("127.0.0.1", 0))
print(listener.getsockname()[1], flush=True)
waitress.serve(app, sockets=[listener], threads=THREADS, connection_limit=400, _quiet=True)
