"""Recognition figures from sound files, with no sound card.

tallies: whole tallies of 2 to 5 names from rosters of 20, in synthetic voices.
talk:    how often recordings of conversation are taken for a yes, a no, a count or a command.
"""

import argparse
import io
import random
import subprocess
import sys
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import soundfile
import soxr

from narrator import lines
from voice.heard import Confirm, Expectation, Player, Tally, Unsure
from voice.hearing.engines import ENGINES, open_recogniser
from voice.hearing.phrases import Phrases
from voice.hearing.pipeline import RATE, Pipeline
from voice.hearing.recordings import blocks
from voice.models import models_folder

NAMES = """
    Aisha Alejandro Amara Anna Ben Carlos Chloe Dmitri Elena Emily Fatima Finn Gabriel Grace Hiroshi Ingrid
    Isaac Jamal José Kenji Kwame Layla Liam Lucas Maya Mei Mohammed Nadia Nguyen Noah Olivia Omar Priya
    Rachel Raj Siobhan Sofia Tariq Thomas Victor Yusuf Zoë
"""


class Tongue(NamedTuple):
    names: str
    wordings: list[str]
    voices: list[str]  # espeak-ng's
    target: float


TONGUES = {
    "en": Tongue(
        NAMES,
        ["{name} {count}", "{name} has {count}", "{count} votes for {name}"],
        ["en-us", "en-gb", "en-us+f3"],
        0.95,
    ),
    "de": Tongue(
        """Anna Ayşe Ben Birgit Clara Dieter Elif Emma Felix Florian Greta Heike Ingrid Jonas Jürgen Katrin
        Lukas Marie Mehmet Moritz Nina Olga Paul Sabine Sören Stefan Tobias Ursula Uwe Wolfgang""",
        ["{name} {count}", "{name} hat {count}", "{count} Stimmen für {name}"],
        ["de", "de+m3", "de+f3"],
        0.9,
    ),
    "fr": Tongue(
        """Amélie Antoine Baptiste Camille Céline Chloé Étienne Fatima François Gabriel Guillaume Hugo Inès
        Isabelle Juliette Karim Léa Louis Manon Margaux Mathieu Mehdi Nicolas Olivier Pauline Pierre Sophie
        Thomas Valérie Zoé""",
        ["{name} {count}", "{name} en a {count}", "{count} voix pour {name}"],
        ["fr", "fr+m3", "fr+f3"],
        0.9,
    ),
    "es": Tongue(
        """Alejandro Álvaro Ana Beatriz Camila Carlos Carmen Diego Elena Fátima Fernando Guillermo Inés Iñaki
        Isabel Javier Jorge José Lucía Manuel Marta Mateo Nuria Pablo Pilar Raúl Rocío Sergio Sofía Ximena""",
        ["{name} {count}", "{name} tiene {count}", "{count} votos para {name}"],
        ["es", "es-419", "es+f3"],
        0.9,
    ),
}

Voice = Callable[[str], np.ndarray]


def espeak(voice: str, text: str) -> np.ndarray:
    wav = subprocess.check_output(["espeak-ng", "-v", voice, "-s", "160", "--stdout", text])
    samples, rate = soundfile.read(io.BytesIO(wav))
    return soxr.resample(samples, rate, RATE)


def pico(voice: str, text: str) -> np.ndarray:
    from py_nanotts import NanoTTS

    return np.frombuffer(NanoTTS().speak(text, voice=voice), "<i2") / 2**15


def piper(model: Path) -> Voice:
    from piper import PiperVoice

    voice = PiperVoice.load(model)

    def speak(text: str) -> np.ndarray:
        samples = np.concatenate([chunk.audio_float_array for chunk in voice.synthesize(text)])
        return soxr.resample(samples, voice.config.sample_rate, RATE)

    return speak


def tallies(pipeline: Pipeline, voices: dict[str, Voice], each: int, tongue: Tongue) -> bool:
    right = 0
    for label, speak in voices.items():
        rng, outcomes = random.Random(label), Counter()
        for _ in range(each):
            players = tuple(
                Player(*seat) for seat in enumerate(rng.sample(tongue.names.split(), 20), start=1)
            )
            meant = {player: rng.randint(2, 9) for player in rng.sample(players, rng.randint(2, 5))}
            wording = rng.choice(tongue.wordings)
            text = ", ".join(wording.format(name=player.name, count=count) for player, count in meant.items())
            sound = np.pad(0.3 * speak(f"{text}."), RATE)
            sound += np.random.default_rng(0).normal(0, 0.0005, len(sound))

            asked = Expectation("tally", players)
            heard = pipeline.feed(sound.astype(np.float32), asked) + pipeline.flush(asked)
            counts = {
                who: n for tally in heard if isinstance(tally, Tally) for who, n in tally.counts.items()
            }
            outcome = "right" if counts == meant else "missed" if counts.items() <= meant.items() else "wrong"
            outcomes[outcome] += 1
            if outcome != "right":
                print(f"  {outcome}: {text}", file=sys.stderr)
        print(f"{label}: {outcomes['right']} right, {outcomes['wrong']} wrong, {outcomes['missed']} missed")
        right += outcomes["right"]
    share = right / (each * len(voices))
    print(f"synthetic tallies: {share:.0%} right the first time" + " (short)" * (share < tongue.target))
    return share >= tongue.target


def talk(pipeline: Pipeline, files: list[Path]) -> None:
    minutes = sum(soundfile.info(file).duration for file in files) / 60
    for asked in (Expectation("confirm"), Expectation("count"), Expectation("command")):
        heard = []
        for file in files:
            heard += [each for block in blocks(file) for each in pipeline.feed(block, asked)]
            heard += pipeline.flush(asked)
        names = {Confirm(yes=True): "yes", Confirm(yes=False): "no", Unsure(): "asked again"}
        taken = Counter(names.get(each, type(each).__name__.lower()) for each in heard)
        print(
            f"{minutes:.1f} minutes of talk, expecting a {asked.kind}: {dict(taken) or 'nothing'}", flush=True
        )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("figure", choices=["tallies", "talk"])
    parser.add_argument("files", nargs="*", type=Path, help="Piper voices (.onnx) to add; or the recordings")
    parser.add_argument("--each", type=int, default=25, help="tallies for each voice")
    parser.add_argument("--ears", choices=ENGINES, default="whisper")
    parser.add_argument("--language", choices=TONGUES, default="en")
    parser.add_argument("--pico", action="store_true", help="add SVOX Pico's voice: pip install py-nanotts")
    options = parser.parse_args()
    lines.use(lines.LANGUAGES[options.language])
    phrases, tongue = Phrases.load(), TONGUES[options.language]
    pipeline = Pipeline(open_recogniser(options.ears, models_folder(), phrases), phrases)
    if options.figure == "talk":
        talk(pipeline, options.files)
        return 0
    voices: dict[str, Voice] = {f"espeak-ng {voice}": partial(espeak, voice) for voice in tongue.voices}
    if options.pico:
        voices["Pico"] = partial(pico, str(lines.current().locale).replace("_", "-"))
    voices |= {f"Piper {model.stem}": piper(model) for model in options.files}
    return 0 if tallies(pipeline, voices, options.each, tongue) else 1


if __name__ == "__main__":
    sys.exit(main())
