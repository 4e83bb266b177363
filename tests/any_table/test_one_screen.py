"""One screen in the middle, from the lobby to the winner."""

import io

import pytest
from PIL import Image, ImageStat
from playwright.sync_api import expect

from tests.any_table.laptop import pass_time
from tests.any_table.sitting import MIDDLE
from tests.browser.evening import NAMES

KILLED_DURING = {
    "werewolf": "night1/seer",
    "mafia": "night1/mafia",
    "resistance": "mission1/cards1",
    "spyfall": "/deal/look",
}


def without_phones(table, names):
    table.screen.press("One screen in the middle")
    table.type_names(*names)
    return table


def is_showing(key):
    return lambda moment: moment.is_lifted and moment.key and moment.key.endswith(key)


def expect_it_covered(table):
    expect(table.middle.page.locator(".phone:not([data-stale])")).to_be_attached()
    expect(table.middle.page.locator(".question, .card, .hold")).to_have_count(0)


def kill_it(table):
    table.kill_and_restart()
    expect_it_covered(table)
    table.resume()
    table.catch_up()
    expect_it_covered(table)


@pytest.mark.parametrize("game", KILLED_DURING)
def test_each_game_is_played_with_no_phone_and_killed_with_a_secret_showing(sit_down, game):
    table = without_phones(sit_down(game), NAMES[:5])
    if game == "spyfall":
        table.screen.set_option("Rounds", "1 round")
    table.screen.start()
    table.play_until(is_showing(KILLED_DURING[game]))
    expect(table.middle.page.locator(".question, .card")).to_be_visible()
    kill_it(table)
    if game == "spyfall":
        table.play_until(lambda moment: moment.key and moment.key.endswith("/questions"))
        table.screen.press("Take the screen", "I am Ben")
        table.middle.press("Accuse")
        table.middle.answer(["Cy"])
        assert table.play_until(lambda moment: moment.tally).key.endswith("/indict")
    table.finish()


def test_werewolf_with_half_the_table_on_phones_and_a_tablet_in_the_middle(sit_down):
    table = without_phones(sit_down("werewolf"), NAMES[:2])
    for name in NAMES[2:6]:
        table.scan(name)
    table.screen.page.get_by_label("In the middle").select_option(label="Cy\u2019s phone")
    table.middle = table.phones.pop("Cy")
    expect(table.middle.me).to_have_text("The screen in the middle")
    table.screen.start()
    table.play_until(lambda moment: moment.eyes_closed and moment.is_lifted)
    expect(table.screen.page.locator("iframe")).to_have_count(0)
    kill_it(table)
    table.finish()


def test_eight_names_and_three_clicks_show_the_first_card_and_a_reload_or_a_pause_covers_it(sit_down):
    table = sit_down("werewolf")
    table.screen.press("One screen in the middle")
    expect(table.screen.page.locator(".names input")).to_be_focused()
    table.screen.page.keyboard.type(", ".join(NAMES) + "\n")
    table.screen.press("Start Werewolf")
    table.middle.press("I am Anna")
    expect(table.middle.card).to_be_visible()

    table.screen.page.reload()
    expect(table.middle.button("I am Anna")).to_be_visible()
    expect_it_covered(table)
    table.middle.press("I am Anna")
    expect(table.middle.card).to_be_visible()
    table.screen.page.keyboard.press("p")
    expect(table.screen.page.locator("iframe")).to_be_hidden()
    expect_it_covered(table)
    table.resume()
    table.middle.press("I am Anna")
    expect(table.middle.card).to_be_visible()
    table.middle.press("Hide my card")
    expect(table.middle.card).to_have_count(0)
    table.laptop.call(pass_time, 10)
    expect(table.middle.button("I am Ben")).to_be_visible()
    expect_it_covered(table)
    table.middle.press("I am Ben")
    expect(table.middle.card).to_be_visible()


def test_the_night_is_equally_dark_in_every_step(sit_down):
    table, glow = without_phones(sit_down("werewolf"), NAMES), {}

    def measure(moment):
        if moment.eyes_closed:
            if MIDDLE in moment.asked:
                expect(table.middle.question).to_have_attribute("data-id", moment.asked[MIDDLE])
            expect(table.screen.page.locator("iframe")).to_be_visible()
            picture = Image.open(io.BytesIO(table.screen.page.screenshot())).convert("L")
            glow[moment.key, moment.is_lifted] = ImageStat.Stat(picture).mean[0]
        return moment.key == "day1/talk"

    table.screen.start()
    table.play_until(measure)
    assert len(glow) >= 7
    assert max(glow.values()) < 25 and max(glow.values()) - min(glow.values()) < 2, glow  # of 255
