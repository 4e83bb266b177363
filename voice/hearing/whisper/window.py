"""The few frames that stand for Whisper's 30 s window.

Whisper was trained on whole windows. Given less, it mishears and repeats itself. But the frames of silence
after an utterance are much alike, so a few are kept, and each is attended to as if it were many.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

# In frames, fifty to the second. Whisper looks for the end of speech in the silence nearest to it.
NEAR, NEAR_STEP = 24, 3
FAR, FAR_STEP = 1400, 200

# Whatever the sound, each model sinks its idle attention into the same frames. These few stand for them all.
ENGLISH_SINKS = dict.fromkeys([1460, 1467, 1473, 1489], 25)
MULTILINGUAL_SINKS = dict.fromkeys([996, 1234, 1398, 1466], 20)


class Window(NamedTuple):
    frames: NDArray[np.int64]  # which of the sound's frames stands...
    positions: NDArray[np.int64]  # ...at which place in the window...
    emphasis: NDArray[np.float32]  # ...for how many, as a logarithm


def window(silent: int, sinks: Mapping[int, int] = ENGLISH_SINKS) -> Window:
    """For a sound that has ended by frame `silent`."""
    shares = {
        **dict.fromkeys(range(silent), 1),
        **dict.fromkeys(range(silent, silent + NEAR, NEAR_STEP), NEAR_STEP),
        **dict.fromkeys(range(FAR, silent + NEAR, -FAR_STEP), FAR_STEP),
        **sinks,
    }
    positions = np.array(list(shares), np.int64)
    return Window(np.minimum(positions, silent), positions, np.log(list(shares.values()), dtype=np.float32))
