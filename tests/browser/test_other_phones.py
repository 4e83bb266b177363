"""iPhones and old browsers, which cannot be run here: Chromium stands in, with what they have or lack."""

from importlib.resources import files

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

IOS_15 = "window.GestureEvent = class {};"
IOS_16_4 = IOS_15 + "navigator.audioSession = { type: 'auto' };"
NOTE_TAKING_THE_SOUND = """addEventListener("play", ({ target }) => {
    window.stoppedMusic ||= !target.muted && navigator.audioSession?.type !== "ambient";
}, { capture: true })"""


def seat_with(evening, features):
    phone = evening.scan()
    phone.context.add_init_script(features + NOTE_TAKING_THE_SOUND)
    phone.page.reload()
    evening.phones.append(phone.join("Anna"))
    return phone, phone.page.locator("video")


def test_android_stays_lit_and_keeps_its_music(open_table):
    phone, video = seat_with(open_table(), "")
    expect(video).to_have_js_property("paused", False)
    assert phone.page.evaluate("stoppedMusic") is False
    # Chromium's VideoWakeLock wants a muted video to be mostly in view, and to cover a fifth of the page.
    assert video.bounding_box() == {"x": 0, "y": 0, **phone.page.viewport_size}

    phone.sleep()
    expect(video).to_have_js_property("paused", True)
    phone.wake()
    expect(video).to_have_js_property("paused", False)


def test_an_iphone_stays_lit_and_keeps_its_music(open_table):
    phone, video = seat_with(open_table(), IOS_16_4)
    expect(video).to_have_js_property("paused", False)
    assert phone.page.evaluate("stoppedMusic") is False
    assert video.evaluate("it => !it.muted && !it.loop")  # or WebKit's shouldDisableSleep lets it sleep


def test_an_older_iphone_gives_up_its_music_only_during_a_game(open_table):
    evening = open_table("spyfall", bots=3)
    phone, video = seat_with(evening, IOS_15)
    assert phone.page.evaluate("window.stoppedMusic") is None

    evening.deal()
    phone.read_card()
    expect(video).to_have_js_property("paused", False)
    evening.play_to_the_end()
    expect(video).to_have_js_property("paused", True)


def grow_old(device):
    """Before `:has()` a browser dropped every rule that used it. Long before, it ran no module either."""

    def without_has(route):
        sheet = files("phone_ui") / "static" / route.request.url.partition("/static/")[2]
        route.fulfill(content_type="text/css", body=sheet.read_text("utf-8").replace(":has(", ":what("))

    device.page.route("**/*.css", without_has)
    device.page.route("**/*.js", lambda route: route.fulfill(content_type="text/javascript", body=""))
    device.page.reload()


def test_only_an_old_browser_is_told_that_it_is_too_old(open_table):
    evening = open_table()
    for device, oldest in [(evening.scan(), "iOS 15.4"), (evening.screen, "Safari 15.4")]:
        notice = device.page.get_by_text("too old")
        expect(notice).to_be_hidden()
        grow_old(device)
        expect(notice).to_be_in_viewport(ratio=1)
        expect(notice).to_contain_text(oldest)
