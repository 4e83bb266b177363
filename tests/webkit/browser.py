"""WebKitGTK's own small browser on a virtual display, driven by Selenium.

The driver's screenshots hang here. Take one with Pillow's `ImageGrab.grab(xdisplay=window.display)`.
"""

import os
import re
import subprocess
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.common import exceptions
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.pages import NOTE_EARLY_TAPS, SET_MOMENT
from tests.webkit.wifi import WiFi

DRIVER = "/usr/bin/WebKitWebDriver"
PATIENCE_SECONDS = 90
SETTLED = ":enabled:not([aria-disabled])"
REDRAWN = (
    exceptions.NoSuchElementException,
    exceptions.NoSuchFrameException,
    exceptions.StaleElementReferenceException,
    exceptions.ElementNotInteractableException,
    exceptions.ElementClickInterceptedException,
)
GTK_SETTINGS = {
    "gtk.css": "* { min-width: 0; padding: 0; margin: 0; }",  # or the toolbar is wider than any phone
    "settings.ini": "[Settings]\ngtk-enable-animations=false",  # which pages take for reduced motion
}

FIND = """const [selector, text] = arguments;
    const says = (it) => text === null || (it.querySelector("bdi") ?? it).textContent === text;
    const shows = (it) => it.checkVisibility({ visibilityProperty: true });
    return [...document.querySelectorAll(selector)].filter(says).filter(shows);"""


@contextmanager
def display() -> Iterator[str]:
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


class Window:
    """A browser with storage and Wi-Fi of its own. It is slow to start, so it serves many tables in turn."""

    def __init__(self, folder: Path, width: int, height: int) -> None:
        (folder / "gtk-3.0").mkdir()
        for name, text in GTK_SETTINGS.items():
            (folder / "gtk-3.0" / name).write_text(text)
        self._console = folder / "console.txt"
        self._read = 0
        with ExitStack() as stack:
            self.wifi = stack.enter_context(closing(WiFi()))
            self.display = stack.enter_context(display())
            self.driver = stack.enter_context(self._launch(folder))
            self.driver.set_window_size(width, height)
            self.until(lambda: self.run("return innerWidth") == width, f"a window {width} wide")
            self.close = stack.pop_all().close

    def _launch(self, folder: Path) -> webdriver.WebKitGTK:
        options = webdriver.WebKitGTKOptions()
        options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4*/MiniBrowser")))
        options.add_argument("--automation")
        options.add_argument("--enable-write-console-messages-to-stdout=true")
        options.page_load_strategy = "none"  # a page with an open stream never finishes loading
        options.proxy = webdriver.Proxy({"proxyType": "manual", "httpProxy": self.wifi.address})
        settings = {
            "DISPLAY": self.display,
            "GDK_BACKEND": "x11",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # there is no graphics card
            **{f"XDG_{kind}_HOME": str(folder) for kind in ("CACHE", "CONFIG", "DATA")},
            # The desktop's own services and speakers are left alone.
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",
            "PULSE_SERVER": f"unix:{folder}/silence",
        }
        # Given no path, Selenium would look for a driver on the internet, and report that it had.
        service = webdriver.WebKitGTKService(DRIVER, env=os.environ | settings, log_output=str(self._console))
        return webdriver.WebKitGTK(options, service)

    def load(self, url: str | None = None) -> None:
        """Open an address, or reload. Its owner takes in every change at once."""
        self.run("window.isOld = true")
        self.driver.get(url) if url else self.driver.refresh()
        self.until(lambda: self.run("return !window.isOld && document.querySelector('#page > *')"), "a page")
        self.run(f"{NOTE_EARLY_TAPS}; {SET_MOMENT % 0}")

    def regain_wifi(self) -> None:
        self.wifi.is_up = True
        self.run("dispatchEvent(new Event('online'))")

    def leave(self) -> list[str]:
        """Close the page, and return the errors that it logged, but for refusals and lost connections."""
        self.driver.get("about:blank")
        self.until(lambda: self.run("return location.href") == "about:blank", "the page to close")
        self.wifi.is_up = True
        console = self._console.read_text()
        news, self._read = console[self._read :], len(console)
        errors = re.findall(r".*CONSOLE .*ERROR .*", news)
        return [error for error in errors if "NETWORK" not in error or re.search(r"status of (404|5)", error)]

    def run(self, script: str, *arguments: object):
        return self.driver.execute_script(script, *arguments)

    def until(self, reached: Callable[[], object], awaited: str):
        patience = WebDriverWait(self.driver, PATIENCE_SECONDS, 0.05, REDRAWN)
        try:
            return patience.until(lambda _: reached())
        except exceptions.TimeoutException:
            shown = self.driver.find_element(By.TAG_NAME, "body").text
            raise AssertionError(f"Waited in vain for {awaited}. The page says:\n{shown}") from None

    def all(self, selector: str, text: str | None = None) -> list[WebElement]:
        """What is to be seen right now."""
        return self.run(FIND, selector, text)

    def find(self, selector: str, text: str | None = None) -> WebElement:
        return self.until(lambda: self.all(selector, text), f"{selector} {text or ''}")[0]

    def text(self, selector: str) -> str:
        return self.until(lambda: self.find(selector).get_property("textContent"), f"words in {selector}")

    def tap(self, selector: str, text: str | None = None) -> None:
        """Tap once the control has settled, and again if it stirred just then."""

        def lands() -> bool:
            self.find(f"{selector}{SETTLED}", text).click()
            return not self.run("return window.tappedTooSoon")

        self.until(lands, f"a tap on {selector} {text or ''}")

    def press(self, *labels: str) -> None:
        for label in labels:
            self.tap("button", label)
