"""Plain Whisper, on CTranslate2: the reference for our own network, and the benchmark's baseline."""

import json
import os
import shutil
from dataclasses import replace

import numpy as np
from ctranslate2.specs import WhisperSpec
from faster_whisper import WhisperModel
from safetensors import safe_open
from tokenizers import Tokenizer

from voice.models import MODELS, models_folder


def convert(source, target):
    target.mkdir()
    config = json.loads((source / "config.json").read_bytes())
    spec = WhisperSpec(
        config["encoder_layers"],
        config["encoder_attention_heads"],
        config["decoder_layers"],
        config["decoder_attention_heads"],
    )
    with safe_open(source / "model.safetensors", framework="numpy") as weights:
        _fill(spec, weights)

    tokenizer = Tokenizer.from_file(str(source / "tokenizer.json"))
    spec.register_vocabulary([tokenizer.id_to_token(token) for token in range(config["vocab_size"])])
    spec.config.suppress_ids = spec.config.suppress_ids_begin = []
    spec.validate()
    spec.optimize("int8")
    spec.save(str(target))
    shutil.copy(source / "tokenizer.json", target)


def _fill(spec, weights):
    def tensor(name):
        return weights.get_tensor(f"model.{name}")

    def linear(layer, *names):
        """CTranslate2 fuses projections of the same input. Whisper's keys have no bias."""
        matrices = [tensor(f"{name}.weight") for name in names]
        biases = [
            np.zeros(len(matrix), matrix.dtype) if name.endswith("k_proj") else tensor(f"{name}.bias")
            for name, matrix in zip(names, matrices, strict=True)
        ]
        layer.weight, layer.bias = np.concatenate(matrices), np.concatenate(biases)

    def norm(layer, name):
        layer.gamma, layer.beta = tensor(f"{name}.weight"), tensor(f"{name}.bias")

    def attention(layer, name, *groups):
        norm(layer.layer_norm, f"{name}_layer_norm")
        for fused, group in zip(layer.linear, groups, strict=True):
            linear(fused, *(f"{name}.{part}_proj" for part in group.split()))

    for half, side in ((spec.encoder, "encoder"), (spec.decoder, "decoder")):
        half.position_encodings.encodings = tensor(f"{side}.embed_positions.weight")
        norm(half.layer_norm, f"{side}.layer_norm")
        for index, layer in enumerate(half.layer):
            name = f"{side}.layers.{index}"
            attention(layer.self_attention, f"{name}.self_attn", "q k v", "out")
            if side == "decoder":
                attention(layer.attention, f"{name}.encoder_attn", "q", "k v", "out")
            norm(layer.ffn.layer_norm, f"{name}.final_layer_norm")
            linear(layer.ffn.linear_0, f"{name}.fc1")
            linear(layer.ffn.linear_1, f"{name}.fc2")
    linear(spec.encoder.conv1, "encoder.conv1")
    linear(spec.encoder.conv2, "encoder.conv2")
    spec.decoder.embeddings.weight = spec.decoder.projection.weight = tensor("decoder.embed_tokens.weight")


def load():
    folder = replace(MODELS["whisper"], folder="plain-whisper", install=convert).fetch(models_folder())
    return WhisperModel(str(folder), compute_type="int8", cpu_threads=os.cpu_count())
