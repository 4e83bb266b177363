"""Listens to the room on a thread of its own, and reports what it hears."""

import contextlib
import logging
import queue
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from narrator.refusal import Refusal
from narrator.words import Text
from voice.heard import Expectation, Heard
from voice.hearing.echo import SECOND, Frame
from voice.hearing.engines import ENGINES, Choice, Chooser, Engine, installed, open_recogniser
from voice.hearing.gate import AnswerGate
from voice.hearing.microphone import Microphone
from voice.hearing.phrases import Phrases
from voice.hearing.recogniser import Recogniser
from voice.libraries import loading
from voice.speaking.speaker import Speaker

LONGEST_BACKLOG = 5 * SECOND  # older sound is dropped: acting on it now would only surprise the table
LOADING_SECONDS = 60
GLANCE_SECONDS = 0.2  # between looks for a model that has arrived


@dataclass(frozen=True)
class Status:
    engine: str | None
    state: Literal["loading", "listening", "deaf"]
    level: float  # from 0 to 1
    problem: "Text | None"  # with its remedy; only a warning while the state is "listening"
    why: "Text | None"  # this engine and not the other


class Ears:
    """`on_heard` is called on the listening thread, with the expectation under which the words began."""

    def __init__(
        self,
        engine: Engine | None,
        models: Path,
        phrases: Phrases,
        speaker: Speaker,
        on_heard: Callable[[Heard, Expectation], None],
    ) -> None:
        self.phrases = phrases
        self._engine = engine
        self._models = models
        self._on_heard = on_heard
        self._microphone = Microphone(speaker)
        self._choice: Choice | None = None
        self._gate: AnswerGate | None = None
        self._asked = (Expectation(), 0.0)  # and since when
        self._borrower: queue.SimpleQueue[Frame] | None = None
        self._loader = threading.Thread(target=self._keep_choosing, name="model", daemon=True)
        self._closed = False
        self.mid_phrase = False  # stays true while the phrase is being recognised
        self._thread = threading.Thread(target=self._listen, name="ears", daemon=True)

    def start(self) -> None:
        """Returns at once. A model is loaded behind, as soon as one is installed."""
        self._microphone.start()
        self._thread.start()
        self._loader.start()

    @property
    def status(self) -> Status:
        gate, microphone, choice = self._gate, self._microphone, self._choice or Choice()
        state: Literal["loading", "listening", "deaf"] = "loading"
        if microphone.input.problem or (self._choice and not choice.recogniser):
            state = "deaf"
        elif gate and microphone.input.settled.is_set():
            state = "listening"
        problem = microphone.input.problem or choice.problem or microphone.problem
        engine = gate.recogniser.name if gate else self._engine
        return Status(engine, state, microphone.level, problem, choice.why)

    @property
    def wanted(self) -> tuple[str, ...]:
        """The models worth downloading."""
        choice = self._choice
        return ("meaning", *choice.wanted) if choice else ()

    def expect(self, expectation: Expectation) -> None:
        """Best called before the question is spoken: answers count only once the narrator is silent."""
        if expectation != self._asked[0]:
            self._asked = (expectation, time.monotonic())

    def knows(self, name: str) -> bool:
        """Whether a name can be recognised. Every name has the benefit of the doubt while a model loads."""
        return self._gate is None or self._gate.recogniser.knows(name)

    def use_engine(self, engine: Engine | None) -> None:
        """None leaves it to the laptop. The present engine goes on listening until the new one is ready."""
        self._engine = engine

    def use_phrases(self, phrases: Phrases) -> None:
        """Those of another language. Nothing is heard until a recogniser for it is ready."""
        self.phrases = phrases

    def use_device(self, name: str | None) -> None:
        self._microphone.input.use(name)

    def recognisers(self) -> dict[Engine, Recogniser]:
        """Every installed recogniser, the one in use first. Waits while the others load."""
        current = self._gate.recogniser if self._gate else None
        found = {engine: current for engine in ENGINES if current and current.name == engine}
        for engine in ENGINES:
            if engine not in found and engine in installed(self._models, self.phrases.language):
                with contextlib.suppress(Refusal):
                    found[engine] = open_recogniser(engine, self._models, self.phrases)
        return found

    @contextlib.contextmanager
    def lent(self) -> Iterator[queue.SimpleQueue[Frame]]:
        """Divert the sound to a queue, for a sound check. Meanwhile the table hears nothing."""
        self._borrower = frames = queue.SimpleQueue[Frame]()
        try:
            yield frames
        finally:
            self._borrower = None

    def close(self) -> None:
        self._closed = True
        self._microphone.close()
        if self._thread.is_alive():
            self._thread.join()
        if self._loader.is_alive():  # exiting while native code loads a model aborts the process
            self._loader.join(LOADING_SECONDS)

    def _keep_choosing(self) -> None:
        while not self._closed:
            self._gate = self._choice = None
            self._choose_for(self.phrases)

    def _choose_for(self, phrases: Phrases) -> None:
        chooser, seen = Chooser(self._models, phrases), None
        while not self._closed and phrases is self.phrases:
            now = (self._engine, installed(self._models, phrases.language), chooser.has_second_thoughts)
            if now != seen:
                is_by_choice = seen is not None and seen[0] != now[0]
                self._take_up(chooser.choose(now[0]), phrases, at_once=is_by_choice)
                seen = now
            if self._gate:
                phrases.own_words.ready()  # a sentence model that came later must not hold up listening
            time.sleep(GLANCE_SECONDS)

    def _take_up(self, choice: Choice, phrases: Phrases, *, at_once: bool) -> None:
        """A model that has merely arrived waits until no answer is being given."""
        gate = self._gate
        if choice.recogniser and not (gate and gate.recogniser is choice.recogniser):
            try:
                with loading():
                    gate = AnswerGate(choice.recogniser, phrases)
            except Refusal as refusal:
                choice = Choice(problem=refusal.why)
            asked = (self._engine, phrases)
            while self._is_answering() and not (
                at_once or self._closed or (self._engine, self.phrases) != asked
            ):
                time.sleep(GLANCE_SECONDS)
        self._gate, self._choice = gate if choice.recogniser else None, choice

    def _is_answering(self) -> bool:
        return self._gate is not None and self._asked[0].kind != "command"

    def _listen(self) -> None:
        asked = Expectation()
        while not self._closed:
            frames = self._microphone.read()
            gate, borrower = self._gate, self._borrower
            if gate and (borrower or len(frames) > LONGEST_BACKLOG):
                gate.reset()
            for moment, frame in frames[-LONGEST_BACKLOG:]:
                latest, since = self._asked
                asked = latest if moment >= since else asked
                if borrower:
                    borrower.put(frame)
                elif gate and not self._closed:
                    self._hear(gate, frame, asked)

    def _hear(self, gate: AnswerGate, frame: Frame, asked: Expectation) -> None:
        try:
            for heard, expectation in gate.feed(frame, asked):
                self._on_heard(heard, expectation)
        except Exception:  # one bad utterance must not leave the table deaf for the evening
            logging.getLogger(__name__).exception("An utterance could not be heard")
            gate.reset()
        self.mid_phrase = gate.mid_phrase
