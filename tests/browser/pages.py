"""The two pages as a guest and a host use them, in a real Chromium."""

import io
import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import zxingcpp
from PIL import Image
from playwright.sync_api import Browser, BrowserContext, Locator, Page, expect, sync_playwright
from playwright.sync_api import TimeoutError as PlaywrightTimeout

FLAGS = [
    # Not localhost, which is a secure context and would hide what a phone on plain HTTP lacks.
    "--host-resolver-rules=MAP table.test 127.0.0.1",
    "--no-proxy-server",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    # Each window's address bar would otherwise cost a process or two. This list replaces Playwright's own.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI,"
    "HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,PaintHolding,MediaRouter,OptimizationHints,"
    "NetworkTimeServiceQuerying,PreconnectToSearch,DestroyProfileOnBrowserClose",
]
PATIENCE_MS = 20_000
OVERTAKEN_MS = 5_000

# A headless page is always visible, so a screen lock is played to it the way a browser would.
SET_HIDDEN = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""

# Runs before the page's own scripts, and so sees a tap before the page's guard can stop it.
NOTE_EARLY_TAPS = """addEventListener("click", (tap) => {
    if (tap.detail < 2) window.tappedTooSoon = Boolean(tap.target.closest("[aria-disabled=true]"));
}, { capture: true })"""
SET_MOMENT = """{
    const set = () => document.documentElement.style.setProperty("--moment", "%s");
    document.documentElement ? set() : addEventListener("DOMContentLoaded", set);
}"""


@contextmanager
def chromium() -> Iterator[Browser]:
    """The Chromium or Chrome on PATH, or the one that $CHROMIUM names."""
    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    path = next(filter(None, map(shutil.which, names)), None)
    expect.set_options(timeout=PATIENCE_MS)
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=path, args=FLAGS) as browser,
    ):
        yield browser


class Device:
    """A browser profile of its own, with one page in front.

    Its owner takes in every change at once, so that no test waits for controls to settle, until `be_human`.
    """

    def __init__(self, context: BrowserContext, url: str) -> None:
        self.context = context
        self.url = url
        self.errors: list[str] = []
        """Uncaught exceptions and console errors, such as the content security policy's."""
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda event: self.errors.append(str(event.error)))
        context.on("console", lambda message: self._note(message.type, message.text))
        context.add_init_script(path=Path(__file__).with_name("strict_views.js"))
        context.add_init_script(NOTE_EARLY_TAPS)
        context.add_init_script(SET_MOMENT % 0)
        self.page = self.new_tab()

    def be_human(self, moment_ms: int | None = None) -> Self:
        """From now on a changed control rests, for the page's own moment unless another is given."""
        self.context.add_init_script(script := SET_MOMENT % (moment_ms or ""))
        self.page.evaluate(script)
        return self

    def _note(self, kind: str, text: str) -> None:
        # Chromium logs every refused command and lost connection, which the pages handle and show.
        handled = "Failed to load resource" in text and "404" not in text and "status of 5" not in text
        if kind == "error" and not handled:
            self.errors.append(text)

    def new_tab(self) -> Page:
        """Open the address afresh, as a second scan does."""
        page = self.context.new_page()
        page.goto(self.url)
        return page

    def button(self, label: str) -> Locator:
        """The button that says `label`, in the topmost sheet if one is open."""
        return self.page.locator("body, dialog").last.get_by_role("button", name=label, exact=True)

    def press(self, *labels: str) -> None:
        for label in labels:
            self.tap(self.button(label))

    def tap(self, control: Locator, times: int = 1, timeout: float | None = None) -> None:
        """Tap once the control has settled, and again if it stirred just then."""
        control.click(click_count=times, timeout=timeout)
        while self.page.evaluate("window.tappedTooSoon"):
            control.click(click_count=times, timeout=timeout)

    @property
    def phase(self) -> Locator:
        return self.page.locator("header h1")

    @property
    def names(self) -> Locator:
        return self.page.locator(".seats .name")

    @property
    def complaint(self) -> Locator:
        return self.page.get_by_role("alert")

    @property
    def tally(self) -> Locator:
        return self.page.locator(".tally")

    def shows(self, selector: str) -> bool:
        return self.page.locator(selector).first.is_visible()

    def is_over(self) -> bool:
        return self.shows("[data-stage=over]")

    def enter_tally(self, counts: dict[str, int] | None = None) -> None:
        """Tap in a count, by default one vote for the first row, and confirm it."""
        for name, count in (counts or {self.tally.locator(".name").first.inner_text(): 1}).items():
            plus = self.button(f"One more for {name}")
            for _ in range(count):
                self.tap(plus)
            expect(plus.locator("xpath=preceding-sibling::b")).to_have_text(str(count))
        placed, _, votes, _ = self.tally.locator(".placed").inner_text().split()
        if placed != votes:  # with every vote placed, the narrator reads the counts back unasked
            self.press("That\u2019s all")
        self.press("Yes, that\u2019s right")
        expect(self.page.locator(".tally[data-stage=confirming]")).to_have_count(0)

    def _unless_overtaken(self, *targets: Locator, taps: int = 1) -> bool:
        """Click each in turn, and say whether they all stayed long enough."""
        try:
            for target in targets:
                self.tap(target, taps, OVERTAKEN_MS)
        except PlaywrightTimeout:
            return False
        return True

    def close(self) -> None:
        self.context.close()


