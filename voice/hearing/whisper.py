"""Whisper, asked how likely each legal phrase is and never for a free transcript."""

import math
import os
from functools import lru_cache, partial
from pathlib import Path

import ctranslate2
import numpy as np
from faster_whisper.feature_extractor import FeatureExtractor
from tokenizers import Tokenizer

from voice.hearing.decoder import Decoder, Tree
from voice.hearing.grammar import Grammar
from voice.hearing.kernels import Floats
from voice.hearing.lexicon import Lexicon
from voice.hearing.names import romanised
from voice.hearing.odds import credit, weigh
from voice.hearing.recogniser import RATE, Readings, Samples
from voice.hearing.search import search

# Seconds of silence put around an utterance, in place of the rest of Whisper's 30 s window.
BEFORE, AFTER = 0.5, 3.0
STRIDE = 12  # one frame of that rest stands for this many

TOKENS_A_SECOND = 6  # at the most


class Whisper:
    name = "whisper"

    def __init__(self, folder: Path) -> None:
        threads = min(4, max(1, (os.cpu_count() or 1) // 2))  # the rest speak, and serve the phones
        self._encoder = ctranslate2.models.Whisper(str(folder), compute_type="int8", intra_threads=threads)
        self._spectrogram = FeatureExtractor()
        # Whisper ends a text when it sees silence late in its window. Without any, it repeats itself.
        # So a silent window is encoded once, and a sample of its frames follows every utterance.
        self._silence = self._encode(np.full((80, 3000), -0.7, np.float32))
        self._decoder = Decoder(folder)
        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._lexicon = lru_cache(maxsize=8)(partial(Lexicon, tokenizer))

    def knows(self, name: str) -> bool:
        return bool(romanised(name))

    def read(self, utterance: Samples, grammar: Grammar) -> Readings:
        levelled = 0.5 * utterance / (np.abs(utterance).max() + 1e-9)
        sound = self._encode(self._spectrogram(np.pad(levelled, (round(BEFORE * RATE), round(AFTER * RATE)))))
        rest = self._silence[len(sound) :: STRIDE]
        emphasis = np.array([0] * len(sound) + [math.log(STRIDE)] * len(rest), np.float32)

        lexicon = self._lexicon(grammar)
        prompt = lexicon.tokens(f"<|startofprev|> {grammar.hint}<|startoftranscript|><|notimestamps|>")
        tree = Tree(self._decoder, np.concatenate([sound, rest]), emphasis, prompt)
        seconds = len(utterance) / RATE
        steps = int(TOKENS_A_SECOND * (1 + seconds))
        return weigh(search(tree, lexicon, steps, partial(credit, grammar, seconds)), grammar, seconds)

    def _encode(self, spectrogram: Floats) -> Floats:
        batch = np.ascontiguousarray(spectrogram[None], np.float32)
        frames: Floats = np.array(self._encoder.encode(ctranslate2.StorageView.from_array(batch)))[0]
        return frames
