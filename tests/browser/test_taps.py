"""A tap means what its owner saw, and the page shows what is so."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.evening import NAMES, own_view

pytestmark = pytest.mark.browser

FOR_EVER_MS = 600_000
PLACES = "steppers => steppers.map((each) => each.getBoundingClientRect()).map(({ x, y }) => [x | 0, y | 0])"
BROKEN_WORDS = """(names) => names.flatMap((name) => {
    const text = document.createTreeWalker(name, NodeFilter.SHOW_TEXT).nextNode();
    const room = name.closest("button, li").getBoundingClientRect();
    return [...text.data.matchAll(/\\S+/g)].filter(({ 0: word, index }) => {
        const range = new Range();
        range.setStart(text, index);
        range.setEnd(text, index + word.length);
        return range.getClientRects().length > 1 || range.getBoundingClientRect().right > room.right;
    }).map(([word]) => word);
})"""


def middle(control):
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@contextmanager
def slow_link(device):
    """Commands are held up until the block ends. Yields those that were sent, by name."""
    held, sent = [], []
    device.page.on("request", lambda request: request.post_data and sent.append(request.post_data_json["do"]))
    device.page.route("**/api/act", lambda route: held.append(route))
    yield sent
    device.page.unroute_all(behavior="ignoreErrors")


def at_the_count(open_table, *names):
    """A show of hands, in which the first of `names` has the host's phone."""
    evening = open_table(bots=8 - len(names))
    evening.arrange("option", name="voting", value="voice")
    evening.arrange("option", name="night", value="quick")
    phone, *_ = evening.seat(*names)
    evening.screen.make_host(phone.name)
    evening.deal()
    evening.play_until(lambda moment: moment.tally)
    return evening, phone


def test_a_tap_as_the_discussion_ends_does_not_abstain(open_table):
    evening = open_table(bots=7)
    (phone,) = evening.seat("Anna")
    evening.deal()
    evening.play_until(lambda moment: moment.phase == "Day 1" and moment.asked and not moment.secret)
    spot = middle(phone.question.locator(".confirm"))
    phone.be_human(FOR_EVER_MS)
    evening.arrange("vote")
    evening.live.clock.speed = 5
    expect(phone.button("Pass")).to_be_visible()
    evening.live.clock.speed = 0
    with slow_link(phone) as sent:
        phone.page.touchscreen.tap(*spot)
        phone.page.mouse.click(*middle(phone.question.locator(".choice").first))
        expect(phone.question.locator("[aria-pressed=true]")).to_have_count(0)
    assert sent == []


def test_a_double_click_is_one_effect_and_spares_what_it_opened(open_table):
    evening = open_table(bots=4)
    screen = evening.screen
    expect(screen.names).to_have_count(4)
    screen.button("Add a bot").dblclick()
    screen.button("Players").dblclick()
    expect(screen.page.get_by_role("dialog")).to_have_count(1)
    screen.press("Lock the table")
    expect(screen.button("Unlock the table")).to_be_visible()
    expect(screen.names).to_have_count(5)
    expect(screen.complaint).to_have_count(0)


def test_on_a_slow_link_a_button_works_once_and_a_stepper_counts_every_tap(open_table):
    evening, phone = at_the_count(open_table, "Anna")
    plus, done = middle(phone.tally.locator(".step").nth(1)), middle(phone.button("That\u2019s all"))
    with slow_link(phone) as sent:
        for spot in (plus, plus, plus, done, done):
            phone.page.mouse.click(*spot)
    expect(phone.tally).to_have_attribute("data-stage", "confirming")
    expect(evening.screen.tally.locator(".count").first).to_have_text("3")
    assert sent == ["add_vote"] * 3 + ["counted"]


def test_plus_and_minus_keep_their_places_through_a_count(open_table):
    evening, phone = at_the_count(open_table, "Maximiliana Wolfgang")
    devices = (evening.screen, phone)
    before = [device.tally.locator(".step").evaluate_all(PLACES) for device in devices]
    votes = int(phone.tally.locator(".placed").inner_text().split()[2])
    for _ in range(votes):
        phone.tally.locator(".step").nth(1).click()
    for device in devices:
        expect(device.tally).to_have_attribute("data-stage", "confirming")
    assert [device.tally.locator(".step").evaluate_all(PLACES) for device in devices] == before


def test_a_tick_after_confirming_is_plainly_unconfirmed_even_after_a_reload(open_table):
    evening = open_table("mafia", bots=5)
    (phone,) = evening.seat("Anna")
    evening.deal()
    evening.play_until(lambda moment: moment.secret and moment.asked)
    assert phone.answer()
    with phone.page.expect_response("**/api/act"):
        phone.question.locator(".choice:enabled").last.click()
    phone.page.reload()
    expect(phone.question.locator(".choice:enabled").last).to_have_attribute("aria-pressed", "true")
    expect(phone.button("Confirm")).to_be_enabled()


def test_a_tick_on_a_ballot_reaches_the_table_or_else_goes(open_table):
    evening = open_table(bots=7)
    (phone,) = evening.seat("Anna")
    evening.deal()
    evening.play_until(lambda moment: moment.phase == "Day 1" and moment.asked and phone.shows(".pick"))
    first, second = phone.question.locator(".choice").all()[:2]
    with phone.page.expect_response("**/api/act"):
        first.click()
    assert any(evening.live.runner.call(lambda table: own_view(table, "Anna"))["question"]["draft"].values())
    phone.page.route("**/api/act", lambda route: route.abort())
    second.click()
    expect(phone.complaint).to_contain_text("did not answer")
    expect(first).to_have_attribute("aria-pressed", "true")


