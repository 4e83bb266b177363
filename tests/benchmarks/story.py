"""How fresh, how well timed and how clear the narration is. Name parts to run only those."""

import os
import random
import statistics
import sys
import tempfile
from contextlib import closing
from itertools import pairwise
from pathlib import Path

import jiwer
import numpy as np
import soxr
from whisper_normalizer.english import EnglishTextNormalizer

from narrator.engine.setup import Setup
from narrator.games import all_games
from narrator.lines import ENGLISH
from tests import plain_whisper, soundcard
from tests.benchmarks._aloud import play_aloud
from tests.benchmarks._report import Figure, p95, report
from tests.benchmarks.nights import night_lengths
from tests.evenings import share_heard_before, three_games
from voice import devices
from voice.hearing import recogniser
from voice.models import models_folder, models_of
from voice.speaking.engines import piper_voices, speakable
from voice.speaking.studio import Studio

SEEDS = range(5000, 5100)
LINES = 100
NIGHTS = 5
AT_ONCE = 3  # lines in one of Whisper's windows, which costs the same however empty


def fetch(model):
    return models_of(ENGLISH)[model].fetch(models_folder())


def open_studio(folder, voice):
    """With no voice, the system's."""
    if voice:
        fetch(voice.model)
    studio = Studio(models_folder(), folder / "lines", piper=bool(voice))
    studio.start()
    studio.choose(voice and voice.name, 1)
    return closing(studio)


def repeats(folder):
    for name, game in all_games().items():
        shares = [share_heard_before(three_games(Setup(game), 8, seed)) for seed in SEEDS]
        measured = f"{statistics.mean(shares):.0%}, at worst {max(shares):.0%} in {len(SEEDS)} evenings"
        yield Figure(f"{name} for 8, third game's lines heard before", measured, "30%", max(shares) <= 0.3)


def night(folder):
    with open_studio(folder, piper_voices(ENGLISH)[0]) as studio:
        lengths = [
            night_lengths(studio, folder / f"night{seed}", 12, nights=1, preset="chaos", seed=seed)
            for seed in range(2 * NIGHTS)
        ]
    lengths = [each for found in lengths for each in found][:NIGHTS]  # the angel may win before nightfall
    measured = f"{statistics.mean(lengths):.0f} s, at worst {max(lengths):.0f} s in {len(lengths)} deals"
    yield Figure("night 1 with chaos for 12", measured, "under 150 s", max(lengths) < 150)


def pauses(folder):
    fetch(piper_voices(ENGLISH)[0].model)
    with soundcard.SoundCard() as card:
        os.environ.update(card.variables)
        played = play_aloud(card, folder / "aloud", "piper", LINES)
        audible = np.flatnonzero(np.abs(card.recording()) > 0.003)
    silences = []
    for asleep, awake in pairwise(played):
        if "close your eyes" in asleep.text and "open your eyes" in awake.text:
            after = np.searchsorted(audible, (asleep.ended + awake.began) / 2 * soundcard.BLOCK)
            silences.append((audible[after] - audible[after - 1]) / soundcard.RATE)
    measured = f"{min(silences):.2f} s of {len(silences)}; the longest was {max(silences):.2f} s"
    yield Figure("shortest pause between roles", measured, "2 s or more", min(silences) >= 2)
    gaps = [each.gap * 1000 for each in played]
    late = f"{sum(gap >= 150 for gap in gaps)} took 150 ms or more, the worst {max(gaps):.0f} ms"
    measured = f"{p95(gaps):.0f} ms; {late}"
    yield Figure(f"gap beyond a line's pause, p95 of {LINES}", measured, "under 150 ms", p95(gaps) < 150)


def clarity(folder):
    """By plain Whisper, since our own runner is made for short phrases. It gets no hint of the names."""
    evenings = [three_games(Setup(game), 8, SEEDS[0]) for game in all_games().values()]
    heard = sorted({line for games in evenings for game in games for line in game})
    lines, normalise = random.Random(0).sample(heard, LINES), EnglishTextNormalizer()
    whisper = plain_whisper.load()

    def transcribe(sounds):
        sound = np.concatenate([np.pad(each, (0, devices.RATE)) for each in sounds])
        segments, _ = whisper.transcribe(soxr.resample(sound, devices.RATE, recogniser.RATE), temperature=0)
        return " ".join(segment.text for segment in segments)

    for voice in (*(natural := piper_voices(ENGLISH)), None):
        with open_studio(folder, voice) as studio:
            sounds = [studio.request(speakable(line)).result() for line in lines]
            assert not studio.problem
        written = " ".join(transcribe(sounds[at : at + AT_ONCE]) for at in range(0, LINES, AT_ONCE))
        errors = jiwer.wer(normalise(" ".join(lines).replace("…", " ")), normalise(written))
        what = f"word errors in {LINES} lines, {voice.name if voice else 'the system voice'}"
        yield Figure(what, f"{errors:.1%}", *(("under 5%", errors < 0.05) if voice == natural[0] else ()))


if __name__ == "__main__":
    parts = {part.__name__: part for part in (repeats, night, pauses, clarity)}
    if unknown := set(sys.argv[1:]) - parts.keys():
        sys.exit(f"There is no part {min(unknown)}. Choose from: {', '.join(parts)}.")
    with tempfile.TemporaryDirectory() as folder:
        report([figure for name in sys.argv[1:] or parts for figure in parts[name](Path(folder))])
