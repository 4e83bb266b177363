"""Downloads the models that the table wants behind the game, one at a time and the smallest first."""

import math
import threading
import time
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

from narrator.refusal import Refusal
from narrator.words import Line, Text
from voice.models import KINDS, MODELS, Model, Offline

GLANCE_SECONDS = 0.25
RETRY_SECONDS = 60  # the laptop may join another network


class Status(NamedTuple):
    state: Literal["coming", "stuck", "held"]
    news: Text
    share: float = 0.0  # of the model that is coming


class _Failure(NamedTuple):
    refusal: Refusal
    retry_at: float


class _Interrupted(Exception):
    """The model that was coming is no longer the next."""


class Arrivals:
    """Whoever wants a model looks for it in the folder. Every method returns at once."""

    def __init__(
        self,
        models: Path,
        wanted: Callable[[], Iterable[str]],
        clock: Callable[[], float] = time.monotonic,
        known: Mapping[str, Model] = MODELS,
    ) -> None:
        self._known = known
        self._models = models
        self._wanted = wanted
        self._clock = clock
        self._allowed = False
        self._shares: dict[str, float] = {}
        self._failures: dict[str, _Failure] = {}
        self._closed = threading.Event()
        threading.Thread(target=self._run, name="arrivals", daemon=True).start()

    def allow(self, on: bool) -> None:
        """Nothing comes until this is on. Switching it on also tries again whatever failed."""
        self._allowed, self._failures = on, {}

    def close(self) -> None:
        """A download is abandoned where it stands, for the next start to finish."""
        self._allowed = False
        self._closed.set()

    @property
    def status(self) -> Status | None:
        """None when nothing is missing."""
        missing, failures = self._missing(), dict(self._failures)
        if not missing:
            return None
        if not self._allowed:
            megabytes = sum(self._known[name].megabytes for name in missing)
            return Status("held", Line("voice.arrival.held", models=_named(missing), megabytes=megabytes))
        if coming := [name for name in missing if name not in failures]:
            return self._progress(coming[0], failed=[name for name in missing if name in failures])
        for name in missing:
            if not isinstance(refusal := failures[name].refusal, Offline):
                return Status("stuck", refusal.why)
        return Status("stuck", Line("voice.arrival.offline", models=_named(missing)))

    def _progress(self, name: str, failed: list[str]) -> Status:
        share, total = self._shares.get(name, 0.0), self._known[name].megabytes
        key = "voice.arrival.installing" if share == 1 else "voice.arrival.coming"
        news = Line(key, model=_named([name]), done=int(share * total), total=total)
        if failed:
            news = Line("voice.arrival.without", news=news, models=_named(failed))
        return Status("coming", news, round(share, 2))

    def _missing(self) -> list[str]:
        wanted = self._known.keys() & self._wanted()
        absent = [name for name in wanted if not self._known[name].is_in(self._models)]
        return sorted(absent, key=lambda name: self._known[name].megabytes)

    def _due(self) -> list[str]:
        failures, now = dict(self._failures), self._clock()
        missing = self._missing() if self._allowed else []
        return [name for name in missing if name not in failures or failures[name].retry_at <= now]

    def _run(self) -> None:
        while not self._closed.wait(GLANCE_SECONDS):
            for name in self._due()[:1]:
                self._fetch(name)

    def _fetch(self, name: str) -> None:
        self._shares.pop(name, None)
        try:
            self._known[name].fetch(self._models, partial(self._note, name))
        except _Interrupted:
            pass
        except Refusal as refusal:  # a full disk or a wrong file waits for the host, not to waste their data
            patience = RETRY_SECONDS if isinstance(refusal, Offline) else math.inf
            self._failures[name] = _Failure(refusal, self._clock() + patience)

    def _note(self, name: str, share: float) -> None:
        if name in self._failures and share > self._shares.get(name, 1):  # the internet is back, for all
            self._failures = {
                each: failure for each, failure in self._failures.items() if failure.retry_at == math.inf
            }
        self._shares[name] = share
        # A smaller model goes first if it is newly wanted, but not just to be tried again.
        in_line = [each for each in self._due() if each == name or each not in self._failures]
        if in_line[:1] != [name]:
            raise _Interrupted


def _named(names: Iterable[str]) -> list[Line]:
    return [
        Line(f"voice.arrival.{name}") if name in KINDS else Line("voice.arrival.voice", name=name.title())
        for name in names
    ]