def test_a_shared_phone_is_covered_after_a_reload_and_ignores_a_second_tap(open_table):
    evening = open_table(bots=4)
    phone = evening.scan().join("Anna")
    phone.share_with("Ben")
    expect(evening.screen.names).to_have_count(6)
    evening.deal()
    ben = middle(phone.page.get_by_role("button", name="I am Ben"))
    phone.page.get_by_role("button", name="I am Anna").click()
    expect(phone.question).to_be_visible()
    phone.page.reload()
    expect(phone.page.locator(".cover")).to_be_visible()
    expect(phone.button("Hold to see your card")).to_have_count(0)

    phone.page.get_by_role("button", name="I am Anna").click()
    expect(phone.button("Ready")).to_be_enabled()
    phone.be_human(FOR_EVER_MS).press("Ready")
    expect(phone.page.locator(".cover")).to_be_visible()
    with slow_link(phone) as sent:
        phone.page.mouse.click(*ben)
        expect(phone.page.locator(".cover")).to_be_visible()
    assert sent == []


def test_a_shared_phone_stays_covered_when_whoever_holds_it_is_removed(open_table):
    evening = open_table(bots=5)
    phone = evening.scan().join("Anna")
    ben = phone.page.get_by_role("button", name="I am Ben")
    phone.share_with("Ben")
    expect(evening.screen.names).to_have_count(7)
    evening.deal()
    ben.click()
    expect(phone.question).to_be_visible()
    evening.arrange("remove", guest=evening.guest("Ben"))
    expect(phone.me).to_contain_text("Anna")
    expect(phone.page.locator(".cover button")).to_have_text(["I am Anna"])
    expect(phone.button("Hold to see your card")).to_have_count(0)
    phone.press("I am Anna")
    assert phone.read_card().title


def test_the_lobby_says_whom_each_button_is_for_and_points_a_borrower_to_sharing(open_table):
    evening = open_table(bots=9)
    (phone,) = evening.seat("Anna")
    expect(phone.button("Share this phone")).to_be_in_viewport(ratio=1)
    phone.press("Change my name")
    phone.share_with("Ben")
    expect(phone.page.get_by_role("dialog")).to_have_count(0)
    phone.press("Ben sits out")
    expect(evening.screen.page.locator(".bench")).to_contain_text("Ben")
    phone.press("Ben leaves", "Ben leaves")
    expect(phone.button("Leave the table")).to_be_visible()
    expect(phone.me).not_to_contain_text("Ben")


def test_a_refused_choice_goes_back_and_its_reason_stays_until_dismissed(open_table):
    screen = open_table(bots=5).screen
    screen.page.clock.install()
    screen.press("Roles and options")
    voting = screen.page.get_by_label("Voting")
    before = voting.input_value()
    screen.page.route("**/api/act", lambda route: route.abort())
    voting.focus()
    voting.select_option(label="Aloud, by a show of hands")
    expect(screen.complaint).to_be_visible()
    expect(voting).to_have_value(before)
    screen.page.clock.fast_forward(60_000)
    screen.press("Dismiss")
    expect(screen.complaint).to_have_count(0)


def test_focus_goes_back_to_a_sheets_opener_or_else_to_the_middle(open_table):
    evening = open_table(bots=4)
    (phone,) = evening.seat("Anna")
    phone.press("Rules", "Close")
    expect(phone.button("Rules")).to_be_focused()
    evening.deal()
    phone.button("Ready").press("Enter")
    expect(phone.page.locator("main")).to_be_focused()


def test_names_stay_whole_on_a_phone_with_large_text(open_table):
    evening, phone = at_the_count(open_table, "Anna", "Mohammed", "Konstantinopoulos")
    phone.page.evaluate(
        "document.documentElement.style.fontSize = '24px'; dispatchEvent(new Event('resize'))"
    )
    assert phone.page.locator(".name bdi").evaluate_all(BROKEN_WORDS) == []
    evening.arrange("ballots")
    expect(phone.question).to_be_visible()
    assert phone.page.locator(".name bdi").evaluate_all(BROKEN_WORDS) == []


def test_a_ticked_names_hint_is_shown_and_moves_no_tile(open_table):
    evening = open_table("mafia", bots=5)
    (phone,) = evening.seat("Anna")
    evening.deal()
    evening.play_until(lambda moment: moment.secret and moment.asked)
    (pick,) = evening.live.runner.call(lambda table: own_view(table, "Anna"))["question"]["picks"]
    own = next(choice for choice in pick["choices"] if choice["label"] == "Anna")
    places = phone.question.locator(".choice").evaluate_all(PLACES)
    phone.question.locator(".choice").nth(own["number"] - 1).click()
    expect(phone.question.locator(".prompt")).to_have_text(own["hint"])
    assert phone.question.locator(".choice").evaluate_all(PLACES) == places


def test_the_tally_shows_the_ravens_votes(open_table):
    evening = open_table()
    evening.arrange("option", name="voting", value="voice")
    evening.arrange("option", name="night", value="quick")
    evening.seat(*NAMES[:4])
    evening.arrange("deck", deck={"werewolf": 1, "raven": 1, "villager": 2})
    evening.deal()
    evening.play_until(lambda moment: moment.tally, prefer=["Ben"])
    expect(evening.screen.tally.locator("li", has_text="and 2 more")).to_contain_text("Ben")
