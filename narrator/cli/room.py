"""Joins the voice to the table."""

import math
import threading
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from narrator.refusal import Refusal
from narrator.table import commands
from narrator.table.room import Check, Equipment, Listening, Name, Room, SoundStatus, Trial, Tuning
from voice import heard
from voice.devices import device_names
from voice.hearing.ears import Ears
from voice.hearing.engines import Engine, installed
from voice.hearing.names import name_warnings
from voice.hearing.phrases import Phrases
from voice.soundcheck import SoundCheck
from voice.speaking.engines import piper_installed
from voice.speaking.speaker import Speaker

LOOK_AGAIN_SECONDS = 30
PIPER_HINT = "For a more natural voice, close the table and start it with --voice piper."


class LaptopRoom(Room):
    def __init__(self, speaker: Speaker, phrases: Phrases, models: Path) -> None:
        self._models = models
        self.on_spoken: Callable[[], None] = lambda: None
        self.on_heard: Callable[[commands.Command], None] = lambda command: None
        self._speaker = speaker
        self._phrases = phrases
        self._ears: Ears | None = None
        self._expectation = heard.Expectation()
        self._understood: str | None = None
        self._tuning = Tuning()
        self._tuned = False
        self._check: SoundCheck | None = None
        self._found = Equipment()
        self._looked_at = -math.inf
        self._warnings = lru_cache(maxsize=1)(self._name_warnings)

    def open_ears(self, engine: Engine | None) -> None:
        self._ears = Ears(engine, self._models, self._phrases, self._speaker, self._heard)
        self._ears.start()

    def close(self) -> None:
        self.check_sound(False)
        if self._ears:
            self._ears.close()
        self._speaker.close()

    def say(self, text: str, sound: str | None = None) -> Future[bool]:
        spoken = self._speaker.say(text, sound)
        spoken.add_done_callback(lambda _: self.on_spoken())
        return spoken

    def prepare(self, texts: Iterable[str]) -> None:
        self._speaker.prepare(texts)

    def hush(self) -> None:
        self._speaker.hush()

    def set_night(self, night: bool) -> None:
        self._speaker.ambience(night)

    def listen(self, listening: Listening) -> None:
        self._expectation = heard.Expectation(listening.expecting, _players(listening.names), listening.most)
        if self._ears:
            self._ears.expect(self._expectation)

    def status(self) -> SoundStatus:
        speaking = [self._speaker.problem] if self._speaker.problem else []
        if not self._ears:
            return SoundStatus(problems=speaking)
        ears = self._ears.status
        problems = speaking + ([ears.problem] if ears.problem else [])
        return SoundStatus(ears.engine, ears.state, round(ears.level, 1), self._understood, problems)

    def equipment(self, look_again: bool) -> Equipment:
        if look_again and time.monotonic() - self._looked_at > LOOK_AGAIN_SECONDS:
            self._looked_at = time.monotonic()
            threading.Thread(target=self._look_for_devices, name="devices", daemon=True).start()
        return replace(
            self._found, voices=self._speaker.voices(), check=_progress(self._check) if self._check else None
        )

    def tune(self, tuning: Tuning) -> None:
        self._speaker.tune(tuning.volume, tuning.pace, tuning.voice)
        self._speaker.use_device(tuning.speaker)
        if self._ears:
            self._ears.use_device(tuning.microphone)
            if self._tuned and tuning.engine and tuning.engine != self._tuning.engine:
                self._ears.use_engine(tuning.engine)
        self._tuning, self._tuned = tuning, True

    def check_sound(self, on: bool) -> None:
        if on and not self._ears:
            raise Refusal("Hearing is switched off. Start the table without --ears off.")
        if self._check:
            self._check.cancel()
        self._check = SoundCheck(self._ears, self._speaker) if on and self._ears else None
        if self._check:
            self._check.start()

    def _look_for_devices(self) -> None:
        self._found = Equipment(
            speakers=device_names("output"),
            microphones=device_names("input") if self._ears else (),
            engines=installed(self._models) if self._ears else (),
            hint=None if piper_installed() else PIPER_HINT,
        )

    def help(self) -> Sequence[tuple[str, str]]:
        return self._phrases.help() if self._ears else ()

    def name_warnings(self, names: tuple[Name, ...]) -> Mapping[int, str]:
        status = self.status()
        return self._warnings(names, status.engine, status.state) if self._ears else {}

    def _name_warnings(self, names: tuple[Name, ...], *recogniser: object) -> Mapping[int, str]:
        """`recogniser` only makes the cache forget when another one has loaded."""
        return name_warnings(_players(names), self._phrases, self._ears.knows if self._ears else None)

    def _heard(self, what: heard.Heard, expectation: heard.Expectation) -> None:
        # An answer to a question that has since closed must not land on the next.
        if isinstance(what, heard.Command) or expectation == self._expectation:
            command, self._understood = translate(what)
            self.on_heard(command)


def translate(what: heard.Heard) -> tuple[commands.Command, str]:
    """What the table should do about it, and how the screen shows that it was understood."""
    match what:
        case heard.Command(name):
            return commands.Control(name), name.replace("_", " ")
        case heard.Tally(counts):
            shown = ", ".join(f"{player.name} {count}" for player, count in counts.items())
            return commands.HeardCounts({player.number: count for player, count in counts.items()}), shown
        case heard.Count(count):
            return commands.HeardNumber(count), str(count)
        case heard.Confirm(yes):
            return commands.HeardConfirm(yes), "yes" if yes else "no"
        case heard.Done():
            return commands.HeardDone(), "that's all"
        case heard.Unsure(between):
            return commands.HeardUnclear(tuple(player.number for player in between)), "(unclear)"


def _progress(check: SoundCheck) -> Check:
    report = check.report
    trials = [Trial(each.words, dict(each.understood.items()), bool(each.right)) for each in report.results]
    return Check(report.say, trials, report.verdict)


def _players(names: Iterable[Name]) -> tuple[heard.Player, ...]:
    return tuple(heard.Player(*name) for name in names)
