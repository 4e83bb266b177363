"""The lobby and the host's controls, on the screen and on the host's phone."""

import re
from string import ascii_lowercase

import pytest
from playwright.sync_api import expect

from tests.process import Client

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
    screen.press("Go on without them", "Go on without them")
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
    boxes = screen.names.locator(".whole")
    assert boxes.evaluate_all("boxes => boxes.every((box) => box.scrollWidth <= box.clientWidth)")
    sizes = screen.names.locator("bdi").evaluate_all(
        "names => names.map((name) => parseFloat(getComputedStyle(name).fontSize))"
    )
    assert min(sizes[:19]) >= 24


def test_someone_with_no_phone_plays_in_a_window(open_table):
    screen = open_table(bots=3).screen
    expect(screen.page.locator(".problem")).to_contain_text("Werewolf needs 1 more player.")
    with screen.page.expect_popup() as popup:
        screen.press("Play in a window")
    popup.value.get_by_label("Your name").fill("Anna")
    expect(popup.value.get_by_role("button", name="Join")).to_be_enabled()  # once it has settled
    popup.value.keyboard.press("Enter")
    expect(screen.names.last).to_have_text("Anna")
    expect(screen.button("Start Werewolf")).to_be_enabled()

    for way_in in (["Play in a window"], ["Start Werewolf", "More", "Play in a window"]):
        popup.value.close()
        with screen.page.expect_popup() as popup:
            screen.press(*way_in)
        expect(popup.value.locator(".me")).to_contain_text("Anna")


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
    expect(evening.screen.button("Resume")).to_be_enabled()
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
    anna.press("I\u2019m next")
    expect(anna.names).to_have_text(["Ben", "Anna"])
    expect(evening.screen.page.locator(".banner")).to_have_count(0)


def test_the_host_cancels_or_finishes_tapping_in_turn_without_a_guest(open_table):
    evening = open_table()
    anna, ben = evening.seat("Anna", "Ben")
    for ending, order in [("Cancel", ["Anna", "Ben"]), ("Finish", ["Ben", "Anna"])]:
        evening.screen.press("Players", "Let them tap in turn")
        ben.press("I\u2019m next")
        expect(anna.page.locator(".banner")).to_contain_text("1 so far")
        evening.screen.press(ending)
        expect(anna.page.locator(".banner")).to_have_count(0)
        expect(anna.names).to_have_text(order)


def save(screen, name):
    screen.page.get_by_label("A name for the present set-up").fill(name)
    screen.press("Save")


def test_a_set_up_is_saved_downloaded_and_opened_again(open_table, tmp_path):
    screen = open_table(bots=5).screen
    screen.press("Saved set-ups")
    save(screen, "Ours")
    with screen.page.expect_download() as download:
        screen.press("Download Ours")
    download.value.save_as(file := tmp_path / "ours.json")
    screen.press("Forget Ours", "Forget")
    expect(screen.button("Use Ours")).to_have_count(0)
    screen.page.get_by_label("Open a set-up file").set_input_files(file)
    screen.press("Use Ours")
    expect(screen.page.locator(".programme")).to_contain_text("Using Ours")


def test_no_set_up_is_replaced_or_forgotten_unasked(open_table):
    evening = open_table(bots=5)
    screen = evening.screen
    names = screen.page.locator(".roster bdi")
    screen.press("Saved set-ups")
    save(screen, "Friday")
    expect(names).to_have_text(["Friday"])
    evening.arrange("game", name="mafia")
    save(screen, "friday")
    expect(screen.page.get_by_role("dialog", name="Replace?")).to_be_visible()
    screen.press("Cancel", "Forget Friday", "Cancel")
    expect(names).to_have_text(["Friday"])
    save(screen, "friday")
    expect(screen.page.get_by_role("dialog", name="Replace?")).to_be_visible()
    screen.press("Replace")
    expect(names).to_have_text(["friday"])


