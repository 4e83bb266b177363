"""The speech models of each language. They go by the same names in all: meaning, vosk, whisper, piper."""

import os
from functools import cache
from pathlib import Path
from typing import Literal

import msgspec
from platformdirs import user_cache_path

from narrator.lines import ENGLISH, Language
from voice.language import Checksum, FileName, Megabytes, PiperVoice, heard_as, read, speaking
from voice.models.model import MEGABYTE, Model, Offline, convert, unzip

__all__ = ["KINDS", "MEGABYTE", "MODELS", "Model", "Offline", "models_folder", "models_of", "unzip"]

KINDS = ("meaning", "vosk", "piper", "whisper")
"""What a game needs. Any other model is a further voice."""

# The hub's addresses name a commit, since its branches move.
_HUB = "https://huggingface.co"
_PUBLISHED = (
    Model(
        folder="all-MiniLM-L6-v2",
        megabytes=24,
        address=f"{_HUB}/Xenova/all-MiniLM-L6-v2/resolve/751bff37182d3f1213fa05d7196b954e230abad9",
        files={
            "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
            "onnx/model_quantized.onnx": "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
        },
        install=os.rename,
    ),
    Model(
        folder="multilingual-MiniLM-L12-v2",
        megabytes=480,
        address=f"{_HUB}/sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
        "/resolve/e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
        files={
            "config.json": "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e",
            "tokenizer.json": "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8",
            "model.safetensors": "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
        },
        install=convert,
    ),
    Model(
        folder="whisper-small.en",
        megabytes=970,
        address=f"{_HUB}/openai/whisper-small.en/resolve/e8727524f962ee844a7319d92be39ac1bd25655a",
        files={
            "config.json": "3441094addfb2a31ef62ea117e95bd6e437bbad8e93d3697fe420a4a6d3603a5",
            "tokenizer.json": "5eb60cec1e77aeeb6869a2bb5a8e01a84c3fe5d072d75369343021fe6f5310d0",
            "model.safetensors": "6014ac49b506df900f66f4aca6b0801eed7245594ace97bcaf73e0ae5b863066",
        },
        install=convert,
    ),
    Model(
        folder="whisper-small",
        megabytes=970,
        address=f"{_HUB}/openai/whisper-small/resolve/973afd24965f72e36ca33b3055d56a652f456b4d",
        files={
            "config.json": "e6a2b489da1b5aed65a8eb8d1e7466fa867ad5643a8bc138ba708bd56b2875c4",
            "tokenizer.json": "27fc476bfe7f17299480be2273fc0608e4d5a99aba2ab5dec5374b4482d1a566",
            "model.safetensors": "1d7734884874f1a1513ed9aa760a4f8e97aaa02fd6d93a3a85d27b2ae9ca596b",
        },
        install=convert,
    ),
)


class _Vosk(msgspec.Struct, forbid_unknown_fields=True):
    name: FileName
    megabytes: Megabytes
    checksum: Checksum


class _Hearing(msgspec.Struct, forbid_unknown_fields=True):
    """A language's hearing/models.toml."""

    meaning: Literal["multilingual-MiniLM-L12-v2", "all-MiniLM-L6-v2"] = "multilingual-MiniLM-L12-v2"
    whisper: Literal["whisper-small", "whisper-small.en"] = "whisper-small"
    vosk: _Vosk | None = None


def models_folder(given: Path | None = None) -> Path:
    """The folder of --models, else of NARRATOR_MODELS, else one in the user's cache."""
    chosen = given or os.environ.get("NARRATOR_MODELS") or user_cache_path("table-narrator") / "models"
    return Path(chosen).expanduser().absolute()


@cache
def models_of(language: Language) -> dict[str, Model]:
    hearing = read(heard_as(language).folder / "hearing" / "models.toml", _Hearing)
    published = {model.folder: model for model in _PUBLISHED}
    return {
        **{name: _piper_model(voice) for name, voice in speaking(language).piper.items()},
        **({"vosk": _vosk_model(hearing.vosk)} if hearing.vosk else {}),
        "meaning": published[hearing.meaning],
        "whisper": published[hearing.whisper],
    }


def _vosk_model(vosk: _Vosk) -> Model:
    files = {f"{vosk.name}.zip": vosk.checksum}
    return Model(vosk.name, vosk.megabytes, "https://alphacephei.com/vosk/models", files, unzip)


def _piper_model(voice: PiperVoice) -> Model:
    family, _, _ = voice.file.partition("_")
    address = f"{_HUB}/rhasspy/piper-voices/resolve/{voice.commit}/{family}/{voice.file.replace('-', '/')}"
    files = {f"{voice.file}.onnx.json": voice.config, f"{voice.file}.onnx": voice.weights}
    return Model(f"piper-{voice.file}", voice.megabytes, address, files, os.rename)


MODELS = models_of(ENGLISH)
