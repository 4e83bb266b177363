"""Joins the voice to the table."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Future
from functools import lru_cache
from pathlib import Path

from narrator.table import commands
from narrator.table.room import Listening, Name, Room, SoundStatus
from voice import heard
from voice.hearing.ears import Ears
from voice.hearing.engines import Engine
from voice.hearing.names import name_warnings
from voice.hearing.phrases import Phrases
from voice.speaking.speaker import Speaker


class LaptopRoom(Room):
    def __init__(self, speaker: Speaker, phrases: Phrases) -> None:
        self.on_spoken: Callable[[], None] = lambda: None
        self.on_heard: Callable[[commands.Command], None] = lambda command: None
        self._speaker = speaker
        self._phrases = phrases
        self._ears: Ears | None = None
        self._expectation = heard.Expectation()
        self._understood: str | None = None
        self._warnings = lru_cache(maxsize=1)(self._name_warnings)

    def open_ears(self, engine: Engine | None, models: Path) -> None:
        self._ears = Ears(engine, models, self._phrases, self._speaker, self._heard)
        self._ears.start()

    def close(self) -> None:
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


def _players(names: Iterable[Name]) -> tuple[heard.Player, ...]:
    return tuple(heard.Player(*name) for name in names)
