"""Vosk, with a grammar of what may be said now."""

import json
from contextlib import chdir
from functools import cache, lru_cache, partial
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import vosk

from voice.hearing.grammar import Grammar
from voice.hearing.names import plain, romanised
from voice.hearing.recogniser import RATE, Readings
from voice.hearing.words import words
from voice.samples import Samples

EXAMPLES = 6000
ALTERNATIVES = 10
UNKNOWN = "[unk]"


class Vosk:
    name = "vosk"

    def __init__(self, folder: Path, decoys: list[str]) -> None:
        vosk.SetLogLevel(-1)
        if str(folder).isascii():
            self._model = vosk.Model(str(folder))
        else:  # as under C:\Users\José, which Vosk cannot spell on Windows
            with chdir(folder):
                self._model = vosk.Model(".")
        self._decoys = decoys
        # One recogniser a grammar: SetGrammar is missing on macOS, and can kill the process elsewhere.
        self._decoder = lru_cache(maxsize=4)(self._build)
        self._free = vosk.KaldiRecognizer(self._model, RATE)

    def knows(self, name: str) -> bool:
        return any(
            said and all(map(self._has_word, said)) for said in map(words, (plain(name), romanised(name)))
        )

    def read(self, utterance: Samples, grammar: Grammar) -> Readings:
        alternatives = _decode(self._decoder(grammar), utterance).get("alternatives", [])
        if not alternatives:
            return {}
        # These confidences are log-likelihoods. An alternative that is no legal phrase is "none of these".
        scores = np.array([alternative["confidence"] for alternative in alternatives])
        odds = np.exp(scores - scores.max())
        readings: Readings = {}
        for alternative, probability in zip(alternatives, odds / odds.sum(), strict=True):
            said = words(alternative["text"])
            readings[said] = readings.get(said, 0.0) + float(probability)
        return readings

    def transcribe(self, utterance: Samples, grammar: Grammar) -> str:
        return str(_decode(self._free, utterance)["text"])

    def _build(self, grammar: Grammar) -> vosk.KaldiRecognizer:
        """Vosk takes no strict grammar: it learns from examples which word follows which."""
        rng = Random(0)
        legal = [grammar.example(rng) for _ in range(EXAMPLES)]
        for filler in sorted(grammar.fillers):
            legal += [(filler, *said) for said in rng.sample(legal, 30)]
            legal += [(*said, filler) for said in rng.sample(legal, 30)]
        # Talk, with legal words among the rest, gives all other speech somewhere else to go.
        others = [*self._decoys, *[UNKNOWN] * (1 + len(self._decoys) // 2)]
        talk = [
            [
                rng.choice(others if rng.random() < 0.8 else rng.choice(legal))
                for _ in range(rng.randint(1, 5))
            ]
            for _ in range(EXAMPLES // 2)
        ]
        # Vosk would drop an unknown word from its phrase and keep the rest, so such phrases go whole.
        spell = cache(partial(self._spelling, grammar))
        known = [" ".join(map(spell, said)) for said in (*legal, *talk) if all(map(spell, said))]
        decoder = vosk.KaldiRecognizer(self._model, RATE, json.dumps(known or [UNKNOWN], ensure_ascii=False))
        decoder.SetMaxAlternatives(ALTERNATIVES)
        return decoder

    def _spelling(self, grammar: Grammar, word: str) -> str:
        """As the model writes it, which is with its apostrophe. Empty if it does not know the word."""
        written = sorted(each.lower() for each in grammar.written.get(word, ()) if words(each) == (word,))
        return next(filter(self._has_word, (*written, word)), "")

    def _has_word(self, word: str) -> bool:
        return bool(self._model.vosk_model_find_word(word) >= 0)


def _decode(decoder: vosk.KaldiRecognizer, utterance: Samples) -> Any:
    louder = utterance * 16000 / (np.abs(utterance).max() + 1e-9)
    decoder.AcceptWaveform(louder.astype(np.int16).tobytes())
    return json.loads(decoder.FinalResult())
