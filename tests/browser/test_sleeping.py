"""The called night, in which people tap with their eyes shut."""

import random

import pytest
from playwright.sync_api import expect

from tests.browser.evening import NAMES, own_view, shared_view

pytestmark = pytest.mark.browser

WATCH = """() => {
    window.opened = [];
    const look = () => document.querySelectorAll(".card, dialog").forEach((it) => opened.push(it.tagName));
    new MutationObserver(look).observe(document.body, { subtree: true, childList: true });
}"""


def village(open_table, *roles, **options):
    """A dealt game of four, and its phones by role."""
    evening = open_table()
    phones = evening.seat(*NAMES[:4])
    evening.arrange("deck", deck={role: roles.count(role) for role in roles})
    for name, value in {"first_night_victim": True, **options}.items():
        evening.arrange("option", name=name, value=value)
    evening.deal()
    cards = evening.live.runner.call(lambda table: [own_view(table, each.name)["card"] for each in phones])
    return evening, {card["title"]: phone for card, phone in zip(cards, phones, strict=True)}


def until_called(evening, phone):
    """Play on until `phone` is asked in the dark, without its owner looking."""
    evening.play_until(lambda moment: moment.eyes_closed)
    evening.phones.remove(phone)
    evening.play_until(lambda moment: phone.name in moment.asked)
    evening.phones.append(phone)
    expect(phone.caption).to_have_text(evening.live.runner.call(shared_view)["caption"])


def tap_blindly(phone, times=25):
    """Taps and smears all over the screen, dock first. Returns what they sent or opened, besides taps."""
    rng, sent = random.Random(0), []
    phone.page.evaluate(WATCH)
    phone.page.on("request", note := lambda request: sent.append(request.post_data_json))
    spots = [(x, y) for y in (610, 545) for x in (30, 180, 330)]
    for x, y in spots + [(rng.uniform(0, 330), rng.uniform(100, 640)) for _ in range(times - len(spots))]:
        phone.page.mouse.move(x, y)
        phone.page.mouse.down()
        phone.page.mouse.move(x + rng.choice((0, 0, 29)), y)
        phone.page.mouse.up()
    phone.page.remove_listener("request", note)
    return [each for each in sent if each and each["do"] != "tap"] + phone.page.evaluate("opened")


def test_blind_taps_choose_nothing_before_the_slide_or_after_confirming(open_table):
    evening, cast = village(open_table, "werewolf", "seer", "villager", "villager", reveal="nothing")
    seer, wolf = cast["Seer"], cast["Werewolf"]
    evening.arrange("host", guest=evening.guest(seer.name))
    until_called(evening, seer)
    assert tap_blindly(seer) == []
    assert seer.page.locator("main").inner_text() == wolf.page.locator("main").inner_text()

    seer.slide()
    seer.choice(wolf.name).click()
    seer.press("Confirm")
    expect(seer.page.locator(".question[aria-busy=true]")).to_have_count(0)
    assert tap_blindly(seer) == []

    evening.wait_until(lambda moment: seer.name in moment.asked)
    evening.beat()
    expect(seer.question.locator(".prompt")).to_contain_text(f"{wolf.name} is a werewolf")
    assert tap_blindly(seer) == []
    with seer.page.expect_request(lambda request: (request.post_data_json or {}).get("do") == "answer"):
        seer.slide()


def test_a_slide_counts_for_one_call_and_a_keyboard_needs_none(open_table):
    evening, cast = village(open_table, "werewolf", "seer", "villager", "villager")
    wolf = cast["Werewolf"]
    until_called(evening, cast["Seer"])
    wolf.slide()
    wolf.press("Rules")
    until_called(evening, wolf)
    expect(wolf.pad).to_be_visible()
    expect(wolf.page.get_by_role("dialog")).to_have_count(0)

    wolf.button("Open without sliding").press("Enter")
    expect(wolf.question.locator(".choice:enabled").first).to_be_visible()


def test_the_pad_outlasts_a_pause_and_the_dawn(open_table):
    evening, cast = village(open_table, "werewolf", "seer", "villager", "villager")
    seer = cast["Seer"]
    evening.arrange("host", guest=evening.guest(seer.name))
    until_called(evening, seer)
    seer.slide()
    evening.arrange("pause")
    expect(seer.page.locator(".clock")).to_contain_text("Paused")
    assert tap_blindly(seer, 10) == []
    seer.slide()
    seer.press("Resume")
    expect(seer.page.locator(".slide")).to_be_visible()

    evening.play_until(lambda moment: cast["Werewolf"].name in moment.asked)
    seer.be_human(60_000)
    evening.play_until(lambda moment: not moment.eyes_closed)
    assert tap_blindly(seer, 10) == []
    seer.slide()
    expect(seer.pad).to_have_count(0)
