"""Learns how a room turns the played sound into an echo, and subtracts that echo.

It is a Kalman filter for each frequency and each frame of delay (Kuech, Mabande and Enzner, 2014). It learns
slowly where much is left unexplained, so a player who talks over the narrator is neither learnt nor muffled.
WebRTC's canceller muffles them, and half of their commands are lost.
"""

import numpy as np
from numpy.typing import NDArray

from voice.samples import Samples

DOUBT = 0.5  # the variance of an unknown room's gain, for the direct sound
FADING = 0.55  # each frame later, the echo is expected to have this share of the power
CHANGE = 0.005  # how much of the known room may change in a frame...
NOVELTY = 1e-4  # ...and how much of an unknown one may appear, as when a speaker is unmuted
SMOOTHING = 0.8  # of the unexplained power, from frame to frame
LEAKAGE = [0.125, 0.125, 1, 0.125, 0.125]  # of each frequency into its neighbours


class Canceller:
    def __init__(self, frame: int, frames: int) -> None:
        """For an echo that lasts `frames` frames of `frame` samples each."""
        self._frame = frame
        self._before = np.zeros(frame, np.float32)
        self._played, self._room = np.zeros((2, frames, frame + 1), complex)  # spectra, the latest first
        self._unknown = DOUBT * FADING ** np.arange(frames)[:, None] * np.ones(frame + 1)
        self._doubt = self._unknown
        self._unexplained = np.zeros(frame + 1)

    def relearn(self) -> None:
        """Keeps what is known of the room, but no longer trusts it."""
        self._doubt = self._unknown

    def cancel(self, captured: Samples, played: Samples) -> Samples:
        self._played = np.vstack([np.fft.rfft(np.concatenate([self._before, played])), self._played[:-1]])
        self._before = played
        left = captured - np.fft.irfft((self._room * self._played).sum(axis=0))[self._frame :]
        self._learn(np.fft.rfft(np.concatenate([np.zeros(self._frame), left])))
        return np.asarray(left, np.float32)

    def _learn(self, error: NDArray[np.complex128]) -> None:
        self._unexplained += (1 - SMOOTHING) * (np.abs(error) ** 2 - self._unexplained)
        uncertain = self._doubt * np.abs(self._played) ** 2
        expected = np.convolve(uncertain.sum(axis=0) + 1.5 * self._unexplained, LEAKAGE, "same") + 1e-10
        step = np.fft.irfft(self._doubt * self._played.conj() * error / expected)
        self._room += np.fft.rfft(step[:, : self._frame], 2 * self._frame)  # the later half would wrap round
        change = CHANGE * np.abs(self._room) ** 2 + NOVELTY * self._unknown
        self._doubt = (1 - CHANGE) * self._doubt * (1 - uncertain / expected / 2) + change
