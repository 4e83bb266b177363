"""Measures live hearing through the virtual sound card: speed, cost, and commands over the narration.

All speech is synthetic. The comparison is plain Whisper of the same size behind the same microphone and
segmenter: a 30 s window, a greedy free transcript, and every core.
"""

import argparse
import contextlib
import itertools
import os
import re
import statistics
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np

from tests import plain_whisper
from tests.benchmarks._report import Figure, report
from tests.party import NAMES
from tests.process import Laptop
from tests.room.listener import CONFIRM, STORY, TALLY, TEMPTING_LINES, Listener
from tests.soundcard import RATE, Room, SoundCard, read, speech, wait_until
from voice.heard import Addressed, Command, Expectation, Lost, Unsure
from voice.models import models_folder
from voice.samples import loudness
from voice.speaking.speaker import Speaker

VOICES = ["en-us", "en-gb", "en-us+m3", "en-us+f3", "en-gb-x-rp"]
TIMED_VOICES = VOICES[:3]
PHRASES = [("Narrator, pause", Expectation()), ("Ben four", TALLY), ("Yes", CONFIRM), ("Clara two", TALLY)]
FREE_REQUESTS = [
    ("Narrator, could we take a little break?", Expectation()),
    ("Narrator, I didn't catch that last bit.", Expectation()),
    ("Narrator, who have we still got in the game?", Expectation()),
    ("Narrator, how many minutes do we have?", TALLY),
]
ACKNOWLEDGEMENT = "Very well."
TALK = [
    "I really think it was Ben.",
    "No way.",
    "You were awfully quiet last night, and I heard something move on your side of the table.",
    "Why would I do that?",
    "Then who is the seer?",
    "If we get this one wrong, the wolves have as good as won.",
]


class PlainWhisper:
    """Acknowledges as soon as it has a transcript, right or not: only its speed is compared."""

    name = "whisper"

    def __init__(self, speaker):
        self._model = plain_whisper.load()
        self._speaker = speaker

    def read(self, utterance, grammar):
        options = {"language": "en", "beam_size": 1, "temperature": 0, "without_timestamps": True}
        segments, _ = self._model.transcribe(utterance, **options)
        list(segments)  # they are written only on demand
        self._speaker.say(ACKNOWLEDGEMENT)
        return {}

    def transcribe(self, utterance, grammar):
        return ""


class Acknowledger(Listener):
    def __init__(self, speaker):
        super().__init__(speaker)
        self.speaker = speaker

    def on_heard(self, heard, expectation):
        if not isinstance(heard, Addressed | Lost | Unsure):
            self.speaker.say(ACKNOWLEDGEMENT)


class Stopwatch:
    """Notes each moment at which a device carries sound."""

    def __init__(self, card, device):
        self.moments = []
        card.tap(device, lambda block: loudness(block) > 0.003 and self.moments.append(time.monotonic()))


def delays(card, speaker, phrases):
    """Seconds from each phrase's last sound to its acknowledgement's first. Misses are left out."""
    said, answered = Stopwatch(card, "microphone"), Stopwatch(card, "speaker")
    found = []
    with Acknowledger(speaker) as listener:
        for voice, (words, expectation) in itertools.product(TIMED_VOICES, phrases):
            listener.ears.expect(expectation)
            wait_until(lambda: not card.sounding(1))
            answered.moments.clear()
            card.say(words, voice)
            with contextlib.suppress(TimeoutError):
                found.append(wait_until(lambda: answered.moments, seconds=15)[0] - said.moments[-1])
                wait_until(lambda: card.sounding(1))  # else the next phrase may start over it
    return [delay for delay in found if delay > 0]  # one that came sooner was not for the whole phrase


def median(delays):
    return statistics.median(delays or [float("nan")])


def acknowledged(what, delays, phrases, limit):
    heard = f"{what} acknowledged, median of the {len(delays)} heard of {len(TIMED_VOICES) * len(phrases)}"
    return Figure(heard, f"{median(delays):.2f} s", f"under {limit} s", median(delays) < limit)


