"""Turns a BERT sentence model into a graph for ONNX Runtime, a quarter of the size.

The files, inputs and output are those of the English model, which its publisher converted.
"""

import json
import shutil
from pathlib import Path

import numpy as np
from onnx import TensorProto
from safetensors import safe_open

from voice.models.graph import Graph, Value


def convert_sentence_model(source: Path, target: Path) -> None:
    config = json.loads((source / "config.json").read_bytes())
    (target / "onnx").mkdir()
    with safe_open(source / "model.safetensors", framework="numpy") as weights:
        graph = _Bert(weights)
        rows = graph.embedded()
        for index in range(config["num_hidden_layers"]):
            layer = f"encoder.layer.{index}"
            rows = graph.attend(rows, layer, config["hidden_size"] // config["num_attention_heads"])
            wide = graph("Gelu", graph.linear(rows, f"{layer}.intermediate.dense"))
            rows = graph.added(rows, wide, f"{layer}.output")
    graph.output("last_hidden_state", rows)
    graph.save(target / "onnx" / "model_quantized.onnx")
    shutil.copy(source / "tokenizer.json", target)


class _Bert(Graph):
    """For sentences of one length, with no padding."""

    def embedded(self) -> Value:
        tokens, mask, types = (
            self.input(name, TensorProto.INT64) for name in ("input_ids", "attention_mask", "token_type_ids")
        )
        indices = {"word": tokens, "position": self("CumSum", mask, 1, exclusive=1), "token_type": types}
        parts = [
            self.lookup(self.tensor(f"embeddings.{kind}_embeddings.weight"), indices[kind])
            for kind in indices
        ]
        return self._norm(self("Sum", *parts), "embeddings")

    def attend(self, rows: Value, layer: str, width: int) -> Value:
        def by_head(part: str, order: list[int]) -> Value:
            projected = self.linear(rows, f"{layer}.attention.self.{part}")
            return self("Transpose", self("Reshape", projected, [0, 0, -1, width]), perm=order)

        scores = self("MatMul", by_head("query", [0, 2, 1, 3]), by_head("key", [0, 2, 3, 1]))
        shares = self("Softmax", self("Mul", scores, np.float32(width**-0.5)))
        found = self("Transpose", self("MatMul", shares, by_head("value", [0, 2, 1, 3])), perm=[0, 2, 1, 3])
        return self.added(rows, self("Reshape", found, [0, 0, -1]), f"{layer}.attention.output")

    def added(self, rows: Value, more: Value, name: str) -> Value:
        return self._norm(self("Add", rows, self.linear(more, f"{name}.dense")), name)

    def _norm(self, rows: Value, name: str) -> Value:
        return self("LayerNormalization", rows, *self.parameters(f"{name}.LayerNorm"), epsilon=1e-12)
