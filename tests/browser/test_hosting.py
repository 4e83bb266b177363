"""The lobby and the host's controls, on the screen and on the host's phone."""

from string import ascii_lowercase

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

LONG_NAMES = [
    "Maximiliana Wolfgan",
    "José María Fernánde",
    "عبد الرحمن بن محمد",
    "Александра Петровна",
    "W" * 19,
]


def test_names_stay_text(open_table):
    evening = open_table(bots=3)
    names = ["<img src=x>", "<b>Bo</b>&amp;", "שרה"]
    phones = evening.seat(*names)
    evening.deal()
    for device in (evening.screen, *phones):
        expect(device.names).to_contain_text(names)
        expect(device.page.locator(".seats :is(img, b)")).to_have_count(0)


@pytest.mark.parametrize("players", [4, 10, 20])
def test_long_names_fit_the_screen(open_table, players):
    evening = open_table()
    screen, live = evening.screen, evening.live
    for seat in range(players):
        live.runner.join(live.code, LONG_NAMES[seat % 5] + "abcd"[seat // 5], f"{seat:016}")
    expect(screen.names).to_have_count(players)
    assert screen.overflowing() == []
    screen.set_option("Voting", "Aloud, by a show of hands")
    evening.deal()
    assert screen.overflowing() == []
    screen.press("Go on without them")
    evening.play_until(lambda moment: moment.tally)
    assert screen.overflowing() == []


def test_a_crowds_names_are_whole_and_large(open_table):
    evening = open_table()
    screen, live = evening.screen, evening.live
    for letter in ascii_lowercase[:19]:
        live.runner.join(live.code, f"Christopher Lindgre{letter}", letter * 16)
    live.runner.join(live.code, "W" * 20, "w" * 16)
    expect(screen.names).to_have_count(20)
    evening.deal()
    assert screen.names.evaluate_all("names => names.every((name) => name.scrollWidth <= name.clientWidth)")
    sizes = screen.names.locator("bdi").evaluate_all(
        "names => names.map((name) => parseFloat(getComputedStyle(name).fontSize))"
    )
    assert min(sizes[:19]) >= 24


def test_someone_with_no_phone_plays_in_a_window(open_table):
    screen = open_table(bots=3).screen
    expect(screen.page.locator(".problem")).to_contain_text("Werewolf needs 1 more player.")
    with screen.page.expect_popup() as popup:
        screen.press("No phone? Play in a window")
    popup.value.get_by_label("Your name").fill("Anna")
    popup.value.keyboard.press("Enter")
    expect(screen.names.last).to_have_text("Anna")
    expect(screen.button("Start Werewolf")).to_be_enabled()


def test_only_the_chosen_phone_has_the_controls(open_table):
    evening = open_table(bots=4)
    anna, ben = evening.seat("Anna", "Ben")
    evening.screen.make_host("Ben")
    ben.press("Start Werewolf")
    expect(anna.button("Hold to see your card")).to_be_visible()
    expect(anna.button("Host")).to_have_count(0)

    ben.press("Host", "Pause")
    expect(evening.screen.page.locator(".clock")).to_contain_text("Paused")
    ben.press("End the game", "Cancel")
    expect(evening.screen.button("Continue")).to_be_visible()
    ben.press("End the game", "End the game")
    expect(evening.screen.button("Start Werewolf")).to_be_visible()


def test_a_broken_deck_cannot_start_and_says_why(open_table):
    screen = open_table(bots=5).screen
    screen.press("Roles and options", "One fewer Werewolf")
    expect(screen.page.locator(".deck .warning").first).to_be_visible()
    screen.press("Close")
    expect(screen.button("Start Werewolf")).to_be_disabled()
    screen.press("Roles and options", "Use suggested", "Close")
    expect(screen.button("Start Werewolf")).to_be_enabled()


def test_half_a_typed_name_outlives_a_new_arrival(open_table):
    evening = open_table()
    screen, (anna,) = evening.screen, evening.seat("Anna")
    screen.edit("Anna")
    name = screen.page.get_by_label("Name", exact=True)
    name.fill("Annab")
    evening.seat("Ben")
    expect(screen.names).to_have_count(2)
    expect(name).to_be_focused()
    screen.page.keyboard.type("el\n")
    expect(anna.me).to_contain_text("Annabel")


def test_a_refused_command_is_explained_over_the_open_sheet(open_table):
    _, ben = open_table().seat("Anna", "Ben")
    ben.press("Change my name")
    ben.page.get_by_label("Your name").fill("ANNA")
    ben.press("Save")
    expect(ben.page.get_by_role("dialog").get_by_role("alert")).to_contain_text("at the table already")


def test_the_host_orders_the_seats_and_a_guest_sits_out(open_table):
    evening = open_table()
    anna, _, _ = evening.seat("Anna", "Ben", "Cy")
    evening.screen.press("Players", "Move Cy up", "Close")
    expect(anna.names).to_have_text(["Anna", "Cy", "Ben"])
    anna.press("Sit this one out")
    expect(evening.screen.names).to_have_text(["Cy", "Ben"])
    expect(evening.screen.page.locator(".bench")).to_contain_text("Anna")


def test_guests_set_the_seat_order_by_tapping_in_turn(open_table):
    evening = open_table()
    anna, ben = evening.seat("Anna", "Ben")
    evening.screen.press("Players", "Let them tap in turn")
    ben.press("I\u2019m next")
    expect(anna.names).to_have_text(["Ben", "Anna"])
    anna.press("I\u2019m next")
    expect(evening.screen.page.locator(".banner")).to_have_count(0)


def test_a_set_up_is_saved_downloaded_and_opened_again(open_table, tmp_path):
    screen = open_table(bots=5).screen
    screen.press("Roles and options")
    screen.page.get_by_label("A name for this one").fill("Ours")
    screen.press("Save")
    with screen.page.expect_download() as download:
        screen.press("Download Ours")
    download.value.save_as(file := tmp_path / "ours.json")
    screen.press("Forget Ours")
    expect(screen.button("Use Ours")).to_have_count(0)
    screen.page.get_by_label("Or open a set-up file").set_input_files(file)
    expect(screen.button("Use Ours")).to_be_visible()


def test_the_volume_is_kept(open_table):
    screen = open_table().screen
    screen.press("Sound")
    with screen.page.expect_response("**/api/act"):
        screen.page.get_by_label("Volume").fill("0.5")
    screen.page.reload()
    screen.press("Sound")
    expect(screen.page.get_by_label("Volume")).to_have_value("0.5")
