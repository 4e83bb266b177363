"""A whole game on phones that go offline, lock, freeze, reload and double-tap, as a seed decides."""

import random
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from narrator.table.table import Table
from tests.browser.evening import NAMES, Evening, Moment, own_view, shared_view
from tests.browser.pages import PATIENCE_MS, Phone, chromium
from tests.live import live_table

PHONES = 3
BOTS = 3
MISHAP_CHANCE = 0.5
RETURN_CHANCE = 0.4
DOUBLE_TAP_CHANCE = 0.5

WayBack = Callable[[], object]


def go_offline(phone: Phone) -> WayBack:
    phone.context.set_offline(True)
    phone.page.evaluate("stop()")  # the browser's offline switch spares a stream that is already open
    return lambda: phone.context.set_offline(False)


def lock(phone: Phone) -> WayBack:
    phone.sleep()
    return phone.wake


def freeze(phone: Phone) -> WayBack:
    """Chromium will not freeze a page that Playwright keeps in front, so the debugger halts its scripts."""
    devtools = phone.context.new_cdp_session(phone.page)
    devtools.send("Debugger.enable")
    devtools.send("Debugger.pause")

    def thaw() -> None:
        devtools.send("Debugger.disable")
        devtools.detach()
        phone.page.evaluate("document.dispatchEvent(new Event('resume'))")

    return thaw


def reload(phone: Phone) -> WayBack:
    return lambda: phone.page.reload(wait_until="commit")


MISHAPS = [go_offline, lock, freeze, reload]

# Watched from inside the page, because Playwright's own retries slow to one a second.
AWAIT_SHOWING = """async ([expected, patience]) => {
    const deadline = performance.now() + patience;
    for (;;) {
        const find = (selector) => document.querySelector(`.phone:not([data-stale]) ${selector}`);
        const shown = [
            document.querySelector(".phone:not([data-stale])")?.dataset.step ?? null,
            find("h1")?.textContent ?? null,
            find(":is(.caption, .subtitle)")?.textContent ?? null,
            find(".question:not([data-agreeing])")?.dataset.id ?? null,
        ].slice(0, expected.length);
        if (shown.every((part, place) => part === expected[place]) || performance.now() > deadline)
            return shown;
        await new Promise((resolve) => setTimeout(resolve, 10));
    }
}"""


def present(table: Table, name: str) -> list[str | None]:
    """The step, heading, caption and waiting question that this guest's phone should show now."""
    view, question = shared_view(table), own_view(table, name)["question"]
    waits = question and not question["answered"] and not question["tucked"]
    shown = [
        view["step"],
        view["board"]["phase"] or view["title"],
        view["caption"] if view["stage"] == "playing" else None,
        question["id"] if waits else None,
    ]
    return shown[:-1] if view["eyes_closed"] else shown  # a question then waits behind the slide


class Chaos:
    def __init__(self, evening: Evening, seed: int) -> None:
        self.recoveries: list[tuple[str, float]] = []
        """Each mishap, with the seconds from the phone's return to its page being current."""
        self._evening = evening
        self._phones = evening.seat(*NAMES[:PHONES])
        self._rng = random.Random(seed)
        self._coming: list[Callable[[Phone], WayBack]] = []
        self._away: dict[Phone, tuple[str, WayBack]] = {}

    def play(self) -> None:
        """Play to the end. Fails if a phone comes back to anything but the present."""
        self._evening.deal()
        self._evening.play_until(self._meddle)

    def answers(self) -> Counter[tuple[str, str]]:
        """How often the journal holds each answer from a phone, by step and question."""

        def count(table: Table) -> Counter[tuple[str, str]]:
            seats = {str(seat) for seat, guest in enumerate(table.players) if not guest.bot}
            return Counter(
                (entry.key, entry.value["question"])
                for entry in table.conductor.saved.journal.entries()
                if entry.kind == "answer" and entry.value["question"].split("@")[-1] in seats
            )

        return self._evening.live.runner.call(count)

    def _meddle(self, moment: Moment) -> bool:
        is_over, playing = moment.stage == "over", self._evening.phones
        if not is_over and playing and self._rng.random() < MISHAP_CHANCE:
            self._strike(self._rng.choice(playing))
        for phone in list(self._away):
            holds_up = phone.name in moment.asked and not any(each.name in moment.asked for each in playing)
            if is_over or holds_up or self._rng.random() < RETURN_CHANCE:
                self._bring_back(phone)
        for phone in self._phones:
            phone.taps = 2 if self._rng.random() < DOUBLE_TAP_CHANCE else 1
        return is_over

    def _strike(self, phone: Phone) -> None:
        """Mishaps are dealt like cards, so that even a short game meets every kind."""
        self._coming = self._coming or self._rng.sample(MISHAPS, len(MISHAPS))
        mishap = self._coming.pop()
        self._evening.phones.remove(phone)
        self._away[phone] = mishap.__name__, mishap(phone)

    def _bring_back(self, phone: Phone) -> None:
        mishap, come_back = self._away.pop(phone)
        expected = self._evening.live.runner.call(lambda table: present(table, phone.name))
        returned = time.monotonic()
        come_back()
        shown = phone.page.evaluate(AWAIT_SHOWING, [expected, PATIENCE_MS])
        self.recoveries.append((mishap, time.monotonic() - returned))
        assert shown == expected, f"After {mishap}, {phone.name} sees {shown} and not {expected}."
        self._evening.phones.append(phone)


def recovery_seconds(game: str = "werewolf", seed: int = 0) -> list[float]:
    """Play one such game, and return the time from each return to the page being current."""
    with (
        tempfile.TemporaryDirectory() as data,
        live_table(Path(data), game=game, bots=BOTS, seed=seed) as live,
        chromium() as browser,
    ):
        chaos = Chaos(Evening(browser, live), seed)
        chaos.play()
    return [seconds for _, seconds in chaos.recoveries]
