"""A table screen and some phones around one real server, played the way a prompt group would."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import msgspec
from playwright.sync_api import Browser, expect

from narrator.table.protocol.access import Caller
from narrator.table.protocol.feed import BEAT_SECONDS
from narrator.table.protocol.views import phone_view, public_view, screen_view
from narrator.table.table import Table
from tests.browser.pages import Device, Phone, Screen
from tests.live import LiveTable

NAMES = ["Anna", "Ben", "Cy", "Dalia", "Emeka", "Freya", "Gus", "Hana"]
ENDINGS = ["Finish here"]
"""Choices without which a game would go on for ever."""
LONGEST_LULL_SECONDS = 1000


def shared_view(table: Table) -> dict:
    return msgspec.to_builtins(public_view(table))


def own_view(table: Table, name: str) -> dict:
    (guest,) = [guest for guest in table.players if guest.name == name]
    return msgspec.to_builtins(phone_view(table, Caller([guest], is_host=False)))


@dataclass(frozen=True)
class Moment:
    """As much of the game as decides what the pages offer."""

    stage: str
    phase: str
    secret: bool
    tally: str | None
    asked: dict[str, str]
    """The question that waits for each name."""
    tucked: bool
    """Whether the phones hold buttons that nobody need press."""
    eyes_closed: bool
    step: str

    @classmethod
    def of(cls, table: Table) -> "Moment":
        view, tally = shared_view(table), msgspec.to_builtins(screen_view(table))["tally"]
        questions = {
            guest.name: own_view(table, guest.name)["question"] for guest in table.players if not guest.bot
        }
        asked = {
            name: question["id"]
            for name, question in questions.items()
            if question and not question["answered"] and not question["tucked"]
        }
        tucked = any(question and question["tucked"] for question in questions.values())
        return cls(
            view["stage"],
            view["board"]["phase"],
            view["secret"],
            tally and tally["stage"],
            asked,
            tucked,
            view["eyes_closed"],
            view["step"],
        )


class Evening:
    """The game's clock stands still except in `play_until`, so a test may look for as long as it likes."""

    def __init__(self, browser: Browser, live: LiveTable) -> None:
        live.clock.speed = 0
        self.browser = browser
        self.live = live
        self.screen = Screen(browser, live.screen_url)
        self.phones: list[Phone] = []
        """Those that `play_until` waits and answers for."""
        self.devices: list[Device] = [self.screen]

    def scan(self, url: str | None = None, locale: str | None = None) -> Phone:
        phone = Phone(self.browser, url or self.live.join_url, locale)
        self.devices.append(phone)
        return phone

    def seat(self, *names: str) -> list[Phone]:
        phones = [self.scan().join(name) for name in names]
        self.phones += phones
        return phones

    def arrange(self, command: str, **details: object) -> None:
        """Give a host's command without the clicks, in a test that is about something else."""
        self.live.runner.act(self.live.host_key, json.dumps({"do": command, **details}).encode())

    def guest(self, name: str) -> str:
        return self.live.runner.call(lambda table: own_view(table, name))["me"]["guest"]

    def deal(self) -> None:
        """Start, and play on until the phones are asked if they are ready."""
        self.screen.start()
        self.play_until(lambda moment: moment.asked)

    def play_until(self, reached: Callable[[Moment], object], prefer: Sequence[str] = ()) -> None:
        """Answer whatever is asked, and skip the waits between. `reached` sees each new moment."""
        while not reached(moment := self._catch_up()):
            if phone := next((phone for phone in self.phones if phone.name in moment.asked), None):
                phone.answer([*prefer, *ENDINGS])
            elif moment.tally == "counting":
                self.screen.enter_tally()
            else:
                self._skip_lull(moment)

    def wait_until(self, reached: Callable[[Moment], object]) -> None:
        """Let time pass with nobody touching anything."""
        while not reached(moment := self.live.runner.call(Moment.of)):
            self._skip_lull(moment)

    def play_to_the_end(self) -> None:
        self.play_until(lambda moment: moment.stage == "over")

    def beat(self) -> None:
        """In a secret step the phones are only updated on a beat, which a stopped clock never reaches."""
        self.live.clock.jump(BEAT_SECONDS)

    def _skip_lull(self, moment: Moment) -> None:
        for _ in range(LONGEST_LULL_SECONDS):
            if self.live.runner.call(Moment.of) != moment:
                return
            self.live.clock.jump(1)
        raise AssertionError(f"The game is stuck at {moment}.")

    def _catch_up(self) -> Moment:
        """Wait until every page shows the present moment."""
        if self.live.runner.call(Moment.of).secret:
            self.beat()
        moment = self.live.runner.call(Moment.of)
        expect(self.screen.page.locator(f".screen[data-stage={moment.stage}]")).to_be_visible()
        if moment.tally:
            expect(self.screen.tally).to_have_attribute("data-stage", moment.tally)
        for phone in self.phones:
            expect(phone.page.locator(".phone")).to_have_attribute("data-step", moment.step)
            if moment.phase and not phone.locale:
                expect(phone.phase).to_have_text(moment.phase)
            if phone.name in moment.asked:
                if phone.is_asleep() and not phone.shows(".question"):
                    phone.slide()
                expect(phone.question).to_have_attribute("data-id", moment.asked[phone.name])
        return moment

    def close(self) -> list[str]:
        """Put every device away, and return the errors that their consoles logged."""
        for device in self.devices:
            device.close()
        return [error for device in self.devices for error in device.errors]
