"""Joins the voice to the table."""

import math
import threading
import time
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Future
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from narrator.cli.roles import role_names
from narrator.lines import Language, current
from narrator.refusal import Refusal
from narrator.table.protocol import commands
from narrator.table.room import Arrival, Check, Equipment, Listening, Name, Room, SoundStatus, Trial, Tuning
from narrator.words import Line, Text
from voice import heard
from voice.devices import device_names
from voice.hearing.engines import Engine, installed
from voice.hearing.names import name_warnings
from voice.hearing.phrases import Phrases
from voice.libraries import loading
from voice.models import models_of
from voice.models.arrivals import Arrivals
from voice.speaking.engines import piper_installed
from voice.speaking.speaker import Speaker

if TYPE_CHECKING:
    from voice.hearing.ears import Ears
    from voice.soundcheck import SoundCheck

LOOK_AGAIN_SECONDS = 30


class LaptopRoom(Room):
    def __init__(self, speaker: Speaker, phrases: Phrases, models: Path, *, hears: bool) -> None:
        self.on_spoken: Callable[[], None] = lambda: None
        self.on_heard: Callable[[commands.Command], None] = lambda command: None
        self._speaker = speaker
        self._phrases = phrases
        self._models = models
        self._hears = hears
        self._ears: Ears | None = None
        self._deafness: Text | None = None  # why the ears could not be opened
        self._expectation = heard.Expectation()
        self._understood: Text | None = None
        self._tuning = Tuning()
        self._check: SoundCheck | None = None
        self._found = Equipment()
        self._looked_at = -math.inf
        self._warnings = lru_cache(maxsize=1)(self._name_warnings)
        self._language = current()
        self._downloads = False
        self._arrivals = Arrivals(models, self._wanted, known=models_of(self._language))

    def open_ears(self, engine: Engine | None) -> None:
        """Importing the recognisers takes a while, so call this once the QR code is up."""
        engine = engine or self._tuning.engine
        try:
            with loading():
                from voice.hearing.ears import Ears

                ears = Ears(engine, self._models, self._phrases, self._speaker, self._heard)
        except Refusal as refusal:
            self._deafness = refusal.why
            return
        ears.use_device(self._tuning.microphone)
        ears.start()
        self._ears = ears

    def close(self) -> None:
        self._arrivals.close()
        self.check_sound(False)
        if self._ears:
            self._ears.close()
        self._speaker.close()

    @property
    def can_speak(self) -> bool:
        return self._speaker.can_speak

    def say(self, text: str, sound: str | None = None) -> Future[bool]:
        spoken = self._speaker.say(text, sound)
        spoken.add_done_callback(lambda _: self.on_spoken())
        return spoken

    def prepare(self, texts: Iterable[str]) -> None:
        self._speaker.prepare(texts)

    def hush(self) -> None:
        self._speaker.hush()

    def set_scenery(self, scenery: str) -> None:
        self._speaker.set_scenery(scenery)

    def set_night(self, night: bool) -> None:
        self._speaker.ambience(night)

    def listen(self, listening: Listening) -> None:
        players = _players(listening.names) + (heard.NOBODY,) * listening.nobody
        self._expectation = heard.Expectation(listening.expecting, players, listening.most)
        if self._ears:
            self._ears.expect(self._expectation)

    def status(self) -> SoundStatus:
        speaking = [self._speaker.problem] if self._speaker.problem else []
        if self._deafness:
            return SoundStatus(state="deaf", problems=[*speaking, self._deafness])
        if not self._ears:
            return SoundStatus(state="loading" if self._hears else "off", problems=speaking)
        ears = self._ears.status
        problems = speaking + ([ears.problem] if ears.problem else [])
        return SoundStatus(
            ears.engine,
            ears.state,
            round(ears.level, 1),
            self._understood,
            problems,
            ears.why,
            self._ears.mid_phrase,
        )

    def arrival(self) -> Arrival | None:
        status = self._arrivals.status
        return Arrival(*status) if status else None

    def download(self, on: bool) -> None:
        self._downloads = on
        self._arrivals.allow(on)

    def equipment(self, look_again: bool) -> Equipment:
        if look_again and time.monotonic() - self._looked_at > LOOK_AGAIN_SECONDS:
            self._looked_at = time.monotonic()
            threading.Thread(target=self._look_for_devices, name="devices", daemon=True).start()
        check = _progress(self._check) if self._check else None
        engines = installed(self._models, self._language) if self._hears else ()
        return replace(self._found, voices=self._speaker.voices(), engines=engines, check=check)

    def tune(self, tuning: Tuning) -> None:
        if current() is not self._language:
            self._change_language(current())
        self._speaker.tune(tuning.volume, tuning.pace, tuning.voice)
        self._speaker.use_device(tuning.speaker)
        if self._ears:
            self._ears.use_device(tuning.microphone)
            if tuning.engine != self._tuning.engine:
                self._ears.use_engine(tuning.engine)
        self._tuning = tuning

    def check_sound(self, on: bool) -> None:
        if self._check:
            self._check.cancel()
            self._check = None
        if on:
            if not self._ears:
                raise Refusal(self._deafness or Line(f"voice.hearing.{self.status().state}"))
            from voice.soundcheck import SoundCheck

            self._check = SoundCheck(self._ears, self._speaker)
            self._check.start()

    def help(self) -> Mapping[str, tuple[Text, Text]]:
        wake = self._phrases.wake[0].upper() + self._phrases.wake[1:]
        phrases = self._phrases.keys if self._hears else []
        return {key: (Line(f"voice.say.{key}", wake=wake), Line(f"voice.does.{key}")) for key in phrases}

    def name_warnings(self, names: tuple[Name, ...]) -> Mapping[int, Text]:
        status = self.status()
        return self._warnings(names, status.engine, status.state) if self._hears else {}

    def _change_language(self, language: Language) -> None:
        self._phrases = Phrases.load(self._phrases.chosen_wake, roles=role_names(), models=self._models)
        self._language = language
        self.check_sound(False)
        self._warnings.cache_clear()
        self._speaker.use_language(language)
        if self._ears:
            self._ears.use_phrases(self._phrases)
        self._arrivals.close()
        self._arrivals = Arrivals(self._models, self._wanted, known=models_of(language))
        self._arrivals.allow(self._downloads)

    def _wanted(self) -> tuple[str, ...]:
        return self._speaker.wanted + (self._ears.wanted if self._ears else ())

    def _name_warnings(self, names: tuple[Name, ...], *recogniser: object) -> Mapping[int, Text]:
        """`recogniser` only makes the cache forget when another one has loaded."""
        return name_warnings(
            _players(names), self._phrases.vocabulary, self._ears.knows if self._ears else None
        )

    def _look_for_devices(self) -> None:
        self._found = Equipment(
            speakers=self._speaker.devices(),
            microphones=device_names("input") if self._hears else (),
            hint=None if piper_installed() else Line("voice.piper.hint"),
        )

    def _heard(self, what: heard.Heard, expectation: heard.Expectation) -> None:
        # An answer to a question that has since closed must not land on the next.
        if isinstance(what, heard.Request) or expectation == self._expectation:
            self._understood = describe(what)
            self.on_heard(_command(what))


