"""The cues and the night's ambience, for each scenery. The tunes are all in D."""

import functools
from collections.abc import Callable

import numpy as np

from voice.devices import RATE
from voice.samples import Samples
from voice.speaking.instruments import (
    BELL,
    CHIME,
    D2,
    D3,
    D4,
    D5,
    DRUM,
    HARP,
    HORN,
    MUTED,
    PIANO,
    VIBES,
    Wave,
    blow,
    burst,
    mix,
    noise,
    strike,
    timeline,
)

LOOP_SECONDS = 20


@functools.cache
def cue(name: str, scenery: str = "village") -> Samples:
    """One of `CUES`, set in a hall and faded out."""
    dry = SCENERIES.get(scenery, {}).get(name, CUES[name])()
    hall = noise(1.5, 200, 3500) * np.exp(-timeline(1.5) * 4.5)
    size = 1 << (len(dry) + len(hall)).bit_length()
    wet = np.fft.irfft(np.fft.rfft(dry, size) * np.fft.rfft(hall / np.linalg.norm(hall), size))[: len(dry)]
    sound = (dry + 0.35 * wet) * np.minimum(1, timeline(len(dry) / RATE)[::-1] / 0.5)
    return np.asarray(0.55 * sound / np.abs(sound).max(), np.float32)


@functools.cache
def night_ambience(scenery: str = "village") -> Samples:
    """Leaves or rain, which share a band with rustling sleeves, and never fall still.

    Every part repeats a whole number of times, so the loop has no seam.
    """
    night = _rain() if scenery == "city" else _woods()
    return np.asarray(0.04 * night / night.std(), np.float32)


def _sway(times: int, phase: float = 0) -> Wave:
    return 0.5 + 0.5 * np.sin(2 * np.pi * times * timeline(LOOP_SECONDS) / LOOP_SECONDS + phase)


def _woods() -> Wave:
    def cricket(pitch: int, chirps: int, swells: int) -> Wave:
        note = np.sin(2 * np.pi * pitch * timeline(LOOP_SECONDS))
        return note * _sway(chirps) ** 6 * _sway(600) ** 2 * _sway(swells, 2)

    gusts = 0.6 * _sway(2) + 0.4 * _sway(5, 1)
    wind = noise(LOOP_SECONDS, 150, 500) * (0.5 + gusts)
    leaves = noise(LOOP_SECONDS, 700, 3500) * (0.35 + 0.3 * gusts)
    return wind + leaves + 0.7 * cricket(4300, 38, 1) + 0.4 * cricket(3850, 29, 3)


def _rain() -> Wave:
    """With a car going by now and then."""
    drops = noise(LOOP_SECONDS, 1800, 5000) * np.abs(noise(LOOP_SECONDS, 20, 90))
    traffic = noise(LOOP_SECONDS, 60, 260) * (0.5 + _sway(2) ** 4 + 0.6 * _sway(3, 2) ** 6)
    return traffic + 0.5 * noise(LOOP_SECONDS, 700, 3500) + 0.3 * drops


def _night() -> Wave:
    """A minor chord sinks to its root."""
    falling = [(0.3 * step, strike(D4 + note, HARP, 1.2)) for step, note in enumerate((12, 7, 3, 0))]
    return mix(2.5, *falling, (0.9, 0.8 * strike(D3, HARP, 1.8)))


def _dawn() -> Wave:
    """A major chord rises, and a bird wakes."""
    rising = [(0.14 * step, strike(D4 + note, HARP, 0.9)) for step, note in enumerate((0, 4, 7, 12, 16, 19))]
    time = timeline(0.09)
    chirp = 0.25 * np.sin(2 * np.pi * (2600 * time + 7000 * time**2)) * np.hanning(len(time))
    return mix(2.25, *rising, *((start, chirp) for start in (1.1, 1.24, 1.38)))


def _death() -> Wave:
    return mix(2.5, (0, strike(D3 + 7, BELL, 1.3)))


def _vote() -> Wave:
    """A gavel, three times."""
    knock = mix(0.5, (0, strike(D4 - 5, DRUM, 0.05)), (0, 0.8 * burst(600, 2500, 0.008)))
    return mix(1.25, (0, 0.8 * knock), (0.26, 0.8 * knock), (0.52, knock))


def _victory() -> Wave:
    run = [(0.13 * step, strike(D4 + note, HARP, 0.5)) for step, note in enumerate((-5, 0, 4, 7))]
    chord = [(0.65 + 0.02 * step, strike(D3 + note, HARP, 1.4)) for step, note in enumerate((0, 7, 16, 24))]
    sparkle = [
        (0.9 + 0.1 * step, 0.3 * strike(D5 + note, CHIME, 0.6)) for step, note in enumerate((7, 12, 16))
    ]
    return mix(2.75, *run, *chord, *sparkle, (0.65, strike(D2, DRUM, 0.5)))


