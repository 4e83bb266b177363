"""The speech models: where they live, and how each is downloaded once."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from tempfile import mkdtemp

from filelock import FileLock
from platformdirs import user_cache_path

from narrator.refusal import Refusal
from narrator.words import Line

MEGABYTE = 10**6

Progress = Callable[[float], None]
"""Is told the share of a model that has come, and 1 as it is installed. May raise, to stop the download."""


def models_folder(given: Path | None = None) -> Path:
    """The folder of --models, else of NARRATOR_MODELS, else one in the user's cache."""
    chosen = given or os.environ.get("NARRATOR_MODELS") or user_cache_path("table-narrator") / "models"
    return Path(chosen).expanduser().absolute()


@dataclass(frozen=True)
class Model:
    folder: str
    megabytes: int  # to download
    address: str
    files: Mapping[str, str]  # each file's SHA-256
    install: Callable[[Path, Path], None]  # makes the model's folder from a folder of those files

    def is_in(self, models: Path) -> bool:
        return os.path.isdir(models / self.folder)  # noqa: PTH112 (Path.is_dir raises where access is denied)

    def fetch(self, models: Path, progress: Progress | None = None) -> Path:
        """The model's folder, downloaded first if need be. It appears whole or not at all.

        Without `progress`, the terminal gets a bar.
        """
        if self.is_in(models):
            return models / self.folder
        if progress is None:
            return self._fetch_with_bar(models)
        partial = models / f".partial-{self.folder}"
        try:
            models.mkdir(parents=True, exist_ok=True)
            with FileLock(models / f".{self.folder}.lock"):
                if not self.is_in(models):  # another narrator may have held the lock
                    self._download(partial / "downloads", progress)
                    progress(1)
                    ready = Path(mkdtemp(dir=partial), "ready")
                    try:
                        self.install(partial / "downloads", ready)
                        ready.rename(models / self.folder)
                    finally:
                        shutil.rmtree(partial if self.is_in(models) else ready.parent, ignore_errors=True)
        except OSError as error:
            cause = error.strerror or str(error)
            raise Refusal(
                Line("voice.model.unsaved", model=self.folder, folder=str(models), cause=cause)
            ) from error
        return models / self.folder

    def _fetch_with_bar(self, models: Path) -> Path:
        from tqdm import tqdm

        with tqdm(desc=self.folder, total=self.megabytes, unit="MB", delay=0.1, miniters=0) as bar:
            return self.fetch(models, lambda share: bar.update(int(share * self.megabytes) - bar.n))

    def _download(self, downloads: Path, progress: Progress) -> None:
        from voice.models.download import Unreachable, WrongChecksum, download  # slow to import

        mirror = os.environ.get("NARRATOR_MIRROR", "").rstrip("/")
        address = f"{mirror}/{self.folder}" if mirror else self.address
        earlier = 0  # the bytes of the files before this one

        def on_size(size: int) -> None:
            progress(min(0.999, (earlier + size) / (self.megabytes * MEGABYTE)))

        try:
            for file, checksum in self.files.items():
                download(f"{address}/{file}", checksum, downloads / file, on_size)
                earlier += (downloads / file).stat().st_size
        except Unreachable as error:
            raise Offline(Line("voice.model.unreachable", model=self.folder, address=address)) from error
        except WrongChecksum as error:
            raise Refusal(Line("voice.model.checksum", model=self.folder)) from error


class Offline(Refusal):
    """A download that may well work later."""


def unzip(downloads: Path, ready: Path) -> None:
    """Installs a zip file that holds one folder."""
    (archive,) = downloads.iterdir()
    shutil.unpack_archive(archive, unpacked := ready.with_name("unpacked"))
    (folder,) = unpacked.iterdir()
    folder.rename(ready)


def _convert(downloads: Path, ready: Path) -> None:
    """In a process of its own, so that a game in progress loses neither its memory nor its interpreter."""
    ready.mkdir()
    command = [sys.executable, "-P", "-m", __name__, str(downloads), str(ready)]
    conversion = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
    if conversion.returncode:
        cause = conversion.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise Refusal(Line("voice.model.unconverted", cause=cause or conversion.returncode))


def _piper_voice(name: str, megabytes: int, config: str, weights: str) -> Model:
    files = {f"{name}.onnx.json": config, f"{name}.onnx": weights}
    return Model(f"piper-{name}", megabytes, f"{_PIPER}/{name.replace('-', '/')}", files, os.rename)


_VOSK = "vosk-model-small-en-us-0.15"
_PIPER = "https://huggingface.co/rhasspy/piper-voices/resolve/787e2bde51f316fdd6727dbe37b765f37c766413/en"

# The hub's addresses name a commit, since its branches move.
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
        address="https://huggingface.co/Xenova/all-MiniLM-L6-v2/resolve/751bff37182d3f1213fa05d7196b954e230abad9",
        files={
            "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
            "onnx/model_quantized.onnx": "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
        },
        install=os.rename,
    ),
    "whisper": Model(
        folder="whisper-small.en",
        megabytes=970,
        address="https://huggingface.co/openai/whisper-small.en/resolve/e8727524f962ee844a7319d92be39ac1bd25655a",
        files={
            "config.json": "3441094addfb2a31ef62ea117e95bd6e437bbad8e93d3697fe420a4a6d3603a5",
            "tokenizer.json": "5eb60cec1e77aeeb6869a2bb5a8e01a84c3fe5d072d75369343021fe6f5310d0",
            "model.safetensors": "6014ac49b506df900f66f4aca6b0801eed7245594ace97bcaf73e0ae5b863066",
        },
        install=_convert,
    ),
    "piper": _piper_voice(
        "en_US-john-medium",
        megabytes=64,
        config="af60f177b6b550f3d7a302720c0fb89e7f94a82b5dca464775ef63b1c69ba09a",
        weights="789c6c875726e627ddee93d51d8727859abe9c091c3d141591f4b83c2072e988",
    ),
    "linda": _piper_voice(
        "en_US-ljspeech-medium",
        megabytes=64,
        config="141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860",
        weights="6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22",
    ),
    "cori": _piper_voice(
        "en_GB-cori-high",
        megabytes=115,
        config="9e7fb5b5671612c22f3c81cbe46c1ae87b031a4632bcb509e499dad6f1e2adec",
        weights="470b4dd634c98f8a4850d7626ffc3dfc90774628eeef6605a6dd8f88f30a5903",
    ),
}
