"""Which Python the scripts install into. docs/installing.md lists the wheels that there are."""

import runpy
import sys
import tomllib

import pytest
from packaging.specifiers import SpecifierSet

from tests.process import ROOT

checkout = runpy.run_path(str(ROOT / "scripts" / "checkout.py"))
ITSELF = sys.executable


@pytest.mark.parametrize(
    ("python", "system", "folder", "chosen"),
    [
        ("cpython-3.11", "linux-x86_64", "/home/josé", ITSELF),
        ("cpython-3.14", "linux-aarch64", "/home/ada", ITSELF),
        ("cpython-3.15", "linux-x86_64", "/home/ada", "cpython>=3.11,<=3.14.99"),
        ("cpython-3.14t", "linux-x86_64", "/home/ada", "cpython>=3.11,<=3.14.99"),
        ("pypy-3.11", "linux-x86_64", "/home/ada", "cpython>=3.11,<=3.14.99"),
        ("cpython-3.13", "macosx-10.13-universal2", "/Users/ada", ITSELF),
        ("cpython-3.9", "macosx-10.9-universal2", "/Users/ada", "cpython>=3.11,<=3.13.99"),
        ("cpython-3.14", "macosx-13.0-arm64", "/Users/ada", "cpython>=3.11,<=3.13.99"),
        ("cpython-3.11", "win-amd64", r"C:\Users\Ada", ITSELF),
        ("cpython-3.11", "win-amd64", r"C:\Users\José", "cpython>=3.13,<=3.14.99"),
        ("cpython-3.14", "win-amd64", r"C:\Users\José", ITSELF),
        ("cpython-3.13", "win-arm64", r"C:\Users\Ada", "cpython-3.13-windows-x86_64-none"),
        ("cpython-3.13", "win32", r"C:\Users\Ada", "cpython-3.13-windows-x86_64-none"),
    ],
)
def test_a_python_that_will_not_do_is_replaced(python, system, folder, chosen):
    assert checkout["python_to_use"](python, system, folder) == chosen


def test_an_extra_that_will_not_install_stops_nothing_and_is_tried_again_only_when_asked(
    tmp_path, monkeypatch
):
    install, tried, works = checkout["install_if_possible"], [], iter([False, True])
    (stamp := tmp_path / "installed.txt").write_text("version", encoding="utf-8")
    monkeypatch.setitem(install.__globals__, "STAMP", stamp)
    monkeypatch.setitem(install.__globals__, "_install", lambda extra: tried.append(extra) or next(works))
    for again, tries in [(False, 1), (False, 1), (True, 2), (True, 2)]:
        install("piper", again)
        assert len(tried) == tries


def test_the_scripts_and_the_package_accept_the_same_pythons():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    accepted = SpecifierSet(project["requires-python"]).filter(f"3.{minor}" for minor in range(30))
    assert tuple(accepted) == checkout["PYTHONS"]
