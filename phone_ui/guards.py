"""Keeps other sites, code guessers and runaway phones from spoiling a game."""

import ipaddress
import threading
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit

import flask
from cachetools import LRUCache
from werkzeug.exceptions import Forbidden, RequestEntityTooLarge, TooManyRequests

from narrator.refusal import UnknownToken, WrongCode
from narrator.words import Line, catalogue

LARGEST_BODY = 4 * 1024 * 1024
"""Room for the longest file, at four bytes a character."""
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data: blob:; media-src 'self' data: blob:; "
        "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'self'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


def protect(app: flask.Flask, hostnames: Collection[str]) -> None:
    allowed = {"localhost", *(name.lower() for name in hostnames)}

    @app.before_request
    def refuse_strangers() -> None:
        request = flask.request
        if not _is_this_laptop(request.host, allowed):
            raise Forbidden(catalogue().render(Line("guards.wrong_host")))
        if request.origin not in (None, f"http://{request.host}"):
            raise Forbidden(catalogue().render(Line("guards.other_site")))
        if (request.content_length or 0) > LARGEST_BODY:
            raise RequestEntityTooLarge(catalogue().render(Line("guards.too_large", mb=LARGEST_BODY >> 20)))

    @app.after_request
    def add_headers(response: flask.Response) -> flask.Response:
        response.headers.update(HEADERS)
        if flask.request.path.startswith("/api/"):
            response.headers["Cache-Control"] = "no-store"
        return response


def _is_this_laptop(host: str, names: Collection[str]) -> bool:
    """Any bare address will do: only a name can be re-pointed at us by another site."""
    try:
        name = urlsplit(f"//{host}").hostname or ""
        return name in names or bool(ipaddress.ip_address(name))
    except ValueError:
        return False


class Allowance:
    """Each sender may spend `burst` at once, and earns `rate` back a second."""

    def __init__(self, burst: int, rate: float, refusal: Line, clock: Callable[[], float]) -> None:
        self._burst = burst
        self._rate = rate
        self._refusal = refusal
        self._clock = clock
        self._full_at: LRUCache[str, float] = LRUCache(1024)
        self._lock = threading.Lock()

    def spend(self, sender: str) -> None:
        with self._lock:
            now = self._clock()
            full_at = max(self._full_at.get(sender, now), now) + 1 / self._rate
            if round((full_at - now) * self._rate, 6) > self._burst:
                raise TooManyRequests(catalogue().render(self._refusal))
            self._full_at[sender] = full_at

    def refund(self, sender: str) -> None:
        with self._lock:
            self._full_at[sender] = self._full_at.get(sender, 0) - 1 / self._rate


class Limits:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        slow_down = Line("guards.slow_down")
        self._seats = Allowance(60, 20, slow_down, clock)
        self._strangers = Allowance(60, 10, slow_down, clock)
        self._guesses = Allowance(25, 0.1, Line("guards.wrong_codes"), clock)
        self._known: LRUCache[str, bool] = LRUCache(256)
        self._lock = threading.Lock()

    @contextmanager
    def request(self, address: str, token: str | None = None) -> Iterator[None]:
        """A token that the table has accepted has its own allowance, which no stranger can use up."""
        with self._lock:
            is_known = bool(token and self._known.get(token))
        if token and is_known:
            self._seats.spend(token)
        else:
            self._strangers.spend(address)
        try:
            yield
        except UnknownToken:
            with self._lock:
                self._known.pop(token or "", None)
            raise
        if token and not is_known:
            self._strangers.refund(address)
            with self._lock:
                self._known[token] = True

    @contextmanager
    def guess(self, address: str) -> Iterator[None]:
        """Charged up front, so that guesses sent side by side are counted too."""
        self._guesses.spend(address)
        wrong = False
        try:
            yield
        except WrongCode:
            wrong = True
            raise
        finally:
            if not wrong:
                self._guesses.refund(address)
