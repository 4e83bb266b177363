"""Sound as numbers: one channel of floats from -1 to 1."""

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float32]


def loudness(samples: Samples) -> float:
    """The root mean square."""
    return float(np.sqrt(np.mean(np.square(samples))))
