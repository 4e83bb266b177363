"""How long ten Chromium phones, all on this machine, take from Start until each holds its card."""

import os
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import expect

from tests.benchmarks._report import Figure, report
from tests.browser.pages import Phone, Screen, chromium
from tests.live import live_table
from tests.party import NAMES

PLAYERS = 10
DEALS = 3
TARGET_SECONDS = 15
PATIENCE_MS = 300_000


def time_a_deal(browser):
    """At a new table with new phones, so that loading the script is counted every time."""
    with tempfile.TemporaryDirectory() as folder, live_table(Path(folder), game="resistance") as live:
        screen = Screen(browser, live.screen_url)
        phones = [Phone(browser, live.join_url).join(name) for name in NAMES[:PLAYERS]]
        screen.set_option("Who deals", "The phones (sealed)")
        started = time.perf_counter()
        screen.start()
        for phone in phones:
            expect(phone.page.locator("button.hold")).to_be_visible(timeout=PATIENCE_MS)
        seconds = time.perf_counter() - started
        titles = sorted(phone.read_card().title for phone in phones)
        for device in (screen, *phones):
            device.close()
    if titles != ["Rebel"] * 6 + ["Spy"] * 4:
        sys.exit(f"The phones hold the wrong deck: {titles}")
    print(f"dealt in {seconds:.1f} s", flush=True)
    return seconds


if __name__ == "__main__":
    with chromium() as browser:
        slowest = max(time_a_deal(browser) for _ in range(DEALS))
    what = f"slowest sealed deal for {PLAYERS} phones on {os.cpu_count()} cores"
    report([Figure(what, f"{slowest:.1f} s", f"under {TARGET_SECONDS} s", slowest < TARGET_SECONDS)])
