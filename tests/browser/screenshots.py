"""Retakes the README's pictures from a real game: `python -m tests.browser.screenshots`."""

import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

from narrator.table.room import SoundStatus
from tests.browser.evening import NAMES, Evening
from tests.browser.pages import Device, chromium
from tests.live import Captioned, live_table

FOLDER = Path(__file__).parents[2] / "docs" / "screenshots"


class PosedRoom(Captioned):
    """Stands in for a microphone, so that the screen looks as it does at a table."""

    def status(self) -> SoundStatus:
        return SoundStatus(state="listening", level=0.6)


def take(device: Device, name: str) -> None:
    picture = Image.open(io.BytesIO(device.page.screenshot(animations="disabled"))).convert("RGB")
    palette = picture.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=2)
    picture.quantize(palette=palette).save(FOLDER / f"{name}.png", optimize=True)


def play(evening: Evening) -> None:
    screen, phones = evening.screen, evening.seat(*NAMES[:6])
    screen.make_host("Anna")
    expect(screen.page.locator(".seat").first).to_contain_text("host")
    screen.scan()
    take(screen, "table-lobby")

    screen.set_option("Voting", "Aloud, by a show of hands")
    evening.deal()
    seer = next(phone for phone in phones if phone.read_card().title == "Seer")
    with seer.holding_card():
        take(seer, "phone-card")

    evening.play_until(lambda moment: moment.secret and seer.name in moment.asked)
    seer.question.locator(".choice:enabled").nth(2).tap()
    take(seer, "phone-night")

    evening.play_until(lambda moment: moment.tally)
    _, one, other, *_ = screen.tally.locator(".name").all_inner_texts()
    screen.press(*[f"One more for {name}" for name in (one, other)])
    expect(screen.tally.locator(".placed")).to_contain_text("2 of")
    screen.press(f"One more for {one}")
    expect(screen.tally.locator(".placed")).to_contain_text("3 of")
    take(screen, "table-tally")

    screen.press("Vote by phone")
    voter = next(phone for phone in phones if phone.name == other)
    voter.choice(one).tap()
    expect(voter.question.locator(".confirm")).to_be_enabled()
    take(voter, "phone-vote")


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as data,
        live_table(Path(data), game="werewolf", room=PosedRoom()) as live,
        chromium() as browser,
    ):
        play(Evening(browser, live))


if __name__ == "__main__":
    main()
