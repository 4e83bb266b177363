"""Runs the encoder and the decoder that `voice.models.convert` wrote."""

import os
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from faster_whisper.feature_extractor import FeatureExtractor
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from voice.hearing.recogniser import RATE
from voice.hearing.whisper.window import window
from voice.samples import Samples

Floats = NDArray[np.float32]
Arrays = dict[str, NDArray[Any]]  # by their names in the graphs

MOST_THREADS = 4
PEAK = 0.25
BEFORE, AFTER = 0.2, 0.2  # seconds of silence around an utterance
EDGE = 2  # the last frames, which the convolutions' own padding colours


class Network:
    def __init__(self, folder: Path) -> None:
        threadpool_limits(1, "blas")  # else NumPy's threads spin on every core after each spectrogram
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = min(MOST_THREADS, os.cpu_count() or 1)
        options.add_session_config_entry("session.force_spinning_stop", "1")  # they rest between runs
        options.enable_cpu_mem_arena = False  # else the memory for the longest utterance is kept for good
        self._encoder, self._decoder = (
            onnxruntime.InferenceSession(folder / f"{half}.onnx", options, ["CPUExecutionProvider"])
            for half in ("encoder", "decoder")
        )
        self._spectrogram = FeatureExtractor()

    def encode(self, utterance: Samples) -> Arrays:
        """The sound, as the decoder takes it."""
        levelled = PEAK * utterance / (np.abs(utterance).max() + 1e-9)
        spectrogram = self._spectrogram(np.pad(levelled, (round(BEFORE * RATE), round(AFTER * RATE))))
        kept = window(spectrogram.shape[1] // 2 - EDGE)
        sound = self._encoder.run(
            None, {"spectrogram": spectrogram[None].astype(np.float32), **kept._asdict()}
        )
        names = [output.name for output in self._encoder.get_outputs()]
        return dict(zip(names, sound, strict=True), emphasis=kept.emphasis)

    def decode(self, sound: Arrays, text: Arrays, **added: NDArray[Any]) -> tuple[Arrays, Floats]:
        """The memory of the text, with the added tokens, and the odds of each next token. It starts empty."""
        text = text or {
            name.replace("sound", "text"): memory[:, :, :0] if "keys" in name else memory[:, :0]
            for name, memory in sound.items()
            if name.startswith("sound")
        }
        *longer, log_probs = self._decoder.run(None, sound | text | added)
        return dict(zip(text, longer, strict=True)), log_probs
