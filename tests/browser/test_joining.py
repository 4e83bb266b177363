"""Getting a seat, and keeping it through whatever a phone does."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import Screen

pytestmark = pytest.mark.browser

FIRST_LOAD_BYTES = 200_000
LOADED = (
    "performance.getEntries().filter((entry) => 'encodedBodySize' in entry && !entry.name.includes('/api/'))"
)


def test_a_guest_scans_the_screen_types_a_name_and_is_in(open_table):
    evening = open_table()
    phone = evening.scan(evening.screen.scan()).join("Anna")
    expect(evening.screen.names).to_have_text(["Anna"])
    assert not phone.page.evaluate("isSecureContext")


def test_without_a_scan_the_page_asks_for_the_code(open_table):
    evening = open_table()
    phone = evening.scan(evening.live.url)
    code = phone.page.get_by_label("Table code")
    code.fill("1234")
    phone.ask_to_join("Anna")
    expect(phone.complaint).to_contain_text("not this table's code")
    code.fill(evening.live.code.lower())
    phone.press("Join")
    expect(phone.me).to_contain_text("Anna")


def test_a_duplicate_name_is_refused_and_another_is_taken(open_table):
    evening = open_table()
    evening.seat("Sam")
    phone = evening.scan()
    phone.ask_to_join(" sam ")
    expect(phone.complaint).to_contain_text("Sam is at the table already")
    phone.join("Samira")
    expect(evening.screen.names).to_have_text(["Sam", "Samira"])


def test_joining_again_after_a_lost_reply_is_one_seat(open_table):
    evening = open_table()
    phone = evening.scan()
    phone.page.evaluate("""() => {
        const deliver = fetch;
        window.fetch = async (...request) => {
            window.fetch = deliver;
            await deliver(...request);
            throw new TypeError("the reply was lost");
        };
    }""")
    phone.ask_to_join("Anna")
    expect(phone.complaint).to_contain_text("did not answer")
    phone.join("Anna")
    expect(phone.names).to_have_text(["Anna"])


def test_reload_back_a_new_scan_and_cleared_storage_all_keep_the_card(open_table):
    evening = open_table(bots=5)
    (phone,) = evening.seat("Anna")
    evening.deal()
    card = phone.read_card()

    phone.page.reload()
    assert phone.read_card() == card

    phone.page.go_back()
    phone.page.go_forward()
    assert phone.read_card() == card

    phone.page.close()
    phone.page = phone.new_tab()
    assert phone.read_card() == card

    phone.page.evaluate("localStorage.clear()")
    phone.page.reload()
    assert phone.read_card() == card


def test_a_copied_address_is_an_invitation_and_nothing_more(open_table):
    evening = open_table()
    ada, ben = evening.seat("Ada", "Ben")
    assert ada.page.url == evening.live.join_url
    evening.scan(ada.page.url).join("Cy")

    with_token = ada.page.url + "#" + ada.page.evaluate("localStorage.token")
    stranger = evening.scan(with_token)
    expect(stranger.button("Join")).to_be_visible()
    ben.page.goto(with_token)
    for phone in (stranger, ben):
        expect(phone.page).to_have_url(evening.live.join_url)
    ben.page.reload()
    expect(ben.me).to_contain_text("Ben")


def test_a_browser_that_refuses_storage_keeps_its_seat_through_a_reload(open_table):
    phone = open_table().scan()
    phone.context.add_init_script(
        "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('no'); } })"
    )
    phone.page.reload()
    phone.join("Anna").page.reload()
    expect(phone.me).to_contain_text("Anna")
    assert "#" not in phone.page.url


def test_a_stale_code_is_asked_for_again_and_no_other_refusal_asks_for_it(open_table):
    evening = open_table()
    evening.seat("Code")
    twin = evening.scan()
    twin.ask_to_join("Code")
    expect(twin.complaint).to_contain_text("at the table already")
    expect(twin.page.get_by_label("Table code")).to_have_count(0)
    late = evening.scan(evening.live.url + "/join/AAAA")
    late.ask_to_join("Ben")
    expect(late.page.get_by_label("Table code")).to_be_visible()


def test_the_first_tab_still_plays_after_a_second_is_closed(open_table):
    evening = open_table(bots=4)
    anna, _ = evening.seat("Anna", "Ben")
    evening.deal()
    second = anna.new_tab()
    expect(second.locator(".me")).to_contain_text("Anna")
    second.close()
    anna.press("Ready")
    expect(anna.question).to_have_count(0)
    expect(evening.screen.names).to_have_count(6)


def test_a_phone_that_slept_through_a_night_wakes_to_the_day(open_table):
    evening = open_table(bots=7)
    (phone,) = evening.seat("Anna")
    evening.deal()
    evening.play_until(lambda moment: moment.phase == "Night 1")
    phone.sleep()
    evening.phones.remove(phone)
    evening.play_until(lambda moment: moment.phase == "Day 1")
    expect(phone.phase).to_be_hidden()
    phone.wake()
    expect(phone.phase).to_have_text("Day 1")
    expect(phone.phase).to_be_visible()


def test_a_phone_out_of_touch_says_so_and_offers_no_old_card(open_table):
    evening = open_table(bots=5)
    (phone,) = evening.seat("Anna")
    evening.deal()
    phone.page.route("**/api/events", lambda route: route.abort())
    phone.sleep()
    phone.wake()
    expect(phone.page.get_by_text("Finding the table")).to_be_visible()
    expect(phone.page.locator(".hold")).to_be_hidden()
    expect(phone.question).to_be_hidden()
    phone.page.unroute("**/api/events")
    expect(phone.question).to_be_visible()


def test_a_removed_guest_is_back_at_the_form_with_their_name(open_table):
    evening = open_table()
    (phone,) = evening.seat("Anna")
    evening.screen.edit("Anna")
    evening.screen.press("Remove", "Remove")
    expect(phone.complaint).to_contain_text("no longer has a seat")
    expect(phone.page.get_by_label("Your name")).to_have_value("Anna")


def test_the_host_hands_a_seat_to_a_new_phone(open_table):
    evening = open_table(bots=5)
    (old,) = evening.seat("Anna")
    evening.deal()
    card = old.read_card()
    new = evening.scan().join("Spare")

    evening.screen.edit("Anna")
    evening.screen.press("Move to a new phone")
    old.press("Keep my seat")
    expect(new.page.locator(".banner")).to_have_count(0)

    evening.screen.edit("Anna")
    evening.screen.press("Move to a new phone")
    evening.live.clock.speed = 20
    new.press("I am Anna", "I am Anna")
    assert new.read_card() == card
    expect(old.button("Join")).to_be_visible()


def ask_for_the_seat(evening, name):
    phone = evening.scan()
    phone.ask_to_join(name)
    phone.press(f"I am {name}")
    return phone


@pytest.mark.parametrize("stage", ["lobby", "playing"])
def test_a_new_phone_asks_for_a_seat_by_name_and_the_host_allows_it(open_table, stage):
    evening = open_table(bots=5)
    (old,) = evening.seat("Anna")
    evening.arrange("lock", locked=True)
    if stage == "playing":
        evening.deal()
    new = ask_for_the_seat(evening, "Anna")
    expect(evening.screen.page.locator(".banner")).to_contain_text("A new phone asks for Anna")
    expect(new.me).to_have_count(0)
    evening.screen.press("Allow")
    expect(old.button("Keep my seat")).to_be_visible()
    evening.live.clock.speed = 20
    expect(new.me).to_contain_text("Anna")
    expect(old.button("Join")).to_be_visible()


def test_a_phone_that_the_host_refuses_is_told_and_stops_asking(open_table):
    evening = open_table()
    (anna,) = evening.seat("Anna")
    new = ask_for_the_seat(evening, "Anna")
    evening.screen.press("Refuse")
    expect(new.complaint).to_be_visible()
    expect(evening.screen.page.locator(".banner")).to_have_count(0)
    expect(anna.me).to_contain_text("Anna")


def test_a_sleeping_host_cannot_allow_a_claim_with_a_blind_tap(open_table):
    evening = open_table(bots=5)
    (anna,) = evening.seat("Anna")
    evening.screen.make_host("Anna")
    evening.deal()
    evening.play_until(lambda moment: moment.eyes_closed)
    ask_for_the_seat(evening, "Anna")
    expect(evening.screen.button("Allow")).to_be_visible()
    anna.page.reload()
    expect(anna.pad).to_be_visible()
    expect(anna.button("Allow")).to_have_count(0)


def test_the_host_may_move_a_seat_before_the_new_phone_asks(open_table):
    evening = open_table()
    evening.seat("Anna")
    evening.screen.edit("Anna")
    evening.screen.press("Move to a new phone")
    evening.live.clock.speed = 20
    expect(evening.screen.page.locator(".banner")).to_contain_text("can now scan")
    expect(ask_for_the_seat(evening, "Anna").me).to_contain_text("Anna")


def test_a_covered_shared_phone_is_told_whose_seat_is_moving_and_may_keep_it(open_table):
    evening = open_table(bots=4)
    (phone,) = evening.seat("Ada")
    phone.share_with("Zed")
    expect(evening.screen.names).to_have_count(6)
    evening.screen.start()
    evening.screen.edit("Zed")
    evening.screen.press("Move to a new phone")
    expect(phone.page.locator(".cover")).to_be_visible()
    expect(phone.page.locator(".banner")).to_contain_text("Zed")
    phone.press("Keep my seat")
    expect(evening.screen.page.locator(".banner")).to_have_count(0)


def test_the_host_key_leaves_the_address_and_nothing_else_opens_the_screen(open_table, browser):
    evening = open_table()
    screen = evening.screen
    screen.page.reload()
    expect(screen.page.get_by_text("Scan to join")).to_be_visible()
    assert evening.live.host_key not in screen.page.url

    for address in ("/table", "/table#guessed"):
        evening.devices.append(stranger := Screen(browser, evening.live.url + address))
        expect(stranger.page.get_by_text("look in the terminal")).to_be_visible()


def test_a_phone_loads_little_and_nothing_more_once_it_has_a_role(open_table):
    evening = open_table(bots=7)
    (phone,) = evening.seat("Anna")
    files = f"Object.fromEntries({LOADED}.map((entry) => [entry.name, entry.transferSize]))"
    evening.deal()
    before = phone.page.evaluate(files)
    phone.read_card()
    evening.play_until(lambda moment: moment.phase == "Day 1")
    assert phone.page.evaluate(files).keys() == before.keys()
    assert 0 < sum(before.values()) < FIRST_LOAD_BYTES
