"""A table screen and some phones around one real server, played the way a prompt group would."""

import time
from collections.abc import Callable, Sequence

from playwright.sync_api import Browser, expect

from tests.browser.pages import Device, Phone, Screen
from tests.live import LiveTable

NAMES = ["Anna", "Ben", "Cy", "Dalia", "Emeka", "Freya", "Gus", "Hana"]
HURRY = 25
GIVE_UP_SECONDS = 240
FRAME_MS = 25


class Evening:
    """The game's clock stands still except in `play_until`, so a test may look for as long as it likes."""

    def __init__(self, browser: Browser, live: LiveTable) -> None:
        self.browser = browser
        self.live = live
        self.screen = Screen(browser, live.screen_url)
        self.phones: list[Phone] = []
        """Those that `play_until` answers for."""
        self.devices: list[Device] = [self.screen]
        live.clock.speed = 0

    def scan(self, url: str | None = None) -> Phone:
        phone = Phone(self.browser, url or self.live.join_url)
        self.devices.append(phone)
        return phone

    def seat(self, *names: str) -> list[Phone]:
        phones = [self.scan().join(name) for name in names]
        self.phones += phones
        return phones

    def deal(self) -> None:
        """Start, and play on until every phone is asked if it is ready."""
        self.screen.start()
        self.play_until(lambda: all(phone.is_asked() for phone in self.phones), answering=False)

    def play_until(
        self, reached: Callable[[], object], *, answering: bool = True, prefer: Sequence[str] = ()
    ) -> None:
        deadline = time.monotonic() + GIVE_UP_SECONDS
        while not reached():
            assert time.monotonic() < deadline, f"stuck at: {self.screen.page.inner_text('#page')}"
            if answering and self._answer_one(reached, prefer):
                continue
            self.live.clock.speed = HURRY
            self.screen.page.wait_for_timeout(FRAME_MS)
            self.live.clock.speed = 0

    def play_to_the_end(self) -> None:
        self.play_until(self.screen.is_over)
        for phone in self.phones:
            expect(phone.page.locator(".outcome")).to_be_visible()

    def _answer_one(self, reached: Callable[[], object], prefer: Sequence[str]) -> bool:
        asked = next((phone for phone in self.phones if phone.is_asked()), None)
        counting = self.screen.shows(".tally:not([data-stage=closing])")
        # What was awaited may be this very question, which came after the last look.
        if (asked or counting) and not reached():
            asked.answer(prefer) if asked else self.screen.enter_tally()
        return bool(asked or counting)

    def close(self) -> list[str]:
        """Put every device away, and return the errors that their consoles logged."""
        for device in self.devices:
            device.close()
        return [error for device in self.devices for error in device.errors]
