"""The cues and the night ambience, made from sine waves and noise. The tunes are all in D."""

import functools
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from voice.devices import RATE
from voice.samples import Samples

Wave = NDArray[np.float64]
Partials = tuple[tuple[float, float], ...]  # each a multiple of the pitch, and its strength

HARP: Partials = ((1, 1), (2, 0.5), (3, 0.25), (4, 0.12), (5, 0.06), (6, 0.03))
CHIME: Partials = ((1, 1), (2.76, 0.25), (5.4, 0.08))
# A church bell: hum, prime, the minor third that makes it mournful, fifth, nominal and above.
BELL: Partials = ((0.5, 0.5), (1, 0.8), (1.004, 0.4), (1.19, 0.6), (1.5, 0.25), (2, 1), (3, 0.4), (4.1, 0.2))
DRUM: Partials = ((1, 1), (1.5, 0.7), (1.98, 0.5), (2.44, 0.35), (2.94, 0.25), (3.4, 0.15))

D2, D3, D4, D5 = 38, 50, 62, 74  # MIDI note numbers
LOOP_SECONDS = 20


@functools.cache
def cue(name: str) -> Samples:
    """One of `CUES`, set in a hall and faded out."""
    dry = CUES[name]()
    hall = _noise(1.5, 200, 3500) * np.exp(-_time(1.5) * 4.5)
    size = 1 << (len(dry) + len(hall)).bit_length()
    wet = np.fft.irfft(np.fft.rfft(dry, size) * np.fft.rfft(hall / np.linalg.norm(hall), size))[: len(dry)]
    sound = (dry + 0.35 * wet) * np.minimum(1, _time(len(dry) / RATE)[::-1] / 0.5)
    return np.asarray(0.55 * sound / np.abs(sound).max(), np.float32)


@functools.cache
def night_ambience() -> Samples:
    """Wind in leaves, and crickets. The leaves share a band with rustling sleeves, and never fall still.

    Every part repeats a whole number of times, so the loop has no seam.
    """
    time = _time(LOOP_SECONDS)

    def sway(times: int, phase: float = 0) -> Wave:
        return 0.5 + 0.5 * np.sin(2 * np.pi * times * time / LOOP_SECONDS + phase)

    def cricket(pitch: int, chirps: int, swells: int) -> Wave:
        return np.sin(2 * np.pi * pitch * time) * sway(chirps) ** 6 * sway(600) ** 2 * sway(swells, 2)

    gusts = 0.6 * sway(2) + 0.4 * sway(5, 1)
    wind = _noise(LOOP_SECONDS, 150, 500) * (0.5 + gusts)
    leaves = _noise(LOOP_SECONDS, 700, 3500) * (0.35 + 0.3 * gusts)
    night = wind + leaves + 0.7 * cricket(4300, 38, 1) + 0.4 * cricket(3850, 29, 3)
    return np.asarray(0.04 * night / night.std(), np.float32)


def _night() -> Wave:
    """A minor chord sinks to its root."""
    falling = [(0.3 * step, _strike(D4 + note, HARP, 1.2)) for step, note in enumerate((12, 7, 3, 0))]
    return _mix(2.5, *falling, (0.9, 0.8 * _strike(D3, HARP, 1.8)))


def _dawn() -> Wave:
    """A major chord rises, and a bird wakes."""
    rising = [(0.14 * step, _strike(D4 + note, HARP, 0.9)) for step, note in enumerate((0, 4, 7, 12, 16, 19))]
    time = _time(0.09)
    chirp = 0.25 * np.sin(2 * np.pi * (2600 * time + 7000 * time**2)) * np.hanning(len(time))
    return _mix(2.25, *rising, *((start, chirp) for start in (1.1, 1.24, 1.38)))


def _death() -> Wave:
    return _mix(2.5, (0, _strike(D3 + 7, BELL, 1.3)))


def _vote() -> Wave:
    """A gavel, three times."""
    knock = _mix(0.5, (0, _strike(D4 - 5, DRUM, 0.05)), (0, 0.8 * _burst(600, 2500, 0.008)))
    return _mix(1.25, (0, 0.8 * knock), (0.26, 0.8 * knock), (0.52, knock))


def _victory() -> Wave:
    run = [(0.13 * step, _strike(D4 + note, HARP, 0.5)) for step, note in enumerate((-5, 0, 4, 7))]
    chord = [(0.65 + 0.02 * step, _strike(D3 + note, HARP, 1.4)) for step, note in enumerate((0, 7, 16, 24))]
    sparkle = [
        (0.9 + 0.1 * step, 0.3 * _strike(D5 + note, CHIME, 0.6)) for step, note in enumerate((7, 12, 16))
    ]
    return _mix(2.75, *run, *chord, *sparkle, (0.65, _strike(D2, DRUM, 0.5)))


def _shootout() -> Wave:
    """A drum's heartbeat under two notes that will not resolve."""
    beats = [(start, _strike(D2 + 7, DRUM, 0.18)) for start in (0, 0.22, 0.8, 1.02)]
    return _mix(2.25, *beats, (0, 0.6 * _strike(D4, HARP, 1.2)), (0.8, 0.6 * _strike(D4 + 6, HARP, 1.2)))


def _shot() -> Wave:
    report = _mix(1, (0, _burst(500, 4000, 0.025)), (0, _burst(60, 500, 0.16)))
    return _mix(1.5, (0, report), (0.33, 0.15 * report))


CUES: dict[str, Callable[[], Wave]] = {
    "night": _night,
    "dawn": _dawn,
    "death": _death,
    "vote": _vote,
    "victory": _victory,
    "shootout": _shootout,
    "shot": _shot,
}


def _time(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def _strike(note: int, partials: Partials, ring: float) -> Wave:
    """A struck or plucked note. Its higher partials die first, which is what tells it from a beep."""
    time = _time(min(3, ring * 8))
    pitch = 440 * 2 ** ((note - 69) / 12)
    wave = np.zeros_like(time)
    for multiple, strength in partials:
        wave += strength * np.sin(2 * np.pi * pitch * multiple * time) * np.exp(-time * multiple**0.7 / ring)
    return wave * np.minimum(1, time / 0.004)


def _noise(seconds: float, low: float, high: float) -> Wave:
    """Noise that falls away gently outside a band, and whose end joins its start."""
    count = round(seconds * RATE)
    pitch = np.fft.rfftfreq(count, 1 / RATE)
    shape = pitch**2 / (pitch**2 + low**2) / (1 + (pitch / high) ** 2)
    wave = np.fft.irfft(
        shape * np.exp(2j * np.pi * np.random.default_rng(int(low)).random(len(pitch))), count
    )
    return np.asarray(wave / wave.std())


def _burst(low: float, high: float, ring: float) -> Wave:
    return _noise(1, low, high) * np.exp(-_time(1) / ring)


def _mix(seconds: float, *parts: tuple[float, Wave]) -> Wave:
    """Add up sounds, each given with the moment at which it starts."""
    whole = np.zeros(round(seconds * RATE))
    for start, part in parts:
        room = whole[round(start * RATE) :][: len(part)]
        room += part[: len(room)]
    return whole
