"""A speech model, and how it is downloaded once."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from tempfile import mkdtemp

from filelock import FileLock

from narrator.refusal import Refusal
from narrator.words import Line

MEGABYTE = 10**6

Progress = Callable[[float], None]
"""Is told the share of a model that has come, and 1 as it is installed. May raise, to stop the download."""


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


def convert(downloads: Path, ready: Path) -> None:
    """In a process of its own, so that a game in progress loses neither its memory nor its interpreter."""
    ready.mkdir()
    command = [sys.executable, "-P", "-m", "voice.models", str(downloads), str(ready)]
    conversion = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
    if conversion.returncode:
        cause = conversion.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise Refusal(Line("voice.model.unconverted", cause=cause or conversion.returncode))