def chatter_cost(card, speaker, files):
    """The share of one core that this process uses while the table talks through a tally."""
    gap = np.zeros(RATE // 2, np.float32)  # just long enough that every remark is weighed
    remarks = [read(file) for file in files] or [
        speech(words, voice) for voice in VOICES[:2] for words in TALK
    ]
    talk = np.concatenate([part for remark in remarks for part in (remark, gap)])
    with Listener(speaker) as listener:
        listener.ears.expect(TALLY)
        began, used = time.monotonic(), time.process_time()
        card.play(talk)
        return (time.process_time() - used) / (time.monotonic() - began)


def hurry(laptop, view):
    for control in {"close", "skip"} & set(view["controls"]):
        laptop.host(control)


def peak_megabytes(card, folder):
    """Of the real command, with thirty seated, while the table talks through a tally."""
    with Laptop(folder / "table", "--ears", "whisper", env=card.env) as laptop:
        for name in NAMES:
            laptop.join(laptop.code, name)
        laptop.host("option", name="sheriff", value="start")
        laptop.host("option", name="voting", value="voice")
        laptop.host("start")
        while not (view := laptop.view(laptop.host_key))["tally"] or view["sound"]["state"] != "listening":
            hurry(laptop, view)
            time.sleep(0.5)
        for words in [*TALK, "Ben four, Max two, Sue three, Tom one", "Narrator, time", FREE_REQUESTS[-1][0]]:
            wait_until(lambda: not card.sounding(1))
            card.say(words)
        status = Path(f"/proc/{laptop.process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024


def whole_game(card, folder):
    """Whether the real command understood anything in a game in which only it spoke; and the minutes.

    Bots play, but for one guest who taps in each show of hands after the narrator has asked for it aloud.
    """
    arguments = ("werewolf", "--bots", "7", "--ears", "whisper")
    with Laptop(folder / "game", *arguments, env=card.env) as laptop:
        laptop.join(laptop.code, "Ben")
        laptop.host("option", name="voting", value="voice")
        wait_until(lambda: laptop.view(laptop.host_key)["sound"]["state"] == "listening", "the model")
        laptop.host("start")
        began, tallies = time.monotonic(), 0
        while not (view := laptop.view(laptop.host_key))["outcome"] or card.sounding(3):
            time.sleep(0.5)
            if card.sounding(3):
                continue
            if not (tally := view["tally"]):
                hurry(laptop, view)
            elif tally["stage"] == "counting":
                laptop.host("count", choice=tally["rows"][-1]["choice"], count=tally["votes"])
                tallies += 1
            elif tally["stage"] == "confirming":
                laptop.host("confirm", yes=True)
    return view["sound"]["understood"], tallies, (time.monotonic() - began) / 60


def over_narration(card, speaker, room):
    """How often the narrator obeyed itself, and how many of ten pauses, as loud as its echo, it obeyed."""
    with Listener(speaker) as listener:
        for line, expectation in [*TEMPTING_LINES, (STORY, TALLY)]:
            listener.ears.expect(expectation)
            speaker.say(line).result()
            wait_until(lambda: not card.sounding(1.5))
        self_made, obeyed = len(listener.heard), 0
        listener.ears.expect(Expectation())
        for turn, voice in enumerate(VOICES * 2):
            listener.heard.clear()
            since = card.mark()
            speaker.say(STORY)
            time.sleep(1 + 0.3 * turn)  # over different words each time
            pause = speech("Narrator, pause", voice)
            card.play(pause * room.gain * loudness(card.recording(since)) / loudness(pause))
            with contextlib.suppress(TimeoutError):
                obeyed += wait_until(lambda: listener.heard, seconds=3)[0][0] == Command("pause")
            speaker.hush()
            wait_until(lambda: not card.sounding(1))
    return self_made, obeyed


def main():
    parser = argparse.ArgumentParser(prog="scripts/bench hearing", description=__doc__)
    parser.add_argument("talk", nargs="*", type=Path, help="recordings to use as the chatter")
    files = parser.parse_args().talk
    with SoundCard() as card, TemporaryDirectory() as cache, patch.dict(os.environ, card.variables):
        speaker = Speaker("pyttsx3", models_folder(), Path(cache))
        speaker.say(ACKNOWLEDGEMENT).result()
        print("Timing acknowledgements and chatter...", flush=True)
        listed, free = (delays(card, speaker, phrases) for phrases in (PHRASES, FREE_REQUESTS))
        cores = chatter_cost(card, speaker, files)
        megabytes = peak_megabytes(card, Path(cache))
        print("Timing plain Whisper...", flush=True)
        with patch("voice.hearing.engines.open_recogniser", return_value=PlainWhisper(speaker)):
            plain = delays(card, speaker, PHRASES)
        print("Talking over the narrator...", flush=True)
        card.feed_back(room := Room())
        self_made, obeyed = over_narration(card, speaker, room)
        speaker.close()
        print("Playing a whole game, with the narrator's sound in its microphone...", flush=True)
        understood, tallies, minutes = whole_game(card, Path(cache))

    report(
        [
            acknowledged("a listed phrase", listed, PHRASES, limit=1),
            acknowledged("a request in free words", free, FREE_REQUESTS, limit=1.5),
            Figure(
                f"plain Whisper, of {len(plain)}",
                f"{median(plain):.2f} s",
                "over twice ours",
                median(plain) > 2 * median(listed),
            ),
            Figure("continuous chatter", f"{cores:.2f} of a core", "under 1", cores < 1),
            Figure("peak memory", f"{megabytes:.0f} MB", "under 800 MB", megabytes < 800),
            Figure("heard from its own most tempting lines", str(self_made), "0", self_made == 0),
            Figure(
                f"heard from its own voice in a game of {minutes:.1f} minutes with {tallies} tallies",
                understood or "nothing",
                "nothing",
                not understood,
            ),
            Figure("pauses obeyed over the narration", f"{obeyed} of 10", "at least 9", obeyed >= 9),
        ]
    )


if __name__ == "__main__":
    main()