def describe(what: heard.Heard | None) -> Text:
    """How the host is shown what was understood."""
    match what:
        case heard.Command(name):
            return Line(f"voice.heard.{name}")
        case heard.Question(topic, about):
            return Line(f"voice.heard.{topic}", role=(about or "").replace("_", " "))
        case heard.Verdict(player):
            return Line("voice.heard.verdict", name=[player.name] if player else [])
        case heard.Accusation(None, against):
            return Line("voice.heard.own_accusation", against=against.name)
        case heard.Accusation(heard.Player(name=by), against):
            return Line("voice.heard.accusation", by=by, against=against.name)
        case heard.Accuser(player):
            return player.name
        case heard.Second(player):
            return (
                Line("voice.heard.named_second", name=player.name) if player else Line("voice.heard.second")
            )
        case heard.Everyone():
            return Line("voice.heard.everyone")
        case heard.Addressed():
            return Line("voice.heard.addressed")
        case heard.Lost():
            return Line("voice.heard.lost")
        case heard.Tally(counts):
            return [Line("voice.heard.votes", name=who.name, count=count) for who, count in counts.items()]
        case heard.Correction(counts):
            return Line("voice.heard.correction", counts=describe(heard.Tally(counts)))
        case heard.Count(count):
            return Line("voice.heard.count", count=count)
        case heard.Confirm(yes):
            return Line("voice.heard.yes" if yes else "voice.heard.no")
        case heard.Done():
            return Line("voice.heard.done")
    return Line("voice.heard.unclear" if what else "voice.heard.nothing")


def _command(what: heard.Heard) -> commands.Command:
    match what:
        case heard.Command(name):
            return commands.Control(name)
        case heard.Question(topic, about):
            return commands.HeardQuestion(topic, about)
        case heard.Verdict(player):
            return commands.HeardVerdict(player.number if player else None)
        case heard.Accusation(by, against):
            return commands.HeardAccusation(by.number if by else None, against.number)
        case heard.Accuser(player):
            return commands.HeardAccuser(player.number)
        case heard.Second(player):
            return commands.HeardSecond(player.number if player else None)
        case heard.Everyone():
            return commands.HeardNumber(None)
        case heard.Addressed():
            return commands.HeardWakeWord()
        case heard.Lost():
            return commands.HeardSomethingElse()
        case heard.Tally(counts):
            return commands.HeardCounts({player.number: count for player, count in counts.items()})
        case heard.Correction(counts):
            return commands.HeardCorrection({player.number: count for player, count in counts.items()})
        case heard.Count(count):
            return commands.HeardNumber(count)
        case heard.Confirm(yes):
            return commands.HeardConfirm(yes)
        case heard.Done():
            return commands.HeardDone()
        case heard.Unsure(between, count):
            return commands.HeardUnclear(tuple(player.number for player in between), count)


def _progress(check: "SoundCheck") -> Check:
    report = check.report
    trials = [
        Trial(each.words, {by: describe(what) for by, what in each.understood.items()}, bool(each.right))
        for each in report.results
    ]
    return Check(report.say, trials, report.verdict)


def _players(names: Iterable[Name]) -> tuple[heard.Player, ...]:
    return tuple(heard.Player(*name) for name in names)
