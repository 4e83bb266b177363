"""Sets up a checkout for the scripts beside it: system libraries, the virtual environment and models.

Each step looks first, so a checkout that is ready starts at once. Standard library only.
"""

import ctypes.util
import hashlib
import importlib.util
import os
import shutil
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
OLDEST_PYTHON = (3, 11)

LINUX_PACKAGES = {
    "speech": {
        "libportaudio2": lambda: ctypes.util.find_library("portaudio"),
        "espeak-ng": lambda: shutil.which("espeak-ng"),
    },
    "chromium": {"chromium": lambda: shutil.which("chromium") or shutil.which("chromium-browser")},
    "node": {"nodejs": lambda: shutil.which("node")},
    "npm": {"npm": lambda: shutil.which("npm")},
    "sound card": {
        "pulseaudio": lambda: shutil.which("pulseaudio"),
        "pulseaudio-utils": lambda: shutil.which("pacat"),
        "libasound2-plugins": lambda: any(
            any(Path("/usr").glob(f"{folder}/alsa-lib/*pcm_pulse.so")) for folder in ("lib*", "lib/*-linux-*")
        ),
    },
}
"""For each need, Debian's packages and how to tell that each is there."""


def install_project(*extras: str) -> None:
    """Install into .venv, once for each extra and each version of pyproject.toml."""
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Table Narrator needs Python {}.{} or newer: see python.org.".format(*OLDEST_PYTHON))
    os.environ.setdefault("NARRATOR_MODELS", str(ROOT / "models"))
    os.environ["PATH"] = f"{BIN}{os.pathsep}{os.environ.get('PATH', '')}"
    stamp = VENV / "installed.txt"
    version = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    installed = stamp.read_text().split() if stamp.exists() else []
    if {version, *extras} <= set(installed):
        return
    _tell("Installing Table Narrator into .venv. The first time takes a minute or two.")
    if not shutil.which("pip", path=str(BIN)):
        _install_packages([] if importlib.util.find_spec("ensurepip") else ["python3-venv"])
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    target = f".[{','.join(extras)}]" if extras else "."
    if not _succeeds(BIN / "python", "-m", "pip", "install", "--quiet", "--editable", target):
        sys.exit("The installation failed. Check the internet connection, or delete .venv, and try again.")
    stamp.write_text(" ".join([*(installed if version in installed else [version]), *extras]))


def install_system(*needs: str) -> None:
    if sys.platform == "linux":
        packages = (package for need in needs for package in LINUX_PACKAGES[need].items())
        _install_packages([name for name, is_there in packages if not is_there()])


def download_models(*names: str) -> None:
    """With no name, the best recogniser that can be had."""
    if not _succeeds(BIN / "narrator", "models", "download", *names):
        _tell("Going on without a speech model. Games play without one, by buttons and phones.")


def become(program: str, *arguments: str) -> None:
    """Hand over to a program of the virtual environment, with its signals and its exit code."""
    command = [str(BIN / program), *arguments]
    if os.name == "nt":  # Windows has no true exec, and Ctrl+C reaches the child by itself
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


def _install_packages(missing: list[str]) -> None:
    if not missing:
        return
    names = ", ".join(missing)
    if not shutil.which("apt-get"):
        _tell(f"Please install these with your package manager (the names are Debian's): {names}.")
        return
    _tell(f"Installing {names}.")
    apt = ["apt-get"] if os.geteuid() == 0 else ["sudo", "apt-get"]
    _succeeds(*apt, "update", "-qq")
    # --no-remove: PulseAudio must never push out a desktop's own sound server.
    if not _succeeds(*apt, "install", "-qq", "--yes", "--no-remove", "--no-install-recommends", *missing):
        _tell(f"Going on without {names}. To mend it, as root: apt install {' '.join(missing)}")


def _succeeds(*command: object) -> bool:
    """Run a step. Its errors and progress bars show; its chatter does not."""
    try:
        return subprocess.call(list(map(str, command)), cwd=ROOT, stdout=subprocess.DEVNULL) == 0
    except FileNotFoundError:
        return False


def _tell(news: str) -> None:
    print(news, file=sys.stderr, flush=True)
