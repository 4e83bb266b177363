"""Renders lines to a bounded cache of sound files: those about to be said first, then those to come."""

import hashlib
import tempfile
import threading
import time
from collections import deque
from collections.abc import Iterable
from concurrent.futures import Future
from pathlib import Path

from narrator.lines import ENGLISH, Language, current
from narrator.refusal import Refusal
from narrator.words import Line, Text, catalogue
from voice.libraries import loading
from voice.models import models_of
from voice.samples import Samples
from voice.speaking import engines
from voice.speaking.engines import Engines, OwnVoice, Voice, best_first, piper_voices
from voice.speaking.worker import BREATH_SECONDS

BEAT_SECONDS = 0.7
CACHED_LINES = 1000  # about 100 MB at most
REST = 3  # after a line rendered ahead, as a multiple of the time that it took
RETRY_SECONDS = 5
TRIAL = "1"  # rendered, and never played, to learn whether the engine works


class Studio:
    def __init__(self, models: Path, cache: Path, *, piper: bool, own: OwnVoice | None = None) -> None:
        self.language = current()
        self.pace = 1.0
        self.failure: Text | None = None  # why the last line could not be rendered
        self._tried = False
        self._last: Voice | None = None  # the voice that lines were last prepared in
        self._models = models
        self._cache = cache / "speech"
        self._engines = Engines(models)
        self._prefers_piper = piper
        self._has_piper = engines.piper_installed()
        self._own = own
        self._chosen: str | None = None
        self._listed: list[dict[str, str]] | None = None  # the system's voices, in every language
        self._system: list[Voice] = []
        self._natural: list[Voice] = []
        self._arrived: list[Voice] = []
        self._piper_failure: Text | None = None  # why the system's voice stands in
        self._urgent: deque[tuple[str, Future[Samples | None]]] = deque()
        self._ahead: deque[str] = deque(maxlen=CACHED_LINES // 2)
        self._known: deque[str] = deque(maxlen=CACHED_LINES // 2)
        self._work = threading.Condition()
        self._closed = False
        self._thread = threading.Thread(target=self._run, name="studio", daemon=True)
        self._cast()

    def start(self) -> None:
        self._thread.start()

    @property
    def voices(self) -> list[Voice]:
        """Those of the language, best first. The system's are added soon after the start."""
        return self._natural * self._has_piper + self._system

    @property
    def problem(self) -> "Text | None":
        missing = Line("voice.piper.missing") if self._wish and not self._has_piper else None
        foreign = None
        if self._own and not self._own.speaks(self.language):
            foreign = Line("voice.piper.foreign", voice=self._own.voice.name, language=self.language.name)
        return self.failure or self._piper_failure or missing or foreign

    @property
    def wanted(self) -> tuple[str, ...]:
        """The models that the chosen voice needs."""
        wish = self._wish
        return (wish.model,) if wish and wish.model and self._has_piper else ()

    @property
    def voice(self) -> Voice | None:
        """The voice in use. The best that works stands in for one that is unknown, to come or broken."""
        wish = self._wish
        usable = (self._arrived if wish and not self._piper_failure else []) + self._system
        name = wish.name if wish else self._chosen
        return next((voice for voice in usable if voice.name == name), next(iter(usable), None))

    @property
    def _wish(self) -> Voice | None:
        """The natural voice that should speak. A choice made in another language counts as none."""
        if chosen := next(
            (voice for voice in self._natural + self._system if voice.name == self._chosen), None
        ):
            return chosen if chosen.piper else None
        may_be_the_systems = self._chosen and self._listed is None
        is_wanted = self._prefers_piper and not may_be_the_systems
        return next(iter(self._natural), None) if is_wanted else None

    def speak(self, language: Language) -> None:
        """What was prepared in another language is forgotten."""
        with self._work:
            self.language, self._piper_failure = language, None
            self._ahead.clear()
            self._known.clear()
            self._cast()

    def choose(self, voice: str | None, pace: float) -> None:
        """Change voice (None keeps it) or pace. What was prepared is prepared again."""
        with self._work:
            if voice and voice != self._chosen:
                self._chosen, self._piper_failure = voice, None
                self.take_up_arrivals()
            self.pace = pace
            self._ahead = self._known.copy()
            self._work.notify()

    def take_up_arrivals(self) -> None:
        """Use the voices that have been downloaded by now. Until this is called, none takes over."""
        with self._work:
            known = models_of(self.language)
            self._arrived = [
                voice
                for voice in self.voices
                if voice.piper and (not voice.model or known[voice.model].is_in(self._models))
            ]
            self._work.notify()

    def request(self, text: str) -> Future[Samples | None]:
        """The line's sound as soon as possible, or None if it cannot be made. May be cancelled."""
        rendering: Future[Samples | None] = Future()
        with self._work:
            self._urgent.append((text, rendering))
            self._work.notify()
        return rendering

    def cached(self, text: str) -> Samples | None:
        """The line's sound if it is ready, without waiting for whatever is being rendered."""
        voice = self.voice
        return _load(self._path(text, voice, self.pace)) if voice else None

    def prepare(self, texts: Iterable[str]) -> None:
        newest_last = list(texts)[::-1]
        with self._work:
            self._ahead.extend(newest_last)
            self._known.extend(text for text in newest_last if text not in self._known)
            self._work.notify()

    def close(self) -> None:
        with self._work:
            self._closed = True
            self._work.notify()
        self._engines.interrupt()
        if self._thread.is_alive():
            self._thread.join()

    def _cast(self) -> None:
        """Finds the language's voices. The host's own replaces Piper's others, if it speaks the language."""
        with self._work:
            own, language = self._own, self.language
            self._natural = [own.voice] if own and own.speaks(language) else piper_voices(language)
            self._system = best_first(self._listed or [], language)
            # Where the system cannot list its voices, or reads English, its default is worth a try.
            if self._listed is not None and not self._system and (not self._listed or language is ENGLISH):
                self._system = [Voice(catalogue().render(Line("voice.speaking.default")), None)]
            self.take_up_arrivals()

    def _run(self) -> None:
        self._listed = self._engines.system_voices()
        self._cast()
        self._last = self.voice
        while not self._closed:
            with self._work:
                patience = RETRY_SECONDS if self.failure else None if self._tried else 0
                self._work.wait_for(
                    lambda: self._urgent or self._ahead or self._closed or self.voice != self._last, patience
                )
                if self._closed:
                    break
                if self.voice != self._last:
                    self._last, self._ahead = self.voice, self._known.copy()
                urgent = self._urgent.popleft() if self._urgent else None
                ahead = self._ahead.pop() if self._ahead and not urgent else None
            if urgent:
                self._render_now(*urgent)
            elif ahead:
                self._render_ahead(ahead)
            else:
                self._render(TRIAL)
        self._engines.close()

    def _render_now(self, text: str, rendering: Future[Samples | None]) -> None:
        if rendering.set_running_or_notify_cancel():
            samples = self.cached(text)
            rendering.set_result(_load(path) if samples is None and (path := self._render(text)) else samples)

    def _render_ahead(self, text: str) -> None:
        began = time.monotonic()
        rendered = self._path(text, self.voice, self.pace).exists() or self._render(text)
        with self._work:
            if not rendered:
                self._ahead.clear()  # the rest would fail in the same way
            if not (self._urgent or self._closed):  # rest, to leave the processor to the game
                self._work.wait(REST * (time.monotonic() - began))

    def _render(self, text: str) -> Path | None:
        self._tried, voice = True, self.voice
        if not voice:
            self.failure = self._piper_failure or Line("voice.speaking.none", language=self.language.name)
            return None
        try:
            path, self.failure = self._record(text, voice), None
        except Refusal as error:
            if voice.piper and not self._closed:
                self._piper_failure = error.why
                return self._render(text)
            self.failure = error.why
        except OSError:
            self.failure = Line("voice.speaking.unsaved", folder=str(self._cache))
        else:
            return path
        return None

    def _record(self, text: str, voice: Voice) -> Path:
        with loading():
            from voice.speaking import takes
        pace = self.pace
        path = self._path(text, voice, pace)
        self._cache.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=self._cache, ignore_cleanup_errors=True) as folder:
            parts = {Path(folder, f"{n}.wav"): part for n, part in enumerate(engines.between_beats(text))}
            for raw, part in parts.items():
                self._engines.render(part, voice, pace, raw)
            finished = Path(folder, "finished.wav")
            takes.splice(list(parts), finished, BEAT_SECONDS / pace, BREATH_SECONDS / pace)
            finished.replace(path)
        for stale in sorted(self._cache.glob("*.wav"), key=lambda line: line.stat().st_mtime)[:-CACHED_LINES]:
            stale.unlink(missing_ok=True)
        return path

    def _path(self, text: str, voice: Voice | None, pace: float) -> Path:
        key = hashlib.sha256(f"{voice and voice.id}|{pace:.2f}|{text}".encode())
        return self._cache / f"{key.hexdigest()[:32]}.wav"


def _load(path: Path) -> Samples | None:
    try:
        with loading():
            from voice.speaking import takes
        return takes.load(path)
    except (Refusal, OSError):  # rendering the line again will mend that, or explain it
        return None
