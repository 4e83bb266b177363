"""Sets up a checkout for the scripts beside it: system libraries, the virtual environment and models.

Each step looks first, so a checkout that is ready starts at once. This runs on whatever Python the laptop
has, back to 3.9, so it uses the standard library only.
"""

import ctypes.util
import hashlib
import importlib.util
import os
import platform
import shutil
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PROGRAMS = "Scripts" if os.name == "nt" else "bin"
VENV = ROOT / ".venv"
BIN = VENV / PROGRAMS
STAMP = VENV / "installed.txt"
TOOLS = ROOT / ".tools"

PYTHONS = ("3.11", "3.12", "3.13", "3.14")
PYTHON_FOR_ALL = "3.13"
"""The one that does on every platform, in every folder."""
WHEELS_ONLY = ("--only-binary=:all:", "--no-binary=srt", "--no-binary=table-narrator")
"""Nothing is compiled. Vosk's `srt` has no wheel, but is pure Python."""

LINUX_PACKAGES = {
    "speech": {
        "libportaudio2": lambda: ctypes.util.find_library("portaudio"),
        "espeak-ng": lambda: shutil.which("espeak-ng"),
    },
    "chromium": {"chromium": lambda: shutil.which("chromium") or shutil.which("chromium-browser")},
    "webkit": {
        "webkit2gtk-driver": lambda: shutil.which("WebKitWebDriver"),
        "xvfb": lambda: shutil.which("Xvfb"),
    },
    "wine": {
        "wine": lambda: shutil.which("wine"),
        "wine64": lambda: shutil.which("wineserver"),
        "binutils-mingw-w64-x86-64": lambda: shutil.which("x86_64-w64-mingw32-ld"),
    },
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
    os.environ.setdefault("NARRATOR_MODELS", str(ROOT / "models"))
    os.environ["PATH"] = f"{BIN}{os.pathsep}{os.environ.get('PATH', '')}"
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # uv writes none, so every start would compile afresh
    version = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    installed = STAMP.read_text().split() if STAMP.exists() and shutil.which("python", path=BIN) else []
    if {version, *extras} <= set(installed):
        return
    _tell("Installing Table Narrator into .venv.")
    if not installed and not _succeeds(uv(), "venv", "--quiet", "--allow-existing", "-p", _python(), VENV):
        which = "Windows installer (64-bit)" if os.name == "nt" else "installer"
        sys.exit(
            f"This Python ({platform.python_version()}) will not do, and no other could be downloaded.\n"
            f"Install Python {PYTHON_FOR_ALL} with the {which} from python.org, and try again."
        )
    if not _install(*extras):
        sys.exit(
            "The installation failed, as told above. The first run needs the internet, and\n"
            "Windows 10, macOS 13, a 64-bit Linux with glibc 2.28, or later."
        )
    STAMP.write_text(" ".join([*(installed if version in installed else [version]), *extras]))


def install_if_possible(extra: str, again: bool) -> None:
    """Add an extra that the table can do without. A failure is remembered, so no later start waits for it."""
    installed, failed = STAMP.read_text().split(), f"without-{extra}"
    if extra in installed or (failed in installed and not again):
        return
    _tell(f"Installing the {extra} extra.")
    if not (is_there := _install(extra)):
        _tell(f"Going on without {extra}.")
    STAMP.write_text(" ".join([*installed, extra if is_there else failed]))


def python_to_use(python: str, system: str, folder: str) -> str:
    """This Python, such as cpython-3.12, if it will do. Or else what uv should find or download."""
    if system in ("win32", "win-arm64"):  # no wheels, but Windows on ARM runs x86-64 programs too
        return f"cpython-{PYTHON_FOR_ALL}-windows-x86_64-none"
    fitting, middle = PYTHONS, PYTHONS.index(PYTHON_FOR_ALL)
    if system.startswith("macosx"):  # later wheels need Apple silicon and macOS 14
        fitting = PYTHONS[: middle + 1]
    elif system.startswith("win") and not folder.isascii():  # earlier ones misread the path in a .pth file
        fitting = PYTHONS[middle:]
    if python in (f"cpython-{version}" for version in fitting):
        return sys.executable
    return f"cpython>={fitting[0]},<={fitting[-1]}.99"


def uv() -> str:
    """The laptop's own uv, or else a copy for this checkout."""
    folder = TOOLS / "uv"
    if found := shutil.which("uv", path=folder / PROGRAMS) or shutil.which("uv"):
        return found
    _install_packages([] if importlib.util.find_spec("ensurepip") else ["python3-venv"])
    pip = (folder / PROGRAMS / "python", "-m", "pip", "--disable-pip-version-check")
    if not (
        _succeeds(sys.executable, "-m", "venv", folder)
        and _succeeds(*pip, "install", "--quiet", "--only-binary=:all:", "uv")
    ):
        sys.exit("Could not get uv, the installer. The first run needs the internet.")
    return str(folder / PROGRAMS / "uv")


def install_system(*needs: str) -> None:
    if sys.platform == "linux":
        packages = (package for need in needs for package in LINUX_PACKAGES[need].items())
        _install_packages([name for name, is_there in packages if not is_there()])


def download_models(*names: str) -> None:
    for name in names:
        if not _succeeds(BIN / "narrator", "models", "download", name):
            _tell(f"Going on without the model {name}.")


def become(program: str, *arguments: str) -> None:
    """Hand over to a program of the virtual environment, with its signals and its exit code."""
    command = [str(BIN / program), *arguments]
    if os.name == "nt":  # Windows has no true exec, and Ctrl+C reaches the child by itself
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


def _install(*extras: str) -> bool:
    target = f".[{','.join(extras)}]" if extras else "."
    return _succeeds(uv(), "pip", "install", "--python", VENV, *WHEELS_ONLY, "--editable", target)


def _python() -> str:
    free_threaded = "t" if sysconfig.get_config_var("Py_GIL_DISABLED") else ""
    python = f"{sys.implementation.name}-{sysconfig.get_python_version()}{free_threaded}"
    return python_to_use(python, sysconfig.get_platform(), str(ROOT))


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
