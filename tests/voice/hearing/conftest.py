import io
import subprocess

import numpy as np
import pytest
import soundfile
import soxr

from voice.hearing.pipeline import RATE


@pytest.fixture(scope="session")
def say():
    """Speaks text with espeak-ng. A number among the parts is that many seconds of a quiet room."""

    def sound(part, voice):
        if not isinstance(part, str):
            return np.zeros(round(part * RATE))
        command = ["espeak-ng", "-z", "-v", voice, "-s", "150", "--stdout", part]
        samples, rate = soundfile.read(io.BytesIO(subprocess.check_output(command)))
        return soxr.resample(np.trim_zeros(samples), rate, RATE)

    def say(*parts, voice="en-us"):
        samples = np.concatenate([sound(part, voice) for part in (0.7, *parts, 0.8)])
        return (0.5 * samples + np.random.default_rng(0).normal(0, 0.0005, len(samples))).astype(np.float32)

    return say
