"""The routes. They are listed in docs/reference.md."""

import gzip
import io
import mimetypes
import time
from collections.abc import Collection, Iterator
from typing import Protocol

import flask
import msgspec
import qrcode
from qrcode.image.svg import SvgPathFillImage
from werkzeug.exceptions import HTTPException

from narrator import lines
from narrator.refusal import NotAllowed, Refusal, UnknownToken
from narrator.words import Line, catalogue
from phone_ui import guards, readers

PING_SECONDS = 2
STREAM_SECONDS = 60
"""A sleeping phone never says goodbye, so no stream may hold its thread for long."""
FILE_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mp4": "video/mp4",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}
"""Python would ask Windows' registry, where `.js` may be plain text. Browsers refuse such a script."""
COMPRESSED = {"text/html", "text/css", "text/javascript", "image/svg+xml"}


class Stream(Protocol):
    closed: bool

    def next(self, timeout: float) -> bytes | None: ...
    def close(self) -> None: ...


class Table(Protocol):
    """All that the pages know of the table. Each method may raise `Refusal`."""

    def join(self, code: str, name: str, ticket: str, claim: bool = False) -> str: ...
    def act(self, token: str, body: bytes) -> None: ...
    def watch(self, token: str) -> Stream: ...
    def qr_text(self, token: str, wifi: bool) -> str: ...
    def setup_text(self, token: str, name: str) -> str: ...
    def relayed(self, token: str, start: int) -> list[str]: ...


class Joining(msgspec.Struct):
    code: str
    name: str
    ticket: str
    claim: bool = False
    """Ask for the seat that this name has already."""


def create_app(
    table: Table, hostnames: Collection[str] = (), limits: guards.Limits | None = None
) -> flask.Flask:
    """`hostnames` are the names that the laptop may be reached by, besides its addresses."""
    for suffix, file_type in FILE_TYPES.items():
        mimetypes.add_type(file_type, suffix)
    app = flask.Flask(__name__)
    limits = limits or guards.Limits()
    readers.answer_in_their_language(app)
    guards.protect(app, hostnames)
    app.jinja_env.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}

    @app.get("/")
    @app.get("/join/<code>")
    def phone_page(code: str = "") -> str:
        return _page("phone", styles=["phone", "choosing", "backstage", "script"])

    @app.get("/table")
    def table_screen() -> str:
        return _page("table", styles=["table", "street", "lobby", "maker", "digest"])

    @app.post("/api/join")
    def join() -> dict[str, str]:
        with limits.request(_address()), limits.guess(_address()):
            try:
                joining = msgspec.json.decode(flask.request.get_data(), type=Joining)
            except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
                raise Refusal(Line("refused.garbled", why=f"{error!s:.200}")) from None
            return {"token": table.join(joining.code, joining.name, joining.ticket, joining.claim)}

    @app.post("/api/act")
    def act() -> dict[str, str]:
        with limits.request(_address(), _token()):
            table.act(_token(), flask.request.get_data())
        return {}

    @app.get("/api/events")
    def events() -> flask.Response:
        with limits.request(_address(), _token()):
            stream = table.watch(_token())
        response = flask.Response(_events(stream), mimetype="text/event-stream")
        response.call_on_close(stream.close)
        return response

    @app.get("/api/qr.svg")
    def qr_code() -> flask.Response:
        with limits.request(_address(), _token()):
            text = table.qr_text(_token(), wifi=flask.request.args.get("of") == "wifi")
        picture = io.BytesIO()
        qrcode.make(text, image_factory=SvgPathFillImage, border=3).save(picture)
        return flask.Response(picture.getvalue(), mimetype="image/svg+xml")

    @app.get("/api/setup")
    def saved_setup() -> flask.Response:
        with limits.request(_address(), _token()):
            text = table.setup_text(_token(), flask.request.args.get("name", ""))
        return flask.Response(text, mimetype="application/json")

    @app.get("/api/relay")
    def relay() -> dict[str, list[str]]:
        with limits.request(_address(), _token()):
            return {"messages": table.relayed(_token(), flask.request.args.get("from", 0, type=int))}

    app.after_request(_compress)

    @app.errorhandler(Refusal)
    def refused(refusal: Refusal) -> tuple[dict[str, str | None], int]:
        status = 401 if isinstance(refusal, UnknownToken) else 403 if isinstance(refusal, NotAllowed) else 400
        return {"error": str(refusal), "kind": refusal.kind}, status

    @app.errorhandler(HTTPException)
    def failed(error: HTTPException) -> tuple[dict[str, str | None], int]:
        return {"error": error.description}, error.code or 400

    return app


def _page(page: str, styles: list[str]) -> str:
    """A page carries its words. A phone is spared those that only the table screen shows."""
    words = {
        key.removeprefix("page."): catalogue().variants(key)[0]
        for key in catalogue().lines
        if key.startswith("page.") and (page == "table" or not key.startswith("page.screen."))
    }
    return flask.render_template(
        "page.html",
        page=page,
        styles=["base", "board", "sheets", "floor", "way", "emblems", "scenery", *styles],
        needs_javascript=words.pop("needs_javascript"),
        too_old=words.pop("screen.too_old" if page == "table" else "too_old"),
        lines=words,
        language=lines.current(),
        languages=[{"value": each.code, "label": each.name} for each in lines.LANGUAGES.values()],
        largest_body=guards.LARGEST_BODY,
    )


def _compress(response: flask.Response) -> flask.Response:
    """Only the pages and their files. Compressing a view would undo the padding that hides its length."""
    if response.status_code == 200 and response.mimetype in COMPRESSED:
        response.vary.add("Accept-Encoding")
        if flask.request.accept_encodings["gzip"]:
            response.direct_passthrough = False
            response.data, response.content_encoding = gzip.compress(response.data, 6, mtime=0), "gzip"
    return response


def _token() -> str:
    return flask.request.headers.get("Authorization", "").removeprefix("Bearer ")


def _address() -> str:
    return flask.request.remote_addr or ""


def _events(stream: Stream) -> Iterator[bytes]:
    ends = time.monotonic() + STREAM_SECONDS
    while not stream.closed and time.monotonic() < ends:
        frame = stream.next(PING_SECONDS)
        yield b"data: " + frame + b"\n\n" if frame else b"event: ping\ndata:\n\n"
