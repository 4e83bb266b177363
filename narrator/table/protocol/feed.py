"""Sends views to the screens in such a way that their number, size and timing give nothing away."""

import threading

import msgspec

from narrator import lines
from narrator.refusal import UnknownToken
from narrator.table.protocol.access import identify
from narrator.table.protocol.views import own_view, public_view
from narrator.table.protocol.views.shapes import ChecklistView, PublicView
from narrator.table.table import Table

BEAT_SECONDS = 0.5
STREAMS_A_SEAT = 3


def _private_size(view: PublicView) -> int:
    """Room for the longest private view, from what its lists can hold. All of that is public."""
    listed = [item for panel in view.board.panels if isinstance(panel, ChecklistView) for item in panel.items]
    for_names = sum(256 + 8 * len(msgspec.json.encode(seat.name)) for seat in view.seats)
    return 3072 + for_names + sum(96 + 2 * len(msgspec.json.encode(item)) for item in listed)


class Stream:
    """One open page. A slow reader misses frames, and holds nobody up."""

    def __init__(self, token: str, is_phone: bool, language: lines.Language | None) -> None:
        self.token = token
        self.language = language
        """`None` follows the table's."""
        self.is_phone = is_phone
        self.closed = False
        self.private = b""
        self._frame: bytes | None = None
        self._changed = threading.Condition()

    def send(self, frame: bytes) -> None:
        with self._changed:
            self._frame = frame
            self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self.closed = True
            self._changed.notify()

    def next(self, timeout: float) -> bytes | None:
        """The newest frame, or `None` if none came in time."""
        with self._changed:
            self._changed.wait_for(lambda: self._frame or self.closed, timeout)
            frame, self._frame = self._frame, None
            return frame


class Feed:
    """All phones get a frame whenever something public changes.

    During a secret step they get one on a steady beat, and never because somebody tapped.
    """

    def __init__(self, table: Table) -> None:
        self._table = table
        self._streams: list[Stream] = []
        self._public = b""
        self._next_beat = 0.0

    def open(self, token: str, language: lines.Language | None = None) -> Stream:
        caller = identify(self._table, token)
        self._table.invitation.has_brought_a_phone |= bool(caller.guests)
        own = [stream for stream in self._streams if stream.token == token and not stream.closed]
        if len(own) >= STREAMS_A_SEAT:
            own[0].close()
        self._streams.append(
            stream := Stream(token, not caller.is_screen, language if caller.guests else None)
        )
        return stream

    def close(self) -> None:
        for stream in self._streams:
            stream.close()

    def publish(self, idle: bool = False) -> None:
        """`idle` says that only time has passed. The phones' own views then wait for the beat."""
        table = self._table
        self._streams = [stream for stream in self._streams if not stream.closed]
        if not self._streams:
            return
        view = public_view(table)
        public = msgspec.json.encode(view)
        is_news, is_beat = public != self._public, table.clock.now >= self._next_beat
        if is_news or is_beat:
            self._public, self._next_beat = public, table.clock.now + BEAT_SECONDS
        to_all = is_news or (is_beat and view.secret)
        phones_may_change = not view.secret and (is_beat or not idle)
        due, cast = [], table.current.cast()
        for stream in self._streams:
            try:
                caller = identify(table, stream.token)
            except UnknownToken:
                stream.close()
                continue
            # A narrator's view is far longer, so it must not set the size of the players'.
            stream.is_phone = not (caller.is_screen or caller.is_narrator)
            is_due = to_all or not stream.private
            if is_due or phones_may_change or not stream.is_phone:
                with lines.read_in(stream.language):
                    own = own_view(table, caller, cast)
                if (private := msgspec.json.encode(own)) != stream.private or is_due:
                    stream.private = private
                    due.append(stream)
        # Should a view outgrow its room, all grow alike, so that none stands out.
        longest = max((len(stream.private) for stream in self._streams if stream.is_phone), default=0)
        size = longest + -longest % _private_size(view)
        publics = {None: public, lines.current(): public}
        for language in {stream.language for stream in due} - publics.keys():
            with lines.read_in(language):
                publics[language] = msgspec.json.encode(public_view(table))
        for stream in due:
            head = b'{"now":%.2f,' % table.clock.now + publics[stream.language][1:-1] + b","
            stream.send(head + stream.private.ljust(size * stream.is_phone)[1:])
