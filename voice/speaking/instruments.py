"""Notes and noises, made from sine waves."""

import numpy as np
from numpy.typing import NDArray

from voice.devices import RATE

Wave = NDArray[np.float64]
Partials = tuple[tuple[float, float], ...]  # each a multiple of the pitch, and its strength

HARP: Partials = ((1, 1), (2, 0.5), (3, 0.25), (4, 0.12), (5, 0.06), (6, 0.03))
CHIME: Partials = ((1, 1), (2.76, 0.25), (5.4, 0.08))
# A church bell: hum, prime, the minor third that makes it mournful, fifth, nominal and above.
BELL: Partials = ((0.5, 0.5), (1, 0.8), (1.004, 0.4), (1.19, 0.6), (1.5, 0.25), (2, 1), (3, 0.4), (4.1, 0.2))
DRUM: Partials = ((1, 1), (1.5, 0.7), (1.98, 0.5), (2.44, 0.35), (2.94, 0.25), (3.4, 0.15))
PIANO: Partials = ((1, 1), (2.002, 0.7), (3.008, 0.45), (4.02, 0.3), (5.04, 0.15), (6.07, 0.08))
VIBES: Partials = ((1, 1), (4, 0.3), (10, 0.04))
HORN: Partials = ((1, 1), (2, 0.8), (3, 0.55), (4, 0.35), (5, 0.2), (6, 0.1), (7, 0.05))
MUTED: Partials = ((1, 0.4), (2, 0.5), (3, 0.9), (4, 1), (5, 0.7), (6, 0.4), (7, 0.2))

D2, D3, D4, D5 = 38, 50, 62, 74  # MIDI note numbers


def timeline(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def strike(note: int, partials: Partials, ring: float) -> Wave:
    """A struck or plucked note. Its higher partials die first, which is what tells it from a beep."""
    time = timeline(min(3, ring * 8))
    pitch = _hertz(note)
    wave = np.zeros_like(time)
    for multiple, strength in partials:
        wave += strength * np.sin(2 * np.pi * pitch * multiple * time) * np.exp(-time * multiple**0.7 / ring)
    return wave * np.minimum(1, time / 0.004)


def blow(note: int, partials: Partials, seconds: float) -> Wave:
    """A held note. Its higher partials come in last, as a horn's do."""
    time = timeline(seconds)
    breath = np.clip(np.minimum(time / 0.05, time[::-1] / 0.08), 0, 1)
    turns = _hertz(note) * (time + 0.0001 * np.sin(2 * np.pi * 5 * time))
    wave = np.zeros_like(time)
    for multiple, strength in partials:
        wave += strength * np.sin(2 * np.pi * multiple * turns) * breath**multiple
    return wave


def noise(seconds: float, low: float, high: float) -> Wave:
    """Noise that falls away gently outside a band, and whose end joins its start."""
    count = round(seconds * RATE)
    pitch = np.fft.rfftfreq(count, 1 / RATE)
    shape = pitch**2 / (pitch**2 + low**2) / (1 + (pitch / high) ** 2)
    wave = np.fft.irfft(
        shape * np.exp(2j * np.pi * np.random.default_rng(int(low)).random(len(pitch))), count
    )
    return np.asarray(wave / wave.std())


def burst(low: float, high: float, ring: float) -> Wave:
    return noise(1, low, high) * np.exp(-timeline(1) / ring)


def mix(seconds: float, *parts: tuple[float, Wave]) -> Wave:
    """Add up sounds, each given with the moment at which it starts."""
    whole = np.zeros(round(seconds * RATE))
    for start, part in parts:
        room = whole[round(start * RATE) :][: len(part)]
        room += part[: len(room)]
    return whole


def _hertz(note: int) -> float:
    return float(440 * 2 ** ((note - 69) / 12))