def load_pack(screen, places, encoding="utf-8"):
    pack = {"name": "ours.txt", "mimeType": "text/plain", "buffer": "\n".join(places).encode(encoding)}
    screen.page.locator("[type=file]").set_input_files(pack)


def test_a_pack_is_read_as_utf8_or_refused_and_the_lobby_names_it(open_table):
    screen = open_table("spyfall", bots=4).screen
    places = [f"Caf\u00e9 {letter}" for letter in ascii_lowercase]
    screen.press("Roles and options")
    load_pack(screen, places, "cp1252")
    expect(screen.complaint).to_contain_text("ours.txt is not UTF-8")
    load_pack(screen, places, "utf-8-sig")
    expect(screen.button("Stop using ours.txt")).to_be_visible()
    screen.press("Close")
    expect(screen.page.locator(".programme")).to_contain_text("Using ours.txt")


def test_quick_taps_on_a_slow_link_each_add_a_card(open_table):
    screen = open_table(bots=5).screen
    screen.press("Roles and options")
    count = screen.button("One more Villager").locator("xpath=preceding-sibling::b")
    before, held = int(count.inner_text()), []
    screen.page.route("**/api/act", lambda route: held.append(route), times=1)
    screen.press(*["One more Villager"] * 3)
    held[0].continue_()
    expect(count).to_have_text(str(before + 3))


def test_a_latecomer_to_a_hand_picked_deck_brings_an_offer(open_table):
    evening = open_table(bots=5)
    evening.arrange("deck", deck={"werewolf": 1, "villager": 4})
    evening.screen.start()
    evening.scan().join("Late")
    evening.play_to_the_end()
    evening.screen.press("Play again")
    offers = evening.screen.page.locator("dialog .sheet-body button")
    offers.filter(has_text=re.compile("villager", re.IGNORECASE)).click()
    expect(evening.screen.page.locator("[data-stage=playing] .seat")).to_have_count(6)
    expect(evening.screen.page.locator("dialog")).to_have_count(0)


PLACES = """(buttons) => Object.fromEntries(
    buttons.map((button) => [button.textContent, JSON.stringify(button.getBoundingClientRect())]))"""


def test_the_hosts_buttons_keep_their_places_through_a_day(open_table):
    evening = open_table(bots=6)
    screen, (phone,) = evening.screen, evening.seat("Anna")
    screen.make_host("Anna")
    evening.arrange("option", name="voting", value="voice")
    evening.deal()
    evening.play_until(lambda moment: moment.phase == "Day 1" and not moment.eyes_closed)
    evening.phones.remove(phone)
    layouts = []

    def look(moment=None):
        if moment and moment.eyes_closed:
            return True
        if not phone.shows(".drawer"):
            phone.press("Host")
        groups = screen.page.locator("footer nav button"), phone.page.locator(".drawer button")
        layouts.append([group.evaluate_all(PLACES) for group in groups])
        return False

    evening.play_until(look)
    screen.press("Undo")
    expect(phone.page.locator(".banner").first).to_be_visible()
    if phone.is_asleep():
        phone.slide()
    look()
    expect(phone.button("Take it back")).to_be_in_viewport()
    assert len(layouts) > 3 and all(layout == layouts[0] for layout in layouts)


def test_going_on_without_someone_asks_first_and_the_question_ends_with_its_step(open_table):
    evening = open_table(bots=5)
    screen, (anna,) = evening.screen, evening.seat("Anna")
    evening.deal()
    screen.press("Go on without them")
    expect(screen.page.get_by_role("dialog", name="Go on without them?")).to_be_visible()
    anna.press("Ready")
    evening.wait_until(lambda moment: moment.phase == "Night 1")
    expect(screen.page.get_by_role("dialog")).to_have_count(0)


