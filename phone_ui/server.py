"""Serves the app on waitress."""

import logging
import socket
import threading
from typing import Any

import flask
import waitress.server
import waitress.wasyncore
from waitress.channel import HTTPChannel

from narrator.refusal import Refusal
from narrator.words import Line
from phone_ui.guards import LARGEST_BODY

DEFAULT_PORT = 8642
"""Always the same, so that open pages find the table again after a restart."""
THREADS = 140
"""Each stream holds one: three for each of 40 guests and the screen, and some left over for taps."""
CONNECTIONS = 480
CONNECTIONS_AN_ADDRESS = 300
"""Leaves room for everyone else, and still fits a whole table behind one hotspot or container bridge."""


def listen(interface: str, port: int | None) -> socket.socket:
    """Take the given port, or else the first free one from the default on."""
    for candidate in range(DEFAULT_PORT, DEFAULT_PORT + 20) if port is None else [port]:
        try:
            return socket.create_server((interface, candidate), backlog=256)
        except (OSError, OverflowError) as error:
            why = getattr(error, "strerror", None) or str(error)
    raise Refusal(Line("serve.no_port", port=str(candidate), why=why.partition(" (while")[0]))


class _Channel(HTTPChannel):
    """Gives each write a new buffer. Waitress would keep 16 MB of what it has sent, for every stream.

    A lower watermark would do the same, but would also let each sleeping phone block a thread.
    """

    def write_soon(self, data: bytes) -> int:
        self.current_outbuf_count = self.adj.outbuf_high_watermark
        return super().write_soon(data)


class Server:
    def __init__(self, app: flask.Flask, listener: socket.socket) -> None:
        logging.getLogger("waitress").setLevel(logging.ERROR)
        self._channels: dict[int, Any] = {}
        server: Any = waitress.server.create_server(
            app,
            map=self._channels,
            sockets=[listener],
            threads=THREADS,
            connection_limit=CONNECTIONS,
            channel_timeout=30,
            cleanup_interval=5,
            max_request_header_size=16 * 1024,
            max_request_body_size=2 * LARGEST_BODY,  # a little over still gets the app's own, plainer refusal
            ident=None,
        )
        server.channel_class = self._admit
        self._server = server
        self._thread = threading.Thread(target=self._server.run, name="server", daemon=True)

    def _admit(self, server: Any, connection: socket.socket, address: Any, *more: Any, **named: Any) -> None:
        open_already = sum(each.addr[0] == address[0] for each in server.active_channels.values())
        if open_already < CONNECTIONS_AN_ADDRESS:
            _Channel(server, connection, address, *more, **named)
        else:
            connection.close()

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        """Streams must have been closed first, or their threads linger."""
        self._server.task_dispatcher.shutdown()
        self._server.trigger.pull_trigger(lambda: waitress.wasyncore.close_all(self._channels))
        self._thread.join()
