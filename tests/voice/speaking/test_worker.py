"""Whatever an engine or the system prints is never taken for the worker's reply."""

from contextlib import closing

from voice.speaking.engines import Engines

NOISY_ENGINE = """
import os
from types import SimpleNamespace

os.write(1, b"Loading voices...\\n")
hazel = SimpleNamespace(id="hazel", name="Hazel", languages=["en-GB"])
init = lambda: SimpleNamespace(getProperty=lambda name: [hazel])
"""


def voices_with(module, source, folder, monkeypatch):
    (folder / f"{module}.py").write_text(source)
    monkeypatch.setenv("PYTHONPATH", str(folder))
    with closing(Engines(folder)) as engines:
        return [voice["name"] for voice in engines.system_voices()]


def test_an_engine_may_print_from_native_code(tmp_path, monkeypatch):
    assert voices_with("pyttsx3", NOISY_ENGINE, tmp_path, monkeypatch) == ["Hazel"]


def test_a_crash_report_counts_as_no_reply(tmp_path, monkeypatch):
    crash = "import os; os.write(1, b'Unhandled exception \\xff\\n'); os._exit(1)"
    assert voices_with("sitecustomize", crash, tmp_path, monkeypatch) == []
