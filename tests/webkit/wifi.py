"""A device's own link to the laptop, which a test can cut."""

import select
import socket
import socketserver
import threading
from contextlib import suppress


class WiFi(socketserver.ThreadingTCPServer):
    """The browser's HTTP proxy. Whatever is asked for, it only ever leads to the table on loopback.

    So `table.test` needs no name server, and the pages are no secure context, just as on a real phone.
    """

    daemon_threads = True

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Connection)
        self.table_port = 0
        self.is_up = True
        threading.Thread(target=self.serve_forever, daemon=True).start()

    @property
    def address(self) -> str:
        return "{}:{}".format(*self.server_address)

    def close(self) -> None:
        self.shutdown()
        self.server_close()


class _Connection(socketserver.BaseRequestHandler):
    def handle(self) -> None:
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.server.table_port)) as table:
            self._pass_on({self.request: table, table: self.request})
        if not self.server.is_up:
            self._swallow()

    def _pass_on(self, other_end: dict[socket.socket, socket.socket]) -> None:
        while True:
            for end in select.select(other_end, [], [])[0]:
                if not self.server.is_up or not (data := end.recv(65536)):
                    return
                other_end[end].sendall(data)

    def _swallow(self) -> None:
        """A lost connection says nothing, and never comes back: the page has to notice by itself."""
        with suppress(OSError):
            while self.request.recv(65536):
                pass