def test_a_spyfall_round_is_dealt_again_and_a_game_finished_with_its_scores(open_table):
    evening = open_table("spyfall", bots=3)
    screen, _ = evening.screen, evening.seat("Anna")
    evening.deal()
    evening.play_until(lambda moment: moment.tucked)
    screen.press("More", "Deal this round again", "Deal this round again")
    expect(screen.page.get_by_role("dialog")).to_have_count(0)
    evening.play_until(lambda moment: moment.tucked and "2" in moment.phase, prefer=["Another round"])
    screen.press("More", "Finish with these scores", "Finish with these scores")
    evening.wait_until(lambda moment: moment.stage == "over")
    expect(screen.button("Scores")).to_be_visible()


def test_a_removal_says_its_cost_shows_during_a_pause_and_closes_its_sheet(open_table):
    evening = open_table("resistance", bots=4)
    screen, _ = evening.screen, evening.seat("Anna")
    evening.deal()
    screen.press("Pause")
    screen.edit("Anna")
    screen.press("Remove")
    cost = Client(evening.live.port).view(evening.live.host_key)["seats"][-1]["removal"]
    expect(screen.page.get_by_role("dialog").last).to_contain_text(cost)
    screen.press("Remove")
    expect(screen.page.locator(".seat", has_text="Anna")).to_contain_text("leaving")
    expect(screen.page.get_by_role("dialog")).to_have_count(0)
    assert screen.page.evaluate("document.activeElement !== document.body")


BROKEN_WORDS = """(boxes) => boxes.flatMap((box) => {
    const text = document.createTreeWalker(box, NodeFilter.SHOW_TEXT).nextNode();
    return [...text.data.matchAll(/\\S+/g)].filter(({ 0: word, index }) => {
        const range = new Range();
        range.setStart(text, index);
        range.setEnd(text, index + word.length);
        const [first, second] = range.getClientRects();
        return second || first.width > box.getBoundingClientRect().width + 1;
    }).map(([word]) => word);
})"""


def test_long_words_stay_whole_and_in_their_column(open_table):
    evening = open_table("spyfall", bots=8)
    screen, (phone, _) = evening.screen, evening.seat("Mohammed", "Wolfgang Amadeus")
    places = ["Donaudampfschifffahrt", *(f"Place {letter}" for letter in ascii_lowercase[:23])]
    evening.arrange("upload", filename="ours.txt", text="\n".join(places))
    phone.page.evaluate("document.documentElement.style.fontSize = '24px'")
    evening.deal()
    evening.play_until(lambda moment: moment.tucked)
    for device in (screen, phone):
        expect(device.page.locator(".checklist")).to_contain_text(places[0])
        assert device.page.locator(".seats .name, .checklist li").evaluate_all(BROKEN_WORDS) == []


UNMARKED = """(parts) => parts
    .filter((part) => part.scrollHeight > part.clientHeight + 1 || part.scrollWidth > part.clientWidth + 1)
    .filter((part) => !part.querySelector(":scope > .more")?.checkVisibility({ visibilityProperty: true }))
    .map((part) => part.textContent)"""


@pytest.mark.parametrize("size", [(1366, 768), (1280, 800)])
def test_whatever_does_not_fit_the_board_is_marked(open_table, size):
    evening = open_table("resistance", bots=10)
    page = evening.screen.page
    page.set_viewport_size({"width": size[0], "height": size[1]})
    evening.screen.start()

    def look(moment):
        assert page.locator(".board, .panel").evaluate_all(UNMARKED) == []
        return moment.stage == "over"

    evening.play_until(look)
    expect(page.locator("[data-more] > .more").first).to_be_in_viewport()
    page.locator(".panel").evaluate_all("(panels) => panels.forEach((panel) => panel.scrollTo(0, 1e6))")
    expect(page.locator("[data-more]")).to_have_count(0)
    evening.screen.press("Recap")
    expect(page.locator("dialog [data-more] > .more")).to_be_in_viewport()


def test_the_volume_is_kept(open_table):
    screen = open_table().screen
    screen.press("Sound")
    with screen.page.expect_response("**/api/act"):
        screen.page.get_by_label("Volume").fill("0.5")
    screen.page.reload()
    screen.press("Sound")
    expect(screen.page.get_by_label("Volume")).to_have_value("0.5")
