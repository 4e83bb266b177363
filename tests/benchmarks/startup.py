"""How soon the QR code is up, how much a phone must load, and how long the room waits for a line."""

import os
import statistics
import tempfile
import time
from pathlib import Path

from tests.benchmarks._aloud import play_aloud
from tests.benchmarks._report import Figure, p95, report
from tests.browser.pages import Phone, chromium
from tests.mirror import slow_mirror
from tests.process import SILENT, Laptop
from tests.soundcard import SoundCard
from voice.models import models_folder

STARTS = 5
LINES = 60
LOADED = """() => ["navigation", "resource"].flatMap((kind) => performance.getEntriesByType(kind))
    .filter((entry) => !entry.name.includes("/api/")).reduce((sum, entry) => sum + entry.transferSize, 0)"""


def seconds_to_qr_code(folder, env):
    start = time.perf_counter()
    with Laptop(folder / "start", env=env) as laptop:
        assert laptop.request("GET", "/api/qr.svg", laptop.host_key)[0] == 200
        return time.perf_counter() - start


def seconds_to_first_qr_code(folder, card):
    """With no models, and a mirror that gives 1 MB/s."""
    with slow_mirror(models_folder()) as mirror, tempfile.TemporaryDirectory() as empty:
        fresh = {
            "NARRATOR_MODELS": empty,
            "NARRATOR_MIRROR": mirror.address,
            "NARRATOR_NO_DOWNLOAD": "",
        }
        return seconds_to_qr_code(folder, card.env | fresh)


def first_load(folder):
    with Laptop(folder / "load", *SILENT) as laptop, chromium() as browser:
        phone = Phone(browser, laptop.join_url).join("Ada")
        phone.page.wait_for_timeout(1000)  # fonts and the video come last
        return phone.page.evaluate(LOADED)


def main(folder):
    with SoundCard() as card:
        start = statistics.median(seconds_to_qr_code(folder, card.env) for _ in range(STARTS))
        first = statistics.median(seconds_to_first_qr_code(folder, card) for _ in range(STARTS))
        load = first_load(folder) / 1000
        os.environ.update(card.variables)
        gap = p95([each.gap for each in play_aloud(card, folder, "pyttsx3", LINES)]) * 1000
    report(
        [
            Figure(f"command to QR code, median of {STARTS}", f"{start:.2f} s", "2 s", start <= 2),
            Figure("the same, with no models and 1 MB/s", f"{first:.2f} s", "2 s", first <= 2),
            Figure("a phone's first load", f"{load:.0f} KB", "under 200 KB", load < 200),
            Figure(f"gap before a line, p95 of {LINES}", f"{gap:.0f} ms", "under 150 ms", gap < 150),
        ]
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