def _shootout() -> Wave:
    """A drum's heartbeat under two notes that will not resolve."""
    beats = [(start, strike(D2 + 7, DRUM, 0.18)) for start in (0, 0.22, 0.8, 1.02)]
    return mix(2.25, *beats, (0, 0.6 * strike(D4, HARP, 1.2)), (0.8, 0.6 * strike(D4 + 6, HARP, 1.2)))


def _shot() -> Wave:
    report = mix(1, (0, burst(500, 4000, 0.025)), (0, burst(60, 500, 0.16)))
    return mix(1.5, (0, report), (0.33, 0.15 * report))


def _siren() -> Wave:
    """A bass walks down, and far off a siren wails."""
    time = timeline(2.5)
    wail = np.sin(2 * np.pi * (700 * time - 45 * np.sin(2 * np.pi * 0.55 * time))) * np.hanning(len(time))
    walk = [(0.36 * step, strike(D3 + note, PIANO, 0.5)) for step, note in enumerate((0, -2, -4, -5))]
    return mix(2.5, *walk, (0, 0.22 * wail))


def _tram() -> Wave:
    """Its bell, twice, and a piano in a cafe."""
    bell = [(start, 0.7 * strike(D5 + 12, CHIME, 0.3)) for start in (0, 0.2)]
    chord = [(0.6 + 0.05 * step, strike(D3 + note, PIANO, 1)) for step, note in enumerate((0, 7, 16, 21, 26))]
    return mix(2.25, *bell, *chord)


def _lament() -> Wave:
    """A muted trumpet over one low note."""
    tune = [(0, blow(D4 + 7, MUTED, 0.4)), (0.42, blow(D4 + 6, MUTED, 0.3)), (0.74, blow(D4 + 3, MUTED, 1.1))]
    return mix(2.5, *tune, (0.74, 2 * strike(D2, PIANO, 1.2)))


def _swing() -> Wave:
    tune = [
        (start, blow(D4 + note, MUTED, 0.16)) for start, note in ((0, 0), (0.22, 3), (0.33, 4), (0.55, 7))
    ]
    chord = [(0.8, strike(D3 + note, PIANO, 1.2)) for note in (0, 10, 16, 21)]
    return mix(2.5, *tune, (0.8, blow(D5, MUTED, 1)), *chord)


def _horn_call() -> Wave:
    return mix(2, (0, blow(D4 - 5, HORN, 0.2)), (0.22, blow(D4, HORN, 0.2)), (0.44, blow(D4 + 7, HORN, 0.9)))


def _war_drums() -> Wave:
    """Under two horns that clash."""
    drums = [(start, 2 * strike(D2, DRUM, 0.25)) for start in (0, 0.3, 0.6)]
    return mix(2.5, *drums, (0.6, blow(D3, HORN, 1.2)), (0.6, 0.7 * blow(D3 + 1, HORN, 1.2)))


def _fanfare() -> Wave:
    call = [(0.15 * step, 1.5 * blow(D4 - 5, HORN, 0.13)) for step in range(3)]
    chord = [(0.48, blow(D3 + note, HORN, 1.4)) for note in (0, 12, 16, 19)]
    return mix(2.75, *call, *chord, (0.48, 2 * strike(D2, DRUM, 0.5)))


def _departure() -> Wave:
    """The chime before an announcement."""
    return mix(2.25, *((0.3 * step, strike(D4 + note, VIBES, 0.9)) for step, note in enumerate((7, 4, 12))))


def _foghorn() -> Wave:
    return mix(2.5, (0, blow(D2 + 7, HORN, 0.7)), (0.75, blow(D2, HORN, 1.2)))


def _ships_bell() -> Wave:
    return mix(1.25, *((start, strike(D5 + 7, BELL, 0.4)) for start in (0, 0.28)))


def _unmasked() -> Wave:
    """Footsteps creep up on a chord that leaves a doubt."""
    steps = [(0.17 * step, strike(D3 + note, HARP, 0.15)) for step, note in enumerate((0, 3, 5, 6))]
    chord = [
        (0.75 + 0.03 * step, strike(D4 + note, VIBES, 1.2)) for step, note in enumerate((0, 3, 7, 11, 14))
    ]
    return mix(2.5, *steps, *chord)


CUES: dict[str, Callable[[], Wave]] = {
    "night": _night,
    "dawn": _dawn,
    "death": _death,
    "vote": _vote,
    "victory": _victory,
    "shootout": _shootout,
    "shot": _shot,
}
"""As they sound in the village."""

SCENERIES: dict[str, dict[str, Callable[[], Wave]]] = {
    "village": {},
    "city": {"night": _siren, "dawn": _tram, "death": _lament, "victory": _swing},
    "citadel": {"dawn": _horn_call, "death": _war_drums, "victory": _fanfare},
    "harbour": {"dawn": _departure, "death": _foghorn, "vote": _ships_bell, "victory": _unmasked},
}
"""The cues that each has of its own."""
