"""The Chromium tests' evening, with its phones and its table screen in WebKit."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from selenium.webdriver import ActionChains
from selenium.webdriver.remote.webelement import WebElement

from tests.browser.evening import Evening, Moment
from tests.browser.pages import READ_QUESTION
from tests.live import LiveTable
from tests.webkit.browser import SETTLED, Window

OPEN_QUESTION = ".question:not([data-agreeing])"
SCROLLS_SIDEWAYS = """return [...document.querySelectorAll("main")].some((main) =>
    getComputedStyle(main).overflowX !== "hidden" && main.scrollWidth > main.clientWidth)"""


class Screen(Window):
    def start(self) -> None:
        self.tap(".start")
        self.find(".screen[data-stage=playing]")

    def enter_tally(self) -> None:
        """One vote for the first row."""
        self.tap(".tally li .step:last-child")
        self.find(".tally [data-counted]")
        self.press("That\u2019s all", "Yes, that\u2019s right")
        self.until(lambda: not self.all(".tally[data-stage=confirming]"), "the count to be taken")


class Phone(Window):
    name = ""

    def join(self, name: str) -> None:
        self.find("input[name=name]").send_keys(name)
        self.press("Join")
        self.find(".me")
        self.name = name

    def slide_if_asleep(self) -> None:
        for track in self.all(".slide"):
            reach = track.size["width"] // 2 - 20
            stroke = ActionChains(self.driver, duration=0).move_to_element_with_offset(track, -reach, 0)
            stroke.click_and_hold().move_to_element_with_offset(track, reach, 0).release().perform()

    @contextmanager
    def holding_card(self) -> Iterator[None]:
        def press() -> list[WebElement]:
            hold = self.find(f".hold{SETTLED}")
            ActionChains(self.driver, duration=0).click_and_hold(hold).perform()
            return self.all(".card")

        self.until(press, "the card")
        yield
        ActionChains(self.driver).release().perform()
        self.until(lambda: not self.all(".card"), "the card to be hidden")

    def read_card(self) -> str:
        with self.holding_card():
            return self.text(".card h2")

    def is_asked(self, question: str) -> bool:
        if not self.all(".question"):
            self.slide_if_asleep()
        return bool(self.all(f".question[data-id='{question}']"))

    def answer(self, prefer: Sequence[str] = ()) -> None:
        """Take what is in `prefer` and then what is at the top: as few as will do, and at least one."""
        asked = self.until(lambda: self.run(f"return ({READ_QUESTION})()"), "a question")
        assert not self.run(SCROLLS_SIDEWAYS)
        question = f"{OPEN_QUESTION}[data-id={asked['selector']}]"
        was_asleep = self.all(".slide")
        self.slide_if_asleep()
        for pick in asked["picks"]:
            offered = dict(zip(pick["labels"], pick["selected"], strict=True))
            for label in sorted(offered, key=lambda label: label not in prefer)[: pick["least"] or 1]:
                if not offered[label]:
                    self.tap(f"{question} .choice", label)
        if asked["picks"] or not was_asleep:  # for something only to be read, the slide was the answer
            self.tap(f"{question} .confirm")
        self.until(lambda: not self.all(".question[aria-busy=true]"), "the answer to be taken")


class WebKitEvening(Evening):
    def __init__(self, live: LiveTable, screen: Screen, phones: dict[str, Phone]) -> None:
        live.clock.speed = 0
        self.live, self.screen, self.phones = live, screen, list(phones.values())
        self.devices = [screen, *self.phones]
        for device in self.devices:
            device.wifi.table_port = live.port
        screen.load(live.screen_url)
        for name, phone in phones.items():
            phone.load(live.join_url)
            phone.join(name)

    def _catch_up(self) -> Moment:
        """Wait until whoever is asked first sees the question. Sealed phones answer some by themselves."""
        moment = self._now()
        if moment.secret:
            self.beat()
        if phone := next((phone for phone in self.phones if phone.name in moment.asked), None):
            question = moment.asked[phone.name]
            phone.until(lambda: self._now() != moment or phone.is_asked(question), question)
        return moment if self._now() == moment else self._catch_up()

    def _now(self) -> Moment:
        return self.live.runner.call(Moment.of)

    def close(self) -> list[str]:
        return [error for device in self.devices for error in device.leave()]