@dataclass(frozen=True)
class Card:
    title: str
    text: str
    notes: list[str]


class Phone(Device):
    """A guest's phone that has just scanned `url`."""

    def __init__(self, browser: Browser, url: str, locale: str | None = None) -> None:
        size = {"width": 360, "height": 640}
        super().__init__(
            browser.new_context(viewport=size, is_mobile=True, has_touch=True, locale=locale), url
        )
        self.locale = locale
        self.name = ""
        self.taps = 1
        """How many times each tap of an answer lands: 2 for a shaky thumb."""
        self.answers_given = 0

    def ask_to_join(self, name: str) -> None:
        self.page.get_by_label("Your name").fill(name)
        self.press("Join")

    def join(self, name: str) -> Self:
        self.ask_to_join(name)
        expect(self.me).to_be_visible()
        self.name = name
        return self

    def share_with(self, name: str) -> None:
        self.press("Share this phone")
        self.page.get_by_label("Their name").fill(name)
        self.press("Give them a seat")

    @property
    def me(self) -> Locator:
        return self.page.locator(".me")

    @property
    def card(self) -> Locator:
        return self.page.locator(".card")

    @property
    def question(self) -> Locator:
        return self.page.locator(".question")

    @property
    def caption(self) -> Locator:
        return self.page.locator(".caption, .subtitle")

    @property
    def pad(self) -> Locator:
        return self.page.locator(".pad")

    def is_asleep(self) -> bool:
        return self.shows(".phone[data-asleep]")

    def slide(self) -> None:
        """Draw the lantern along its track, as only someone with open eyes can."""
        track = self.page.locator(".slide")
        box = track.bounding_box()
        start, end = ({"x": x, "y": box["height"] / 2} for x in (20, box["width"] - 20))
        track.drag_to(track, source_position=start, target_position=end)

    @contextmanager
    def holding_card(self) -> Iterator[Locator]:
        if self.is_asleep():
            self.slide()
        expect(hold := self.button("Hold to see your card")).to_be_enabled()
        hold.hover()
        self.page.mouse.down()
        try:
            expect(self.card).to_be_visible()
            yield self.card
        finally:
            self.page.mouse.up()

    def read_card(self) -> Card:
        with self.holding_card() as card:
            title, text = card.locator("h2").inner_text(), card.locator("p").inner_text()
            return Card(title, text, card.locator("li").all_inner_texts())

    def is_asked(self) -> bool:
        """Whether a question waits for this phone. Tucked ones, which may be ignored, do not count."""
        return self.shows(".question:not([data-agreeing])")

    def choice(self, label: str) -> Locator:
        return self.question.locator(".choice").filter(has=self.page.get_by_text(label, exact=True))

    def answer(self, prefer: Sequence[str] = ()) -> bool:
        """Answer the open question, if any, and say whether that happened.

        Choices in `prefer` are taken first, then those at the top, so that a pack agrees. Of several
        picks, an optional one is passed unless it offers something in `prefer`.
        """
        if self.is_asleep() and not self.is_asked():
            self.slide()
        if not (asked := self.page.evaluate(READ_QUESTION)):
            return False
        question = self.page.locator(f".question[data-id={asked['selector']}]:not([data-agreeing])")
        if was_asleep := self.is_asleep():
            self.slide()
        taps = []
        for place, pick in enumerate(asked["picks"]):
            labels, tiles = pick["labels"], question.locator(".pick").nth(place).locator(".choice:enabled")
            liked = [labels.index(label) for label in prefer if label in labels]
            ranked = liked + [index for index in range(len(labels)) if index not in liked]
            wanted = ranked[: pick["least"] or int(bool(liked) or len(asked["picks"]) == 1)]
            taps += [tiles.nth(index) for index in wanted if not pick["selected"][index]]
        if asked["picks"] or not was_asleep:  # for something only to be read, the slide was the answer
            taps.append(question.locator(".confirm"))
        if not self._unless_overtaken(*taps, taps=self.taps):
            return False
        expect(self.page.locator(".question[aria-busy=true]")).to_have_count(0)
        self.answers_given += 1
        return True

    def sleep(self) -> None:
        """Lock the screen: the page is hidden and off the network."""
        self.page.evaluate(SET_HIDDEN, True)
        self.context.set_offline(True)

    def wake(self) -> None:
        self.context.set_offline(False)
        self.page.evaluate(SET_HIDDEN, False)


