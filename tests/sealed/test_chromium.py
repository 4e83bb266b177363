"""Whole sealed games on the real pages, in the real group, over plain HTTP."""

import os
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from narrator.games.resistance.campaign import TEAM_SIZES
from tests.browser.pages import Phone, Screen, chromium
from tests.party import NAMES
from tests.process import SILENT, Laptop

pytestmark = [pytest.mark.sealed, pytest.mark.browser, pytest.mark.crash]

SLOW_MS = 90_000
"""Here all the phones do their arithmetic on one machine."""


class SealedEvening:
    def __init__(self, closing, data, players):
        self._closing, self._data = closing, data
        self.laptop = laptop = self._start_laptop()
        browser = closing.enter_context(chromium())
        self.screen = Screen(browser, laptop.screen_url)
        self.phones = [Phone(browser, laptop.join_url).join(name) for name in NAMES[:players]]
        self.posted = []
        for phone in self.phones:
            phone.context.on("request", lambda request: self.posted.append(request.post_data or ""))
        self.screen.set_option("First leader", "Seat 1")
        self.screen.set_option("Who deals", "The phones (sealed)")

    def answer(self, phones, name, *labels):
        """Each phone waits for the question of this name, and answers it."""
        for phone in phones:
            question = phone.page.locator(f".question[data-id$='/{name}']")
            expect(question).to_be_visible(timeout=SLOW_MS)
            for label in labels:
                phone.choice(label).click()
            question.locator(".confirm").click()
            expect(question).to_have_count(0, timeout=SLOW_MS)

    def await_daylight(self):
        """The eyes-closed round ends by itself, and would take the lantern from under a finger."""
        expect(self.phones[0].page.locator(".question[data-id$='/team']")).to_be_visible(timeout=SLOW_MS)
        for phone in self.phones:
            expect(phone.page.locator(".phone[data-asleep]")).to_have_count(0, timeout=SLOW_MS)

    def crash(self):
        self.laptop.process.kill()
        self.laptop.process.wait()
        self.laptop = self._start_laptop(self.laptop.port)
        self.screen.press("Resume")

    def _start_laptop(self, port=0):
        env = os.environ | {"CAPTIONED": "1"}
        return self._closing.enter_context(
            Laptop(self._data, "resistance", *SILENT, speed=40, port=port, env=env)
        )


@pytest.fixture
def evening(tmp_path, request):
    with ExitStack() as closing:
        evening = SealedEvening(closing, tmp_path / "data", request.param)
        yield evening
        assert [error for device in (evening.screen, *evening.phones) for error in device.errors] == []


@pytest.mark.parametrize("evening", [5, 10], indirect=True)
def test_a_whole_game_with_a_reload_a_sleeping_phone_and_a_crash(evening):
    phones, screen = evening.phones, evening.screen
    screen.start()
    evening.answer(phones, "ready")
    evening.await_daylight()
    cards = {phone: phone.read_card().title for phone in phones}
    spies = [phone for phone in phones if cards[phone] == "Spy"]
    ranked = [spies[0], *(phone for phone in phones if phone not in spies)]

    for mission, size in enumerate(TEAM_SIZES[len(phones)][:3]):
        team, sleeper = ranked[:size], spies[1]
        evening.answer([phones[mission]], "team", *(phone.name for phone in team))
        evening.answer([spies[0]], "approve", "Reject")
        if mission == 0:  # with a vote bound, and not yet shown
            spies[0].page.reload()
            assert spies[0].read_card().title == "Spy"
        evening.answer(ranked[1:] + spies[1:], "approve", "Approve")
        if mission == 1:  # in the middle of a shuffle
            expect(team[0].question).to_be_visible(timeout=SLOW_MS)
            sleeper.sleep()
        evening.answer(team, "mission", "Fail")
        if mission == 1:
            waiting = f"Shuffling… {sleeper.name} has the deck."
            expect(team[0].page.locator(".instruction")).to_have_text(waiting, timeout=SLOW_MS)
            evening.crash()
            sleeper.wake()

    for phone in phones:
        expect(phone.page.locator(".banner")).to_contain_text("Nobody cheated", timeout=SLOW_MS)
    page = phones[0].page
    expect(page.locator(".outcome")).to_have_text("Three missions have failed. The spies win!")
    expect(page.get_by_text(f"{spies[0].name} played a fail.")).to_have_count(3)
    winners = [phone for phone in phones if phone.page.locator(".instruction").inner_text() == "You won!"]
    assert winners == spies
    assert any('"parcel"' in body for body in evening.posted)
    in_the_clear = ('"votes"', '"cards"', '"targets"', '"draft"')
    assert not any(word in body for body in evening.posted for word in in_the_clear)


@pytest.mark.parametrize("evening", [5], indirect=True)
def test_two_open_tabs_play_as_one_phone_and_a_lost_vote_is_sent_again(evening):
    twice = evening.phones[2]
    first, second = twice.page, twice.new_tab()
    expect(second.locator(".me")).to_be_visible()
    evening.screen.start()
    evening.answer(evening.phones, "ready")
    evening.await_daylight()
    card = twice.read_card()
    twice.page = second
    first.close()
    assert twice.read_card() == card
    evening.answer(evening.phones[:1], "team", "Ada", "Ben")
    second.route("**/api/act", lambda route: route.abort())
    evening.answer(evening.phones, "approve", "Reject")
    expect(second.locator(".instruction")).to_contain_text("Sending")
    expect(twice.complaint).to_have_count(0)
    second.unroute("**/api/act")
    expect(evening.phones[1].question).to_contain_text("Pick 2 players", timeout=SLOW_MS)
    expect(second.locator(".banner")).to_have_count(0)
