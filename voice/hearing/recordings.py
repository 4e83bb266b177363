"""Reads a sound file as a microphone would deliver it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import soundfile
import soxr

from narrator.refusal import Refusal
from voice.hearing.recogniser import RATE
from voice.samples import Samples


def blocks(file: Path) -> Iterator[Samples]:
    """The file's sound, a second at a time. A file that is not sound is refused before the first."""
    with _refusing(file):
        rate = soundfile.info(file).samplerate
    return _resampled(file, rate)


def _resampled(file: Path, rate: int) -> Iterator[Samples]:
    resampler = soxr.ResampleStream(rate, RATE, num_channels=1)
    with _refusing(file):
        for block in soundfile.blocks(file, blocksize=rate, dtype="float32", always_2d=True):
            yield resampler.resample_chunk(np.nan_to_num(block).clip(-1, 1).mean(axis=1))
    yield resampler.resample_chunk(np.zeros(0, np.float32), last=True)


@contextmanager
def _refusing(file: Path) -> Iterator[None]:
    try:
        yield
    except soundfile.SoundFileError as error:
        reason = "is not a sound file that can be read" if file.exists() else "does not exist"
        raise Refusal(f"{file} {reason}.") from error
