"""Whisper's text decoder, run over a tree of tokens.

CTranslate2 can only write one text from its beginning. To weigh a grammar's phrases, many texts must
grow side by side, with tokens of our choosing, and share the work on what they have in common.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from voice.hearing import kernels
from voice.hearing.kernels import Floats, Kernel
from voice.hearing.weights import Weights, read_weights

HEAD = 64  # the width of an attention head, in every size of Whisper
ROOT = -1  # the parent of a text's first token


class Decoder:
    def __init__(self, folder: Path) -> None:
        weights = read_weights(folder / "model.bin", "decoder/")
        self._embeddings, self._scales = weights["embeddings/weight"], weights["embeddings/weight_scale"]
        self._positions = weights["position_encodings/encodings"]
        self._norm = _norm(weights, "layer_norm")
        self._project = kernels.product(self._embeddings, self._scales)
        self._normalise = kernels.elementwise("LogSoftmax")
        depth = sum(name.endswith("ffn/linear_0/weight") for name in weights)
        self.layers = [_Layer(weights, f"layer_{index}") for index in range(depth)]

    def embed(self, tokens: list[int], positions: list[int]) -> Floats:
        rows = self._embeddings[tokens] / self._scales[tokens, None] + self._positions[positions]
        return rows.astype(np.float32)

    def forecast(self, rows: Floats) -> Floats:
        return self._normalise(self._project(self._norm(rows)))


class Tree:
    """The texts tried against one sound. A node is a token, numbered in the order of adding."""

    def __init__(self, decoder: Decoder, sound: Floats, emphasis: Floats, prompt: Sequence[int]) -> None:
        """`emphasis` is the logarithm of how many frames each of the sound's stands for."""
        self._decoder = decoder
        self._sound = [layer.listen(sound) for layer in decoder.layers]
        self._emphasis = emphasis
        self._written = [heard[:, :0] for heard in self._sound]
        self._lineages: dict[int, list[int]] = {ROOT: []}
        rows = self._add([(ROOT + index, token) for index, token in enumerate(prompt)])
        self.start = (len(prompt) - 1, decoder.forecast(rows[-1:])[0])

    def grow(self, shoots: Sequence[tuple[int, int]]) -> list[tuple[int, Floats]]:
        """Adds each token after its node. Gives the new node, and the log-probability of every next token."""
        first = len(self._lineages) - 1
        return list(enumerate(self._decoder.forecast(self._add(shoots)), start=first))

    def _add(self, shoots: Sequence[tuple[int, int]]) -> Floats:
        first = len(self._lineages) - 1
        mask = np.full((len(shoots), first + len(shoots)), -np.inf, np.float32)
        for node, (parent, _) in enumerate(shoots, start=first):
            self._lineages[node] = [*self._lineages[parent], node]
            mask[node - first, self._lineages[node]] = 0
        positions = [len(self._lineages[parent]) for parent, _ in shoots]
        rows = self._decoder.embed([token for _, token in shoots], positions)
        for index, layer in enumerate(self._decoder.layers):
            rows, self._written[index] = layer.read(rows, self._written[index], mask)
            rows = layer.think(layer.hear(rows, self._sound[index], self._emphasis))
        return rows


class _Layer:
    """What it attends to is one array: the keys of every head, then their values."""

    def __init__(self, weights: Weights, name: str) -> None:
        def block(part: str, size: int) -> list[Kernel]:
            linears = (_linear(weights, f"{name}/{part}/linear_{index}") for index in range(size))
            return [_norm(weights, f"{name}/{part}/layer_norm"), *linears]

        self._text_norm, self._text_in, self._text_out = block("self_attention", 2)
        self._sound_norm, self._ask, self._sound_in, self._sound_out = block("attention", 3)
        self._norm, self._widen, self._narrow = block("ffn", 2)
        self._attention, self._gelu = kernels.attention(), kernels.elementwise("Gelu")

    def listen(self, sound: Floats) -> Floats:
        return _by_head(self._sound_in(sound))

    def read(self, rows: Floats, written: Floats, mask: Floats) -> tuple[Floats, Floats]:
        queries, added = np.split(_by_head(self._text_in(self._text_norm(rows))), [len(written) // 2])
        written = np.concatenate([written, added], axis=1)
        return rows + self._text_out(self._attend(queries, written, mask)), written

    def hear(self, rows: Floats, sound: Floats, emphasis: Floats) -> Floats:
        queries = _by_head(self._ask(self._sound_norm(rows)))
        return rows + self._sound_out(self._attend(queries, sound, emphasis))

    def think(self, rows: Floats) -> Floats:
        return rows + self._narrow(self._gelu(self._widen(self._norm(rows))))

    def _attend(self, queries: Floats, memory: Floats, bias: Floats) -> Floats:
        heads, count, _ = queries.shape
        found = self._attention(queries * HEAD**-0.5, memory[:heads], memory[heads:], bias)
        return found.transpose(1, 0, 2).reshape(count, -1)


def _by_head(rows: Floats) -> Floats:
    return np.ascontiguousarray(rows.reshape(len(rows), -1, HEAD).transpose(1, 0, 2))


def _linear(weights: Weights, name: str) -> Kernel:
    multiply = kernels.product(weights.pop(f"{name}/weight"), weights[f"{name}/weight_scale"])
    bias = weights[f"{name}/bias"]
    return lambda rows: multiply(rows) + bias


def _norm(weights: Weights, name: str) -> Kernel:
    gain, shift = weights[f"{name}/gamma"], weights[f"{name}/beta"]

    def normalise(rows: Floats) -> Floats:
        centred = rows - rows.mean(axis=1, keepdims=True)
        scaled: Floats = centred / np.sqrt((centred**2).mean(axis=1, keepdims=True) + 1e-5) * gain + shift
        return scaled

    return normalise
