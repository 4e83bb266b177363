"""Our decoder against CTranslate2's, which reads the same weights."""

import ctranslate2
import numpy as np
import pytest
from faster_whisper.feature_extractor import FeatureExtractor
from tokenizers import Tokenizer

from voice.hearing.decoder import Decoder, Tree
from voice.hearing.weights import read_weights
from voice.models import MODELS, models_folder


def test_a_branch_is_forecast_as_ctranslate2_forecasts_that_text_alone(say):
    folder = MODELS["whisper"].fetch(models_folder())
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    *prompt, good, morning, bad, night = tokenizer.encode(
        "<|startoftranscript|><|notimestamps|> Good morning Bad night", add_special_tokens=False
    ).ids
    reference = ctranslate2.models.Whisper(str(folder), compute_type="int8", intra_threads=1)
    spectrogram = np.ascontiguousarray(FeatureExtractor()(say("Good morning, village."))[None])
    sound = reference.encode(ctranslate2.StorageView.from_array(spectrogram))

    frames = np.array(sound)[0]
    tree = Tree(Decoder(folder), frames, np.zeros(len(frames), np.float32), prompt)
    (after_bad, _), (after_good, _) = tree.grow([(tree.start[0], bad), (tree.start[0], good)])
    _, (_, forecast) = tree.grow([(after_bad, night), (after_good, morning)])

    (result,) = reference.generate(
        sound,
        [[*prompt, good, morning]],
        beam_size=1,
        max_length=10,
        suppress_blank=False,
        suppress_tokens=[],
        return_logits_vocab=True,
    )
    odds = np.exp(np.array(result.logits[0][2], copy=True).astype(float))
    assert np.exp(forecast) == pytest.approx(odds / odds.sum(), abs=0.1)


def test_another_file_format_is_refused(tmp_path):
    (tmp_path / "model.bin").write_bytes(bytes([99, 0, 0, 0]))
    with pytest.raises(ValueError, match="version 99"):
        read_weights(tmp_path / "model.bin", "decoder/")
