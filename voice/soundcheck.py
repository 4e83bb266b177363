"""The sound check: someone says a command and a count, and the recogniser that hears them best is kept."""

import contextlib
import queue
import threading
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from narrator.words import Line, Text, catalogue
from voice.heard import Command, Expectation, Heard, Player, Tally
from voice.hearing.ears import Ears
from voice.hearing.echo import SECOND, Frame
from voice.hearing.engines import Engine
from voice.hearing.gate import AnswerGate
from voice.speaking.speaker import Speaker

ANSWER_SECONDS = 6
STRAGGLERS = SECOND // 2  # frames that the other recogniser gets, once one has answered

BEN = Player(2, "Ben")
TALLY = Expectation("tally", (Player(1, "Anna"), BEN, Player(3, "Clara")))


@dataclass(frozen=True)
class Trial:
    words: Line
    expectation: Expectation
    meaning: Heard


@dataclass(frozen=True)
class Result:
    words: Line
    understood: Mapping[Engine, Heard | None]  # what each recogniser made of them
    right: frozenset[Engine]


@dataclass(frozen=True)
class Report:
    say: Line | None = None  # the words being waited for
    results: tuple[Result, ...] = ()
    best: Engine | None = None
    passed: bool = False
    verdict: "Text | None" = None  # the check is over once there is one


class SoundCheck:
    """Call `run`, or call `start` and watch `report`."""

    def __init__(
        self, ears: Ears, speaker: Speaker, on_report: Callable[[Report], None] | None = None
    ) -> None:
        self.report = Report()
        self._ears = ears
        self._speaker = speaker
        self._on_report = on_report
        self._cancelled = False

    def start(self) -> None:
        threading.Thread(target=self.run, name="sound check", daemon=True).start()

    def cancel(self) -> None:
        """Give the ears back to the table, and leave the engine as it was."""
        self._cancelled = True

    def run(self) -> Report:
        status = self._ears.status
        if status.state != "listening":
            return self._update(verdict=status.problem or Line("voice.hearing.loading"))
        phrases = self._ears.phrases
        rivals = {engine: AnswerGate(each, phrases) for engine, each in self._ears.recognisers().items()}
        trials = [
            Trial(Line("voice.say.pause", wake=phrases.wake), Expectation(), Command("pause")),
            Trial(Line("voice.check.count", name=BEN.name), TALLY, Tally({BEN: 3})),
        ]
        with self._ears.lent() as frames:
            for trial in trials:
                result = self._try(trial, rivals, frames)
                if self._cancelled:
                    return self._update(say=None, verdict=Line("voice.check.stopped"))
                self._update(say=None, results=(*self.report.results, result))
        scores = {engine: sum(engine in result.right for result in self.report.results) for engine in rivals}
        best = max(scores, key=scores.__getitem__)  # a tie keeps the one in use, which comes first
        if best != status.engine:
            self._ears.use_engine(best)
        if scores[best] < len(trials):
            return self._update(best=best, verdict=self._ears.status.problem or Line("voice.check.failed"))
        return self._update(best=best, passed=True, verdict=Line("voice.check.passed", engine=best.title()))

    def _try(
        self, trial: Trial, rivals: Mapping[Engine, AnswerGate], frames: queue.SimpleQueue[Frame]
    ) -> Result:
        self._update(say=trial.words)
        prompt = self._speaker.say(catalogue().render(Line("voice.check.prompt", words=trial.words)))
        heard: dict[Engine, Heard] = {}
        asked_at, frames_since_answer = time.monotonic(), 0
        while not self._cancelled and frames_since_answer < STRAGGLERS:
            if not prompt.done():
                asked_at = time.monotonic()
            with contextlib.suppress(queue.Empty):
                frame = frames.get(timeout=0.1)
                for engine, gate in rivals.items():
                    for each, _ in gate.feed(frame, trial.expectation):
                        heard[engine] = each
            frames_since_answer += bool(heard)
            if time.monotonic() - asked_at > ANSWER_SECONDS and frames.empty():
                break
        return Result(
            trial.words,
            {engine: heard.get(engine) for engine in rivals},
            frozenset(engine for engine in heard if heard[engine] == trial.meaning),
        )

    def _update(self, **changes: Any) -> Report:
        self.report = replace(self.report, **changes)
        if self._on_report:
            self._on_report(self.report)
        return self.report