READ_QUESTION = """() => {
    const question = document.querySelector(".phone:not([data-stale]) .question:not([data-agreeing])");
    const all = (parent, selector) => [...parent.querySelectorAll(selector)];
    return question && {
        selector: CSS.escape(question.dataset.id),
        picks: all(question, ".pick").map((pick) => ({
            least: Number(pick.dataset.least),
            labels: all(pick, ".choice:enabled").map((tile) => tile.querySelector("bdi").textContent),
            selected: all(pick, ".choice:enabled").map((tile) => tile.ariaPressed === "true"),
        })),
    };
}"""


class Screen(Device):
    """The laptop's table screen, opened at `url`, which ends in `/table#KEY`."""

    def __init__(self, browser: Browser, url: str) -> None:
        super().__init__(browser.new_context(viewport={"width": 1366, "height": 768}), url)

    @property
    def caption(self) -> Locator:
        return self.page.locator(".caption")

    def scan(self) -> str:
        """The joining address, as a camera reads it off the screen."""
        code = self.page.locator(".invitation img, .latecomers img").first
        expect(code).to_have_js_property("complete", True)
        return zxingcpp.read_barcodes(Image.open(io.BytesIO(self.page.screenshot())))[0].text

    def set_option(self, label: str, choice: str) -> None:
        self.press("Roles and options")
        self.page.get_by_label(label).select_option(label=choice)
        self.press("Close")

    def make_host(self, name: str) -> None:
        self.page.get_by_label("Host\u2019s phone").select_option(label=name)

    def edit(self, name: str) -> None:
        """Open the sheet behind a player's house."""
        self.tap(self.names.get_by_text(name, exact=True))

    def start(self) -> None:
        self.tap(self.page.locator(".start"))
        expect(self.page.locator(".screen")).to_have_attribute("data-stage", "playing")

    def overflowing(self) -> list[str]:
        """The parts of the screen that hold more than they show."""
        return self.page.evaluate("""() =>
            [...document.querySelectorAll(
                ".screen, .board, .faces, .telling, .frontage, .programme, .signpost")]
                .filter((part) => part.scrollHeight > part.clientHeight + 1
                    || part.scrollWidth > part.clientWidth + 1)
                .map((part) => part.className)""")
