"""Whether every platform has its wheels, what an installation weighs, and whether it narrates a game.

The git URL is this checkout's, so it installs the last commit.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from scripts.checkout import PYTHONS, WHEELS_ONLY, uv
from tests.benchmarks._report import Figure, report
from tests.impatient import play_until
from tests.process import ROOT, Laptop
from tests.soundcard import RATE, SoundCard

MOST_MEGABYTES = 340
PLATFORMS = [
    ("x86_64-manylinux_2_28", "", PYTHONS),
    ("aarch64-manylinux_2_28", "", PYTHONS),
    ("x86_64-pc-windows-msvc", "", PYTHONS),
    ("aarch64-apple-darwin", "14.0", PYTHONS),
    ("aarch64-apple-darwin", "13.0", ("3.11", "3.12", "3.13")),
    ("x86_64-apple-darwin", "13.0", ("3.11", "3.12", "3.13")),
]
NO_COMPILING = ("--no-build", "--no-binary-package", "srt", "--no-binary-package", "table-narrator")


def wheels(platform, macos, pythons):
    def resolves(python):
        target = ("--python-platform", platform, "--python-version", python)
        command = [
            uv(),
            "pip",
            "compile",
            "--quiet",
            "--extra=piper",
            *WHEELS_ONLY,
            *target,
            "pyproject.toml",
        ]
        env = os.environ | {"MACOSX_DEPLOYMENT_TARGET": macos}
        return subprocess.call(command, cwd=ROOT, env=env, stdout=subprocess.DEVNULL) == 0

    found = tuple(filter(resolves, pythons))
    return Figure(f"wheels for {platform} {macos}".strip(), ", ".join(found), "all listed", found == pythons)


def install_the_wheel(folder):
    subprocess.run([uv(), "build", "--quiet", "--wheel", "--out-dir", folder, ROOT], check=True)
    [wheel] = folder.glob("*.whl")
    subprocess.run([sys.executable, "-m", "venv", folder / "pip"], check=True)
    subprocess.run([folder / "pip/bin/pip", "install", "-qq", "--prefer-binary", wheel], check=True)
    subprocess.run([uv(), "venv", "--quiet", "--python", sys.executable, folder / "uv"], check=True)
    subprocess.run([uv(), "pip", "install", "-q", "--python", folder / "uv", wheel], check=True)


def size(venv):
    megabytes = int(subprocess.check_output(["du", "-sm", venv]).split()[0])
    target = f"under {MOST_MEGABYTES} MB"
    return Figure(f"installed by {venv.name}", f"{megabytes} MB", target, megabytes < MOST_MEGABYTES)


def narrates(what, command, data):
    def has_settled(view):
        return view["sound"]["state"] == "listening" or view["sound"]["problems"]

    with SoundCard() as card:
        card.feed_back()  # a microphone that gives pure silence is reported as a problem
        env = card.env | {"XDG_CACHE_HOME": str(data.parent / "cache")}  # no line has been spoken before
        arguments = ("mafia", "--bots", "4", "--ears", "whisper", "--no-download")
        with Laptop(data, *arguments, command=command, env=env) as laptop:
            token = laptop.join(laptop.code, "Ada")
            with laptop.follow(laptop.host_key) as screen:
                screen.until(has_settled)
            laptop.host("start")
            end = play_until(lambda view: view["stage"] == "over", laptop, token)
        played = card.recording()
    loud = np.sum(np.abs(played[: len(played) // RATE * RATE].reshape(-1, RATE)).max(axis=1) > 0.2)
    problems = end["sound"]["problems"]
    measured = f"{end['outcome']} Sound in {loud} of {len(played) // RATE} s. Problems: {problems}"
    return Figure(what, measured, "a narrated game", loud > 10 and not problems)


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        install_the_wheel(folder)
        source = ("--python", sys.executable, "--from", f"git+{ROOT.as_uri()}")
        from_git = (uv(), "tool", "run", "--quiet", *NO_COMPILING, *source, "narrator")
        figures = [
            *(wheels(*platform) for platform in PLATFORMS),
            size(folder / "uv"),
            size(folder / "pip"),
            narrates("the wheel", [folder / "pip/bin/narrator"], folder / "wheel"),
            narrates("the git URL, by uvx", from_git, folder / "git"),
        ]
    report(figures)


if __name__ == "__main__":
    main()
