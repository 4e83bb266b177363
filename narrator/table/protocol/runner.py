"""The table's one writer. Taps, speech and the passing of time all come through its queue."""

import queue
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import Any, TypeAlias, TypeVar

from narrator import lines
from narrator.refusal import NotAllowed, Refusal
from narrator.table.protocol import access, commands, requests, spoken
from narrator.table.protocol.feed import Feed, Stream
from narrator.table.table import Table
from narrator.words import Line

TICK_SECONDS = 0.1
SLEEP_SECONDS = 15
"""A gap this long between two ticks means that the lid was closed."""

T = TypeVar("T")
Job: TypeAlias = tuple[Callable[[Table], Any], Future[Any]]


class Runner:
    """Any thread may call its methods. They return once the table has saved the change."""

    def __init__(self, table: Table, clock: Callable[[], float] = time.monotonic) -> None:
        self._table = table
        self._clock = clock
        self._feed = Feed(table)
        self._jobs: queue.SimpleQueue[Job] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._work, name="table", daemon=True)
        self._stopping = False
        self._door = threading.Lock()

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        """Jobs that are waiting are still done, and later ones are refused."""
        with self._door:
            self._stopping = True
        self._thread.join()
        self._feed.close()
        self._table.close()

    def wake(self) -> None:
        """Tick now, as when a line has just been spoken."""
        self.submit(lambda table: None)

    def submit(self, job: Callable[[Table], T]) -> Future[T]:
        done: Future[T] = Future()
        with self._door:
            if self._stopping:
                done.set_exception(Refusal(Line("refused.closing")))
            else:
                self._jobs.put((job, done))
        return done

    def call(self, job: Callable[[Table], T]) -> T:
        return self.submit(job).result()

    def join(self, code: str, name: str, ticket: str, claim: bool = False) -> str:
        return self.call(lambda table: access.join(table, code, name, ticket, claim))

    def act(self, token: str, body: bytes) -> None:
        command = commands.parse(body)
        self.call(lambda table: requests.handle(table, token, command))

    def hear(self, command: commands.Command) -> None:
        self.submit(lambda table: spoken.hear(table, command))

    def watch(self, token: str) -> Stream:
        language = lines.of_the_reader()
        return self.call(lambda table: self._feed.open(token, language))

    def qr_text(self, token: str, wifi: bool) -> str:
        invitation = self._table.invitation
        return self._for_host(
            token, lambda table: invitation.wifi_text() if wifi else invitation.url(table.evening.code)
        )

    def setup_text(self, token: str, name: str) -> str:
        return self._for_host(token, lambda table: table.evening.setup_named(name).text())

    def relayed(self, token: str, start: int) -> list[str]:
        def messages(table: Table) -> list[str]:
            access.identify(table, token)
            return ((table.conductor and table.conductor.saved.game.relayed) or [])[max(start, 0) :]

        return self.call(messages)

    def _for_host(self, token: str, job: Callable[[Table], str]) -> str:
        if not self.call(lambda table: access.identify(table, token)).is_host:
            raise NotAllowed(Line("refused.only_the_host"))
        return self.call(job)

    def _work(self) -> None:
        last, last_wall = self._clock(), time.time()
        while not (self._stopping and self._jobs.empty()):
            jobs = self._take_jobs()
            now, wall = self._clock(), time.time()
            slept = wall - last_wall > SLEEP_SECONDS
            if slept and self._table.is_playing and not self._table.paused:
                with self._table.mishaps.noted():
                    self._table.pause.begin(Line("slept"))
            self._table.tick(0 if slept else now - last)
            last, last_wall = now, wall
            for job, done in jobs:
                try:
                    done.set_result(job(self._table))
                except Exception as error:
                    done.set_exception(error)
                self._table.tick(0)  # so that the next job meets what this one brought about
            with suppress(Refusal), self._table.mishaps.safely():
                self._feed.publish(idle=not jobs)

    def _take_jobs(self) -> list[Job]:
        """Whatever is waiting, so that a burst of taps costs one round of views."""
        jobs = []
        with suppress(queue.Empty):
            rest = self._table.narration.rest_left or TICK_SECONDS  # so that a pause ends on time
            jobs.append(self._jobs.get(timeout=min(rest, TICK_SECONDS)))
            jobs += [self._jobs.get_nowait() for _ in range(self._jobs.qsize())]
        return jobs
