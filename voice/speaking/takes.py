"""The sound file of one rendered line. A file that cannot be read or written raises `OSError`."""

import contextlib
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import soundfile
import soxr

from voice.devices import RATE
from voice.samples import Samples

QUIET = 0.01  # of a line's peak; anything softer at either end is trimmed


def splice(parts: Sequence[Path], finished: Path, pause: float, breath: float) -> None:
    """Join the parts of a line, with `pause` seconds between them and at most a `breath` within one."""
    pieces: list[Samples] = []
    with _as_os_error():
        for part in parts:
            channels, rate = soundfile.read(part, dtype="float32", always_2d=True)  # AIFF on macOS
            pieces += [np.zeros(round(pause * rate), np.float32), _tidy(channels[:, 0], round(breath * rate))]
        soundfile.write(finished, np.concatenate(pieces[1:]), rate)


def _tidy(samples: Samples, breath: int) -> Samples:
    """Levelled, and its silence trimmed: an answer may come the moment that the last word ends.

    Left alone, Piper may rest longer at a comma than for a beat.
    """
    if peak := float(np.abs(samples).max(initial=0)):
        audible = np.flatnonzero(np.abs(samples) > peak * QUIET)
        lulls = np.flatnonzero(np.diff(audible) > breath)
        starts = [audible[0], *(audible[lulls + 1] - breath // 2)]
        ends = [*(audible[lulls] + breath // 2), audible[-1] + 1]
        phrases = [samples[start:end] for start, end in zip(starts, ends, strict=True)]
        samples = np.concatenate(phrases) * np.float32(0.85 / peak)
    return samples


def load(path: Path) -> Samples:
    with _as_os_error():
        samples, rate = soundfile.read(path, dtype="float32")
    with contextlib.suppress(OSError):
        path.touch()  # the least recently spoken lines leave the cache first
    resampled: Samples = soxr.resample(samples, rate, RATE)
    return resampled


@contextlib.contextmanager
def _as_os_error() -> Iterator[None]:
    try:
        yield
    except soundfile.SoundFileError as error:
        raise OSError(str(error)) from error
