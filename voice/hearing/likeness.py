"""Finds which examples a sentence is like, by its sense and by its words.

A sentence model puts "louder" beside "quieter", so the words themselves count too. Kernel ridge regression
learns from the examples what tells the meanings apart, and gives a sentence far from them all no meaning.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, islice, pairwise
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from voice.hearing.words import Words

Vectors = NDArray[np.float32]  # a row of length 1 for each sentence

WORDS_SHARE = 0.35  # of a likeness; the rest is sense
FADING = 2.0  # how fast an example's say falls with its distance
RIDGE = 0.05
STEM = 5  # letters
BATCH = 24  # sentences; more cost memory, and fewer cost time

LEAST = 0.4  # the score that a meaning needs; its own examples have about 1
LEAD = 0.2  # over the next meaning


class SentenceModel:
    def __init__(self, folder: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_cpu_mem_arena = False
        self._network = onnxruntime.InferenceSession(
            folder / "onnx" / "model_quantized.onnx", options, ["CPUExecutionProvider"]
        )
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()

    def senses(self, sentences: Sequence[Words]) -> Vectors:
        tokens = [tuple(self._tokenizer.encode(" ".join(said)).ids) for said in sentences]
        sense: dict[tuple[int, ...], Vectors] = {}
        for batch in _batches(tokens):
            ids = np.array(batch, np.int64)
            given = {
                "input_ids": ids,
                "attention_mask": np.ones_like(ids),
                "token_type_ids": np.zeros_like(ids),
            }
            sense |= dict(zip(batch, self._network.run(None, given)[0].mean(axis=1), strict=True))
        senses: Vectors = np.array([sense[each] for each in tokens])
        senses /= np.linalg.norm(senses, axis=1, keepdims=True)
        return senses


class Likeness:
    def __init__(self, model: SentenceModel, examples: Mapping[Words, str]) -> None:
        self._model = model
        self._meanings = sorted(set(examples.values()))
        uses = Counter(term for said in examples for term in _terms(said))
        self._columns = {term: column for column, term in enumerate(uses)}
        self._rarity = {term: np.log(len(examples) / used) for term, used in uses.items()}
        self._examples = self._vectors(list(examples))
        meant = np.array(list(examples.values()))[:, None] == np.array(self._meanings)
        kernel = self._near(self._examples)
        kernel[np.diag_indices_from(kernel)] += RIDGE
        self._weights = np.linalg.solve(kernel, meant.astype(np.float32))

    def nearest(self, said: Words) -> str | None:
        """The meaning of the examples that it is like, unless it is like none, or like those of several."""
        (scores,) = self._near(self._vectors([said])) @ self._weights
        second, best = np.sort(scores)[-2:]
        return self._meanings[int(scores.argmax())] if best >= LEAST and best - second >= LEAD else None

    def _near(self, vectors: Vectors) -> Vectors:
        return np.exp(FADING * (vectors @ self._examples.T - 1)) - np.float32(np.exp(-FADING))

    def _vectors(self, sentences: Sequence[Words]) -> Vectors:
        terms = np.zeros((len(sentences), len(self._columns)), np.float32)
        unseen = max(self._rarity.values())
        for row, said in zip(terms, sentences, strict=True):
            rarities = {term: self._rarity.get(term, unseen) for term in _terms(said)}
            length = np.linalg.norm(list(rarities.values()))
            for term in rarities.keys() & self._columns:
                row[self._columns[term]] = rarities[term] / length
        return np.hstack([(1 - WORDS_SHARE) ** 0.5 * self._model.senses(sentences), WORDS_SHARE**0.5 * terms])


def _batches(tokens: list[tuple[int, ...]]) -> Iterator[list[tuple[int, ...]]]:
    """Each of one length, so that none needs padding."""
    for _, alike in groupby(sorted(tokens, key=len), key=len):
        while batch := list(islice(alike, BATCH)):
            yield batch


def _terms(said: Words) -> list[str]:
    """Its words and pairs of words: "too loud" is not "loud"."""
    stems = [word[:STEM] for word in said]
    return list(dict.fromkeys([*stems, *map(" ".join, pairwise(stems))]))
