"""Checks the speaker, microphone, models and network, and says how to mend each."""

import argparse
import sys
import textwrap
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from narrator.cli.room import describe
from narrator.cli.sound import add_voice_option
from narrator.lines import ENGLISH, current
from narrator.refusal import Refusal
from narrator.table.seating.network import addresses
from narrator.words import Line, Text, catalogue
from voice.devices import Direction, device_names
from voice.hearing.engines import installed
from voice.hearing.phrases import Phrases
from voice.libraries import loading
from voice.models import models_folder, models_of
from voice.speaking.speaker import Speaker

if TYPE_CHECKING:
    from voice.soundcheck import Report

LISTEN_SECONDS = 2
METER_WIDTH = 20
PARTS = ("network", "models", "speaker", "microphone", "hearing")


def configure(parser: argparse.ArgumentParser) -> None:
    add_voice_option(parser)
    parser.add_argument("--speaker", metavar="NAME", help="a device other than the system's default")
    parser.add_argument("--microphone", metavar="NAME", help="a device other than the system's default")
    parser.add_argument("--wake", metavar="WORD", help="the word before a command; default: the language's")
    parser.add_argument("--models", type=Path, metavar="DIR", help="where the models are kept")


def run(arguments: argparse.Namespace) -> int:
    phrases, models = Phrases.load(arguments.wake), models_folder(arguments.models)
    # An empty cache, so that the voice has to work today.
    with TemporaryDirectory() as cache, closing(Speaker(arguments.voice, models, Path(cache))) as speaker:
        speaker.use_device(arguments.speaker)
        network, has_model = _check_network(), _check_models(models)
        speaks, listens = _check_speaker(speaker, models), _check_microphone(speaker, arguments.microphone)
        hears = has_model and listens and _check_hearing(speaker, arguments.microphone, models, phrases)
    return 0 if network and speaks and hears else 1


def _check_network() -> bool:
    if found := addresses():
        _show("network", True, found)
        _note("cannot_join")
        return True
    return _show("network", False, _words("no_network"))


def _check_models(models: Path) -> bool:
    if engines := installed(models, current()):
        _show("models", True, _words("engines", engines=engines, folder=str(models)))
        if not models_of(current())["meaning"].is_in(models):
            _note("no_meaning", download=_download("meaning"))
        return True
    return _show("models", False, _words("no_model", folder=str(models), download=_download()))


def _download(*names: str) -> str:
    language = [] if current() is ENGLISH else ["--language", current().code]
    return " ".join(["narrator models download", *names, *language])


def _check_speaker(speaker: Speaker, models: Path) -> bool:
    fine = speaker.say(_words("trial"), sound="vote").result() and not speaker.problem
    _show("speaker", fine, speaker.problem or _words("spoke", voice=str(speaker.voice)))
    if to_come := [name for name in speaker.wanted if not models_of(current())[name].is_in(models)]:
        _note("voice_to_come", download=_download(to_come[0]))
    _list_devices("output")
    return fine


def _check_microphone(speaker: Speaker, device: str | None) -> bool:
    try:
        with loading():
            from voice.hearing.microphone import MUTED, Microphone

            microphone = Microphone(speaker)
    except Refusal as refusal:
        return _show("microphone", False, refusal.why)
    with closing(microphone):
        microphone.input.use(device)
        microphone.start()
        microphone.input.settled.wait(10)
        loudest, until = 0.0, time.monotonic() + LISTEN_SECONDS
        while not microphone.input.problem and time.monotonic() < until:
            microphone.read()
            loudest = max(loudest, microphone.level)
            if sys.stdout.isatty():
                print(f"{_margin('microphone')}{_meter(microphone.level)}", end="\r", flush=True)
        problem = microphone.input.problem or (None if microphone.has_sounded else MUTED)
    _show("microphone", not problem, problem or _words("loudest", meter=_meter(loudest)))
    _list_devices("input")
    return not problem


def _check_hearing(speaker: Speaker, device: str | None, models: Path, phrases: Phrases) -> bool:
    try:
        with loading():
            from voice.hearing.ears import Ears
            from voice.soundcheck import SoundCheck
    except Refusal as refusal:
        return _show("hearing", False, refusal.why)
    with closing(Ears(None, models, phrases, speaker, lambda *_: None)) as ears:
        ears.use_device(device)
        ears.start()
        while ears.status.state == "loading":
            time.sleep(0.05)
        usual = ears.status
        report = SoundCheck(ears, speaker, _show_progress).run()
    _show("hearing", report.passed, report.verdict or "")
    if usual.why:
        _note("usual", why=usual.why)
    if usual.problem and usual.problem != report.verdict:
        _note("besides", problem=usual.problem)
    if report.best and report.best != usual.engine:
        _note("better", usual=str(usual.engine), best=report.best)
    return report.passed


def _show_progress(report: "Report") -> None:
    if report.say:
        print(_words("say", words=report.say), flush=True)
    elif not report.verdict:
        for engine, understood in report.results[-1].understood.items():
            _note("understood", engine=engine, words=describe(understood))


def _meter(level: float) -> str:
    return f"[{'#' * round(level * METER_WIDTH):{METER_WIDTH}}]"


def _list_devices(direction: Direction) -> None:
    names = device_names(direction)
    _note("devices" if names else "no_devices", names=", ".join(names))


def _show(part: str, fine: bool, finding: Text) -> bool:
    print(_margin(part, "ok" if fine else "mend") + catalogue().render(finding), flush=True)
    return fine


def _margin(part: str = "", mark: str = "") -> str:
    """Two columns, each as wide as the language's longest word for it."""
    return "".join(
        (key and _words(key)).ljust(1 + max(len(_words(each)) for each in column))
        for key, column in ((part, PARTS), (mark, ("ok", "mend")))
    )


def _note(key: str, **gaps: Text) -> None:
    print(textwrap.indent(_words(key, **gaps), _margin()), flush=True)


def _words(key: str, **gaps: Text) -> str:
    return catalogue().render(Line(f"voice.doctor.{key}", **gaps))
