"""A fresh Windows laptop, as far as Wine can be one: Windows' own Python and a copy of the checkout.

The scripts install the rest there, just as they do for a host.
"""

import os
import shutil
import subprocess

from tests.process import ROOT

PYTHON = "3.13"
HOST = "José Díaz"
"""So that every path has a space and an accent: the checkout's, the data's and the temporary files'."""
LIBRARIES = "ucrtbase=n,b;mscoree,mshtml,winemenubuilder.exe="
"""Microsoft's C library, which comes with Python; and no .NET, browser or desktop icons."""
RANDOM_BYTES = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
"""Wine 8 lacks this library, and all that is written in Rust needs it. The older function does the same."""


class Windows:
    def __init__(self, folder):
        self._folder = folder
        self.home = folder / HOST
        self.checkout = self.home / "table narrator"
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
        self.env = inherited | {
            "WINEPREFIX": str(folder / "wine"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": LIBRARIES,
            "USER": HOST,
            "LC_ALL": "C.UTF-8",
            "DISPLAY": "",
        }

    def set_up(self):
        assert shutil.which("micromamba"), "Windows' Python comes from conda-forge: install micromamba."
        python, exports = self._folder / "python", self._folder / "bcryptprimitives.def"
        from_conda_forge = ("--platform=win-64", "--override-channels", "--channel=conda-forge")
        self.run("micromamba", "create", "--yes", "--prefix", python, *from_conda_forge, f"python={PYTHON}")
        # Wine 8 crashes on both of these, and Python can do without them.
        (python / "DLLs" / "_wmi.pyd").unlink()
        (python / "Lib" / "sitecustomize.py").write_text("import _winapi; del _winapi.CopyFile2")
        self.run("wine", "winecfg", "-v", "win10")
        exports.write_text(RANDOM_BYTES)
        library = self._folder / "wine/drive_c/windows/system32/bcryptprimitives.dll"
        self.run("x86_64-w64-mingw32-ld", "--shared", "--entry=0", "-o", library, exports)
        not_source = shutil.ignore_patterns(".*", "__pycache__", "node_modules")
        shutil.copytree(
            ROOT,
            self.checkout,
            ignore=lambda folder, names: {
                *not_source(folder, names),
                *(("models", "data") if folder == str(ROOT) else ()),
            },
        )

    def script(self, name):
        """The README's `py scripts\\NAME`."""
        return ("wine", str(self._folder / "python" / "python.exe"), str(self.checkout / "scripts" / name))

    def run(self, *command, **env):
        """What it printed, if it succeeded."""
        done = subprocess.run(
            command,
            cwd=self._folder,
            env=self.env | {"PYTHONIOENCODING": "utf-8"} | env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
        assert done.returncode == 0, done.stdout
        return done.stdout

    def cut_the_power(self):
        """Kills every program of this Windows, and of no other."""
        subprocess.run(["wineserver", "--kill"], env=self.env)
        subprocess.run(["wineserver", "--wait"], env=self.env)
