"""Each page is answered in its reader's language."""

from contextlib import ExitStack

import flask

from narrator import lines

COOKIE = "language"
"""A guest's own choice, which goes before their browser's."""


def answer_in_their_language(app: flask.Flask) -> None:
    @app.before_request
    def begin() -> None:
        flask.g.reading = ExitStack()
        flask.g.reading.enter_context(lines.read_in(_wanted(flask.request)))

    @app.teardown_request
    def end(_: BaseException | None) -> None:
        flask.g.pop("reading", ExitStack()).close()


def _wanted(request: flask.Request) -> lines.Language | None:
    """A page's own requests name the language that it came in, so that its views match its words."""
    if request.endpoint == "table_screen":
        return None
    chosen = [] if request.path.startswith("/api/") else [request.cookies.get(COOKIE)]
    return next(filter(None, map(lines.find, [*chosen, *request.accept_languages.values()])), None)
