"""Runs the encoder and the decoder that `voice.models.convert` wrote."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from kaldi_native_fbank import OnlineWhisperFbank, WhisperFeatureOptions
from numpy.typing import NDArray

from voice.hearing.recogniser import RATE
from voice.hearing.whisper.window import ENGLISH_SINKS, window
from voice.samples import Samples

Floats = NDArray[np.float32]
Arrays = dict[str, NDArray[Any]]  # by their names in the graphs

MOST_THREADS = 4
PEAK = 0.25
BEFORE, AFTER = 0.2, 0.2  # seconds of silence around an utterance
EDGE = 2  # the last frames, which the convolutions' own padding colours
HALF_HOP = 80  # samples by which Kaldi's frames are centred later than Whisper's


def log_mel(samples: Samples) -> Floats:
    """Whisper's spectrogram, by band and frame."""
    bank = OnlineWhisperFbank(WhisperFeatureOptions())
    bank.accept_waveform(RATE, np.pad(samples, (HALF_HOP, 0)).tolist())
    bank.input_finished()
    power = np.stack([bank.get_frame(frame) for frame in range(bank.num_frames_ready)], axis=1)
    bels = np.log10(np.maximum(power, 1e-10))
    return np.asarray(np.maximum(bels, bels.max() - 8) / 4 + 1, np.float32)


class Network:
    def __init__(self, folder: Path, sinks: Mapping[int, int] = ENGLISH_SINKS) -> None:
        self._sinks = sinks
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = min(MOST_THREADS, os.cpu_count() or 1)
        options.add_session_config_entry("session.force_spinning_stop", "1")  # they rest between runs
        options.enable_cpu_mem_arena = False  # else the memory for the longest utterance is kept for good
        self._encoder, self._decoder = (
            onnxruntime.InferenceSession(folder / f"{half}.onnx", options, ["CPUExecutionProvider"])
            for half in ("encoder", "decoder")
        )

    def encode(self, utterance: Samples) -> Arrays:
        """The sound, as the decoder takes it."""
        levelled = PEAK * utterance / (np.abs(utterance).max() + 1e-9)
        spectrogram = log_mel(np.pad(levelled, (round(BEFORE * RATE), round(AFTER * RATE))))
        kept = window(spectrogram.shape[1] // 2 - EDGE, self._sinks)
        sound = self._encoder.run(None, {"spectrogram": spectrogram[None], **kept._asdict()})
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
