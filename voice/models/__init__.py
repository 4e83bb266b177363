"""The speech models: where they live, and how each is downloaded once."""

import os
import shutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock
from platformdirs import user_cache_path

from narrator.refusal import Refusal
from narrator.words import Line

# Seconds to connect, and to wait for the next bytes. A table with no internet should not be kept waiting.
TIMEOUT = (4, 60)


def models_folder(given: Path | None = None) -> Path:
    """The folder of --models, else of NARRATOR_MODELS, else one in the user's cache."""
    chosen = given or os.environ.get("NARRATOR_MODELS") or user_cache_path("table-narrator") / "models"
    return Path(chosen).expanduser()


@dataclass(frozen=True)
class Model:
    folder: str
    megabytes: int  # to download
    address: str
    files: Mapping[str, str]  # each file's SHA-256
    install: Callable[[Path, Path], None]  # makes the model's folder from a folder of those files

    def is_in(self, models: Path) -> bool:
        return os.path.isdir(models / self.folder)  # noqa: PTH112 (Path.is_dir raises where access is denied)

    def fetch(self, models: Path) -> Path:
        """The model's folder, downloaded first if need be. It appears whole or not at all."""
        target = models / self.folder
        if self.is_in(models):
            return target
        try:
            models.mkdir(parents=True, exist_ok=True)
            with FileLock(models / ".lock"), TemporaryDirectory(prefix=".partial-", dir=models) as scratch:
                if not self.is_in(models):  # another narrator may have held the lock
                    downloads, ready = Path(scratch, "downloads"), Path(scratch, "ready")
                    self._download(downloads)
                    self.install(downloads, ready)
                    ready.rename(target)
        except OSError as error:
            why = Line(
                "voice.model.unsaved", model=self.folder, folder=str(models), cause=str(error.strerror)
            )
            raise Refusal(why) from error
        return target

    def _download(self, downloads: Path) -> None:
        import pooch
        import requests

        pooch.get_logger().setLevel("WARNING")
        for file, checksum in self.files.items():
            downloader = pooch.HTTPDownloader(progressbar=True, timeout=TIMEOUT, chunk_size=2**16)
            try:
                pooch.retrieve(f"{self.address}/{file}", checksum, file, downloads, downloader=downloader)
            except requests.RequestException as error:
                why = Line("voice.model.unreachable", model=self.folder, address=self.address)
                raise Refusal(why) from error
            except ValueError as error:
                raise Refusal(Line("voice.model.checksum", model=self.folder)) from error


def unzip(downloads: Path, ready: Path) -> None:
    """Installs a zip file that holds one folder."""
    (archive,) = downloads.iterdir()
    shutil.unpack_archive(archive, downloads / "unpacked")
    (folder,) = (downloads / "unpacked").iterdir()
    folder.rename(ready)


def _convert(downloads: Path, ready: Path) -> None:
    from voice.models.convert import convert_whisper

    ready.mkdir()
    convert_whisper(downloads, ready)


_VOSK = "vosk-model-small-en-us-0.15"
PIPER_FILE = "en_US-john-medium.onnx"

MODELS = {
    "vosk": Model(
        folder=_VOSK,
        megabytes=41,
        address="https://alphacephei.com/vosk/models",
        files={f"{_VOSK}.zip": "30f26242c4eb449f948e42cb302dd7a686cb29a3423a8367f99ff41780942498"},
        install=unzip,
    ),
    "meaning": Model(
        folder="all-MiniLM-L6-v2",
        megabytes=24,
        address="https://huggingface.co/Xenova/all-MiniLM-L6-v2/resolve/main",
        files={
            "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
            "onnx/model_quantized.onnx": "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
        },
        install=os.rename,
    ),
    "whisper": Model(
        folder="whisper-small.en",
        megabytes=970,
        address="https://huggingface.co/openai/whisper-small.en/resolve/main",
        files={
            "config.json": "3441094addfb2a31ef62ea117e95bd6e437bbad8e93d3697fe420a4a6d3603a5",
            "tokenizer.json": "5eb60cec1e77aeeb6869a2bb5a8e01a84c3fe5d072d75369343021fe6f5310d0",
            "model.safetensors": "6014ac49b506df900f66f4aca6b0801eed7245594ace97bcaf73e0ae5b863066",
        },
        install=_convert,
    ),
    "piper": Model(
        folder="piper-en_US-john-medium",
        megabytes=64,
        address="https://huggingface.co/rhasspy/piper-voices/resolve/main/en/en_US/john/medium",
        files={
            f"{PIPER_FILE}.json": "af60f177b6b550f3d7a302720c0fb89e7f94a82b5dca464775ef63b1c69ba09a",
            PIPER_FILE: "789c6c875726e627ddee93d51d8727859abe9c091c3d141591f4b83c2072e988",
        },
        install=os.rename,
    ),
}
