"""Vosk, with a grammar of what may be said now."""

import json
from functools import lru_cache
from pathlib import Path

import numpy as np
import vosk

from voice.hearing.grammar import Grammar
from voice.hearing.names import plain, romanised
from voice.hearing.recogniser import RATE, Readings, Samples
from voice.hearing.words import words

ALTERNATIVES = 10
UNKNOWN = "[unk]"


class Vosk:
    name = "vosk"

    def __init__(self, folder: Path, decoys: list[str]) -> None:
        vosk.SetLogLevel(-1)
        self._model = vosk.Model(str(folder))
        self._decoys = decoys
        # One recogniser a grammar: SetGrammar is missing on macOS, and can kill the process elsewhere.
        self._decoder = lru_cache(maxsize=4)(self._build)

    def knows(self, name: str) -> bool:
        return any(self._can_hear(" ".join(words(way)[:1])) for way in (plain(name), romanised(name)))

    def read(self, utterance: Samples, grammar: Grammar) -> Readings:
        decoder = self._decoder(grammar)
        louder = utterance * 16000 / (np.abs(utterance).max() + 1e-9)
        decoder.AcceptWaveform(louder.astype(np.int16).tobytes())
        alternatives = json.loads(decoder.FinalResult()).get("alternatives", [])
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

    def _build(self, grammar: Grammar) -> vosk.KaldiRecognizer:
        # Vosk would drop an unknown word from its phrase and keep the rest, so such phrases go whole.
        phrases = [each for each in (*grammar.vocabulary, *self._decoys) if self._can_hear(each)]
        listing = json.dumps([*dict.fromkeys(phrases), UNKNOWN], ensure_ascii=False)
        decoder = vosk.KaldiRecognizer(self._model, RATE, listing)
        decoder.SetMaxAlternatives(ALTERNATIVES)
        return decoder

    def _can_hear(self, phrase: str) -> bool:
        return all(self._model.vosk_model_find_word(word) >= 0 for word in phrase.split(" "))
