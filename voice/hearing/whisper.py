"""Whisper on CTranslate2, asked how likely each legal phrase is and never for a free transcript."""

import math
import os
from functools import cache
from pathlib import Path

import ctranslate2
import numpy as np
from faster_whisper.feature_extractor import FeatureExtractor
from numpy.typing import NDArray
from tokenizers import Tokenizer

from voice.hearing.grammar import Grammar
from voice.hearing.names import romanised
from voice.hearing.recogniser import RATE, Readings, Samples
from voice.hearing.search import Forecast, Tokens, likelihoods
from voice.hearing.words import Words

# Seconds of silence put around an utterance, in place of the rest of Whisper's 30 s window.
BEFORE, AFTER = 0.5, 3.0

CANDIDATES = 40  # tokens considered at each step

# Whisper spreads its belief over all of English, so even a clear phrase gets little of it. These weights
# put back what the table knows: that a legal phrase is far likelier now than Whisper supposes.
NOISE = 0.003  # "none of these", against a phrase of one word; halved against a longer one
OTHER_WORDS = 0.02  # Whisper's own transcript, where that is no legal phrase
UNFINISHED = 0.2  # an opening; Whisper often stops early in noise
MISSPELT = 0.3  # "Ben too" is talk more often than "Ben two" is


class Whisper:
    name = "whisper"

    def __init__(self, folder: Path) -> None:
        threads = min(4, max(1, (os.cpu_count() or 1) // 2))  # the rest speak, and serve the phones
        self._model = ctranslate2.models.Whisper(str(folder), compute_type="int8", intra_threads=threads)
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._end = self._tokenizer.token_to_id("<|endoftext|>")
        self._spectrogram = FeatureExtractor()
        # Whisper ends a text when it sees silence late in its window. Without any, it repeats itself.
        # So a sample of such frames is encoded once, and follows every utterance.
        self._late_silence = self._encode(np.full((80, 1500), -0.7))[:, 250::4]

    def knows(self, name: str) -> bool:
        return bool(romanised(name))

    def read(self, utterance: Samples, grammar: Grammar) -> Readings:
        levelled = 0.5 * utterance / (np.abs(utterance).max() + 1e-9)
        window = np.pad(levelled, (round(BEFORE * RATE), round(AFTER * RATE)))
        frames = np.concatenate([self._encode(self._spectrogram(window)), self._late_silence], axis=1)
        sound = ctranslate2.StorageView.from_array(frames)
        opening = f"<|startofprev|> {grammar.hint}<|startoftranscript|><|notimestamps|>"
        prompt = self._tokenizer.encode(opening, add_special_tokens=False).ids

        seconds = len(utterance) / RATE
        expected = max(4, round(4 * seconds) - 1)  # tokens

        @cache
        def run(tokens: Tokens) -> dict[Tokens, Forecast]:
            return self._continue(sound, prompt, tokens, ahead=max(3, expected - len(tokens)))

        def credit(said: Words) -> float:
            """A long tally is not doubtful for being long, as far as the sound has room for its words."""
            return float(2.5 ** max(0, min(len(said), int(2.5 * seconds) - 2) - 2))

        found = likelihoods(grammar, run, self._tokenizer.decode, 3 + int(seconds), credit)
        weighed = {said: share * credit(said) * _weight(said, grammar) for said, share in found.items()}
        best = max(weighed, key=weighed.__getitem__, default=())
        none_of_these = NOISE / (2 if len(best) > 1 else 1) + OTHER_WORDS * self._other_words(
            run(()), grammar
        )
        total = sum(weighed.values()) + none_of_these
        return {said: weight / total for said, weight in weighed.items()}

    def _other_words(self, favourite: dict[Tokens, Forecast], grammar: Grammar) -> float:
        """How likely Whisper finds its favourite path, if that strays from the legal phrases."""
        said = grammar.spell_out(self._tokenizer.decode(max(favourite, key=len)))
        if grammar.could_begin(tuple(dict.fromkeys(said))) or grammar.could_begin(
            said
        ):  # it may say it twice
            return 0.0
        return math.prod(max(end, *dict(tokens).values()) for end, tokens in favourite.values())

    def _encode(self, spectrogram: NDArray[np.floating]) -> NDArray[np.float32]:
        batch = np.ascontiguousarray(spectrogram[None], np.float32)
        return np.array(self._model.encode(ctranslate2.StorageView.from_array(batch)))

    def _continue(
        self, sound: ctranslate2.StorageView, prompt: list[int], tokens: Tokens, ahead: int
    ) -> dict[Tokens, Forecast]:
        """The forecast after these tokens, and after each of the next few that Whisper would choose."""
        steps = len(tokens) + ahead
        (result,) = self._model.generate(
            sound,
            [[*prompt, *tokens]],
            beam_size=1,
            max_length=max(2 * steps, len(prompt) - 1 + steps),  # at most half of it may be new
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

    def _forecast(self, logits: NDArray[np.float32]) -> Forecast:
        odds = np.exp(logits - logits.max())
        odds /= odds.sum()
        likeliest = np.argpartition(odds[: self._end], -CANDIDATES)[-CANDIDATES:]
        return Forecast(
            float(odds[self._end :].sum()), [(int(each), float(odds[each])) for each in likeliest]
        )


def _weight(said: Words, grammar: Grammar) -> float:
    if grammar.meaning(said):
        return 1.0
    return MISSPELT if grammar.meaning(said, by_ear=True) else UNFINISHED
