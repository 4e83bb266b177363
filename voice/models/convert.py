"""Turns OpenAI's weights into an encoder and a decoder for ONNX Runtime, a quarter of the size.

A ready-made runner will not do. It hears all of a 30 s window and writes one text, whereas this encoder
hears the frames that it is given and this decoder grows many texts side by side (`voice.hearing.whisper`).
The names of the files, inputs and outputs are in models already converted, and so must not change.
"""

import json
import shutil
from pathlib import Path

import numpy as np
from onnx import TensorProto
from safetensors import safe_open

from voice.models.graph import Graph, Value

HEAD = 64  # the width of an attention head, in every size of Whisper

# What is attended to: keys by head, width and row, and values by head, row and width.
Memory = tuple[Value, Value]


def convert_whisper(source: Path, target: Path) -> None:
    depth = json.loads((source / "config.json").read_bytes())["encoder_layers"]
    with safe_open(source / "model.safetensors", framework="numpy") as weights:
        _encoder(_Transformer(weights, "model."), depth).save(target / "encoder.onnx")
        _decoder(_Transformer(weights, "model."), depth).save(target / "decoder.onnx")
    shutil.copy(source / "tokenizer.json", target)


def _encoder(graph: "_Transformer", depth: int) -> Graph:
    """Gives the sound as each layer of the decoder attends to it."""
    sound = graph.input("spectrogram")
    for stride in (1, 2):
        kernel = graph.parameters(f"encoder.conv{stride}")
        sound = graph("Gelu", graph("Conv", sound, *kernel, pads=[1, 1], strides=[stride]))
    frames = graph("Transpose", graph("Squeeze", sound, [0]))
    rows = graph.with_positions(graph("Gather", frames, graph.input("frames", TensorProto.INT64)), "encoder")
    emphasis = graph.input("emphasis")
    for index in range(depth):
        layer = f"encoder.layers.{index}"
        memory = graph.memory(graph.norm(rows, f"{layer}.self_attn_layer_norm"), f"{layer}.self_attn")
        rows = graph.feed_forward(graph.attend(rows, f"{layer}.self_attn", memory, emphasis), layer)
    rows = graph.norm(rows, "encoder.layer_norm")
    for index in range(depth):
        keys, values = graph.memory(rows, f"decoder.layers.{index}.encoder_attn")
        graph.output(f"sound_keys{index}", keys)
        graph.output(f"sound_values{index}", values)
    return graph


def _decoder(graph: "_Transformer", depth: int) -> Graph:
    """Gives its memory of the text, with the new tokens, then the next token's odds after each `wanted`."""
    vocabulary = graph.tensor("decoder.embed_tokens.weight")
    rows = graph.with_positions(graph.lookup(vocabulary, graph.input("tokens", TensorProto.INT64)), "decoder")
    emphasis, mask = graph.input("emphasis"), graph.input("mask")
    for index in range(depth):
        layer = f"decoder.layers.{index}"
        keys, values = graph.memory(graph.norm(rows, f"{layer}.self_attn_layer_norm"), f"{layer}.self_attn")
        keys = graph("Concat", graph.input(f"text_keys{index}"), keys, axis=2)
        values = graph("Concat", graph.input(f"text_values{index}"), values, axis=1)
        graph.output(f"longer_keys{index}", keys)
        graph.output(f"longer_values{index}", values)
        rows = graph.attend(rows, f"{layer}.self_attn", (keys, values), mask)
        sound = graph.input(f"sound_keys{index}"), graph.input(f"sound_values{index}")
        rows = graph.feed_forward(graph.attend(rows, f"{layer}.encoder_attn", sound, emphasis), layer)
    rows = graph.norm(graph("Gather", rows, graph.input("wanted", TensorProto.INT64)), "decoder.layer_norm")
    graph.output("forecasts", graph("LogSoftmax", graph.product(rows, vocabulary)))
    return graph


class _Transformer(Graph):
    """The parts that both halves are made of."""

    def with_positions(self, rows: Value, half: str) -> Value:
        positions = self.input("positions", TensorProto.INT64)
        return self("Add", rows, self("Gather", self.tensor(f"{half}.embed_positions.weight"), positions))

    def norm(self, rows: Value, name: str) -> Value:
        return self("LayerNormalization", rows, *self.parameters(name))

    def memory(self, rows: Value, name: str) -> Memory:
        keys = self.product(rows, self.tensor(f"{name}.k_proj.weight"))  # they have no bias
        return self._by_head(keys, [1, 2, 0]), self._by_head(self.linear(rows, f"{name}.v_proj"), [1, 0, 2])

    def attend(self, rows: Value, name: str, memory: Memory, bias: Value) -> Value:
        keys, values = memory
        queries = self._by_head(
            self.linear(self.norm(rows, f"{name}_layer_norm"), f"{name}.q_proj"), [1, 0, 2]
        )
        scores = self("MatMul", self("Mul", queries, np.float32(HEAD**-0.5)), keys)
        found = self("MatMul", self("Softmax", self("Add", scores, bias)), values)
        joined = self("Reshape", self("Transpose", found, perm=[1, 0, 2]), [0, -1])
        return self("Add", rows, self.linear(joined, f"{name}.out_proj"))

    def feed_forward(self, rows: Value, layer: str) -> Value:
        wide = self.linear(self.norm(rows, f"{layer}.final_layer_norm"), f"{layer}.fc1")
        return self("Add", rows, self.linear(self("Gelu", wide), f"{layer}.fc2"))

    def _by_head(self, rows: Value, order: list[int]) -> Value:
        return self("Transpose", self("Reshape", rows, [0, -1, HEAD]), perm=order)
