"""Checks the speaker, microphone, models and network, and says how to mend each."""

import argparse
import sys
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from narrator.table.seating.network import addresses
from voice.devices import device_names
from voice.hearing.ears import Ears
from voice.hearing.engines import installed
from voice.hearing.microphone import MUTED, Microphone
from voice.hearing.phrases import Phrases
from voice.models import models_folder
from voice.soundcheck import Report, SoundCheck
from voice.speaking.speaker import Speaker

LISTEN_SECONDS = 2
METER_WIDTH = 20


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--voice", choices=["pyttsx3", "piper"], default="pyttsx3", help="the voice to try")
    parser.add_argument("--speaker", metavar="NAME", help="a device other than the system's default")
    parser.add_argument("--microphone", metavar="NAME", help="a device other than the system's default")
    parser.add_argument("--wake", default="narrator", metavar="WORD", help="the word before a command")
    parser.add_argument("--models", type=Path, metavar="DIR", help="where the models are kept")


def run(arguments: argparse.Namespace) -> int:
    phrases, models = Phrases.load(arguments.wake), models_folder(arguments.models)
    # An empty cache, so that the voice has to work today.
    with TemporaryDirectory() as cache, closing(Speaker(arguments.voice, models, Path(cache))) as speaker:
        speaker.use_device(arguments.speaker)
        network, has_model = _check_network(), _check_models(models)
        speaks, listens = _check_speaker(speaker), _check_microphone(speaker, arguments.microphone)
        hears = has_model and listens and _check_hearing(speaker, arguments.microphone, models, phrases)
    return 0 if network and speaks and hears else 1


def _check_network() -> bool:
    if found := addresses():
        _show("Network", True, ", ".join(found))
        _note("If phones cannot join: use the same Wi-Fi (not a guest one), allow Python in the firewall,")
        _note("or put the laptop and the phones on one phone's hotspot.")
        return True
    return _show("Network", False, "No network. Join the players' Wi-Fi, or a phone's hotspot.")


def _check_models(models: Path) -> bool:
    if engines := installed(models):
        return _show("Models", True, f"{' and '.join(engines)}, in {models}")
    return _show("Models", False, f"No speech model in {models}. Run: narrator models download")


def _check_speaker(speaker: Speaker) -> bool:
    fine = speaker.say("Sound check.", sound="vote").result() and not speaker.problem
    _show("Speaker", fine, speaker.problem or f"Spoke as {speaker.voice}. If you heard nothing, turn it up.")
    _note(f"Devices: {', '.join(device_names('output')) or 'none'}")
    return fine


def _check_microphone(speaker: Speaker, device: str | None) -> bool:
    with closing(Microphone(speaker)) as microphone:
        microphone.input.use(device)
        microphone.start()
        microphone.input.settled.wait(10)
        loudest, until = 0.0, time.monotonic() + LISTEN_SECONDS
        while not microphone.input.problem and time.monotonic() < until:
            microphone.read()
            loudest = max(loudest, microphone.level)
            if sys.stdout.isatty():
                print(f"{'Microphone':16}{_meter(microphone.level)}", end="\r", flush=True)
        problem = microphone.input.problem or (None if microphone.has_sounded else MUTED)
    _show("Microphone", not problem, problem or f"{_meter(loudest)} at its loudest")
    _note(f"Devices: {', '.join(device_names('input')) or 'none'}")
    return not problem


def _check_hearing(speaker: Speaker, device: str | None, models: Path, phrases: Phrases) -> bool:
    with closing(Ears(None, models, phrases, speaker, lambda *_: None)) as ears:
        ears.use_device(device)
        ears.start()
        while ears.status.state == "loading":
            time.sleep(0.05)
        usual = ears.status.engine
        report = SoundCheck(ears, speaker, _show_progress).run()
    _show("Hearing", report.passed, report.verdict or "")
    if report.best and report.best != usual:
        _note(f"It hears you better than {usual} does. Play with: narrator --ears {report.best}")
    return report.passed


def _show_progress(report: Report) -> None:
    if report.say:
        print(f'When the narrator has finished, say "{report.say}".', flush=True)
    elif not report.verdict:
        for engine, understood in report.results[-1].understood.items():
            _note(f"{engine} understood: {understood}")


def _meter(level: float) -> str:
    return f"[{'#' * round(level * METER_WIDTH):{METER_WIDTH}}]"


def _show(part: str, fine: bool, finding: str) -> bool:
    print(f"{part:11}{'ok' if fine else 'MEND':5}{finding}", flush=True)
    return fine


def _note(text: str) -> None:
    print(f"{'':16}{text}", flush=True)
