"""Our network against CTranslate2's, and the short window against the whole one."""

import json
import shutil

import ctranslate2
import numpy as np
import pytest
from faster_whisper.feature_extractor import FeatureExtractor
from safetensors.numpy import save_file
from tokenizers import Tokenizer

from tests import plain_whisper
from voice.hearing.whisper import network
from voice.hearing.whisper.tree import TokenTree
from voice.hearing.whisper.window import Window, window
from voice.models import MODELS, models_folder
from voice.models.convert import convert_whisper

pytestmark = pytest.mark.speech

FRAMES = 1500
START = "<|startoftranscript|><|notimestamps|>"


@pytest.fixture(scope="module")
def folder():
    return MODELS["whisper"].fetch(models_folder())


@pytest.fixture(scope="module")
def tokens(folder):
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    return lambda text: tokenizer.encode(text, add_special_tokens=False).ids


def whole_window(silent, sinks):
    positions = np.arange(FRAMES)
    return Window(np.minimum(positions, silent), positions, np.zeros(FRAMES, np.float32))


def write_random_whisper(target, width=128, depth=2, vocabulary=51864):
    """The download's files for a model of Whisper's shape, but small and untrained."""
    rng, tensors = np.random.default_rng(0), {}

    def add(name, *shape, mean=0):
        weights = rng.normal(mean, np.prod(shape[1:] or 100) ** -0.5, shape)
        tensors[f"model.{name}.weight"] = weights.astype(np.float32)
        tensors[f"model.{name}.bias"] = rng.normal(0, 0.1, shape[0]).astype(np.float32)

    add("encoder.conv1", width, 80, 3)
    add("encoder.conv2", width, width, 3)
    add("decoder.embed_tokens", vocabulary, width)
    for half, places in (("encoder", FRAMES), ("decoder", 448)):
        add(f"{half}.embed_positions", places, width)
        add(f"{half}.layer_norm", width, mean=1)
        for layer in (f"{half}.layers.{index}" for index in range(depth)):
            add(f"{layer}.final_layer_norm", width, mean=1)
            add(f"{layer}.fc1", 4 * width, width)
            add(f"{layer}.fc2", width, 4 * width)
            for attention in (f"{layer}.self_attn", f"{layer}.encoder_attn"):
                add(f"{attention}_layer_norm", width, mean=1)
                for part in ("q", "k", "v", "out"):
                    add(f"{attention}.{part}_proj", width, width)
    save_file(tensors, target / "model.safetensors")
    config = {"vocab_size": vocabulary}
    for half in ("encoder", "decoder"):
        config |= {f"{half}_layers": depth, f"{half}_attention_heads": width // 64}
    (target / "config.json").write_text(json.dumps(config))


def test_a_branch_is_scored_as_ctranslate2_scores_that_text_alone(folder, tokens, say, tmp_path, monkeypatch):
    write_random_whisper(tmp_path)
    shutil.copy(folder / "tokenizer.json", tmp_path)
    (tmp_path / "ours").mkdir()
    convert_whisper(tmp_path, tmp_path / "ours")
    plain_whisper.convert(tmp_path, tmp_path / "plain")
    *prompt, good, morning, bad, night = tokens(f"{START} Good morning Bad night")
    sound = say("Good morning, village.")

    monkeypatch.setattr(network, "window", whole_window)
    ours = network.Network(tmp_path / "ours")
    tree = TokenTree(ours, ours.encode(sound), prompt)
    (after_bad, _), (after_good, _) = tree.extend([(tree.start[0], bad), (tree.start[0], good)])
    (_, other), (_, log_probs) = tree.extend([(after_bad, night), (after_good, morning)])

    padded = np.pad(network.PEAK * sound / np.abs(sound).max(), (round(network.BEFORE * 16000), 30 * 16000))
    spectrogram = np.ascontiguousarray(FeatureExtractor()(padded)[None, :, : 2 * FRAMES])
    (result,) = ctranslate2.models.Whisper(str(tmp_path / "plain"), compute_type="float32").generate(
        ctranslate2.StorageView.from_array(spectrogram),
        [[*prompt, good, morning]],
        beam_size=1,
        max_length=10,
        suppress_blank=False,
        suppress_tokens=[],
        return_logits_vocab=True,
    )
    reference = np.array(result.logits[0][2], copy=True)
    assert np.std(log_probs - reference) < 0.05 < 0.2 < np.std(other - reference)


@pytest.mark.parametrize("extra", [0, 77, 159])
def test_the_spectrogram_is_whispers_own(say, extra):
    sound = np.pad(say("Good morning, village."), (400, 400 + extra))
    reference = FeatureExtractor()(sound)
    assert network.log_mel(sound)[:, : reference.shape[1]] == pytest.approx(reference, abs=1e-3)


def test_a_few_frames_of_silence_stand_for_the_rest_of_the_window(folder, tokens, say, monkeypatch):
    whisper, sound = network.Network(folder), say("Good morning.")

    def odds():
        texts = (START, f"{START} Good morning.")  # after the second, it must stop and not repeat itself
        encoded = whisper.encode(sound)
        return np.exp([TokenTree(whisper, encoded, tokens(text)).start[1] for text in texts])

    short = odds()
    monkeypatch.setattr(network, "window", whole_window)
    assert np.abs(short - odds()).max() < 0.1
    assert short[1].argmax() == tokens("<|endoftext|>")[0]


@pytest.mark.parametrize("silent", [20, 75, 176, 570])
def test_the_kept_frames_are_few_and_stand_for_about_a_whole_window(silent):
    kept = window(silent)
    assert list(kept.positions[:silent]) == list(kept.frames[:silent]) == list(range(silent))
    assert len(kept.positions) - silent < 20
    assert np.exp(kept.emphasis).sum() == pytest.approx(FRAMES, abs=200)
