"""Whisper on CTranslate2, asked how likely each legal phrase is and never for a free transcript."""

from pathlib import Path

import ctranslate2
import numpy as np
from faster_whisper.feature_extractor import FeatureExtractor
from tokenizers import Tokenizer

from voice.hearing.grammar import Grammar
from voice.hearing.names import romanised
from voice.hearing.recogniser import RATE, Readings, Samples
from voice.hearing.search import Forecast, Tokens, likelihoods

WINDOW = 10
TAIL = 0
CANDIDATES = 24
NONE = 0.03


class Whisper:
    name = "whisper"

    def __init__(self, folder: Path, threads: int = 1) -> None:
        self._model = ctranslate2.models.Whisper(str(folder), compute_type="int8", intra_threads=threads)
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._features = FeatureExtractor()
        self._end = self._tokenizer.token_to_id("<|endoftext|>")

    def knows(self, name: str) -> bool:
        return bool(romanised(name))

    def read(self, utterance: Samples, grammar: Grammar) -> Readings:
        found = self.weigh(self._encode(utterance), len(utterance) / RATE, grammar)
        total = sum(found.values()) + NONE
        return {said: probability / total for said, probability in found.items()}

    def weigh(self, sound, seconds, grammar):
        prompt = self._prompt(grammar)
        known: dict[Tokens, Forecast] = {}
        self.calls = 0

        def forecast(tokens: Tokens) -> Forecast:
            if tokens not in known:
                self.calls += 1
                known.update(self._continue(sound, prompt, tokens, ahead=3 + round(seconds)))
            return known[tokens]

        return likelihoods(grammar, forecast, self._tokenizer.decode)

    def _encode(self, utterance: Samples) -> ctranslate2.StorageView:
        window = np.zeros(max(WINDOW * RATE, len(utterance) + RATE), np.float32)
        window[: len(utterance)] = utterance * 0.5 / (np.abs(utterance).max() + 1e-9)
        features = np.ascontiguousarray(self._features(window, padding=0)[None], np.float32)
        return self._model.encode(ctranslate2.StorageView.from_array(features))

    def _hint(self, grammar):
        return ", ".join([grammar.wake.capitalize(), *grammar.names]) + "."

    def _prompt(self, grammar: Grammar) -> list[int]:
        text = f"<|startofprev|> {self._hint(grammar)}<|startoftranscript|><|notimestamps|>"
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def _continue(
        self, sound: ctranslate2.StorageView, prompt: list[int], tokens: Tokens, ahead: int
    ) -> dict[Tokens, Forecast]:
        """The forecast after these tokens, and after each of the next few that Whisper would choose."""
        steps = len(tokens) + ahead
        (result,) = self._model.generate(
            sound,
            [[*prompt, *tokens]],
            beam_size=1,
            max_length=max(2 * steps, len(prompt) - 1 + steps),  # at most half may be new
            suppress_blank=False,
            suppress_tokens=[],
            return_logits_vocab=True,
        )
        written = tuple(result.sequences_ids[0])
        return {
            written[:step]: self._forecast(np.array(logits))
            for step, logits in enumerate(result.logits[0])
            if step >= len(tokens)
        }

    def _forecast(self, logits: Samples) -> Forecast:
        odds = np.exp(logits - logits.max())
        odds /= odds.sum()
        likeliest = np.argpartition(odds[: self._end], -CANDIDATES)[-CANDIDATES:]
        return Forecast(
            float(odds[self._end :].sum()), [(int(token), float(odds[token])) for token in likeliest]
        )
