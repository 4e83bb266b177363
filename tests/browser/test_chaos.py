"""Nothing that befalls a phone, or the laptop, loses a seat, shows a stale card or votes twice."""

import pytest
from playwright.sync_api import expect

from narrator.games import all_games
from tests.browser.chaos import BOTS, MISHAPS, Chaos, go_offline
from tests.browser.evening import NAMES, Evening
from tests.live import live_table

pytestmark = pytest.mark.browser

OFFERED_NOW = ".phone:not([data-stale]) .hold"


@pytest.mark.parametrize("game", all_games())
def test_unlucky_phones_come_back_current_and_nobody_votes_twice(open_table, game):
    evening = open_table(game, bots=BOTS)
    chaos = Chaos(evening, seed=1)
    chaos.play()
    assert {mishap for mishap, _ in chaos.recoveries} == {mishap.__name__ for mishap in MISHAPS}
    answers = chaos.answers()
    assert set(answers.values()) == {1}
    assert answers.total() == sum(phone.answers_given for phone in evening.phones)


def test_after_a_restart_phones_refreshed_in_a_new_order_each_find_their_own_card(browser, tmp_path):
    with live_table(tmp_path, game="werewolf") as live:
        evening = Evening(browser, live)
        phones = evening.seat(*NAMES[:4])
        evening.deal()
        cards = [phone.read_card() for phone in phones]
    assert len({card.title for card in cards}) > 1
    expect(phones[0].page.get_by_text("Finding the table")).to_be_visible()

    with live_table(tmp_path, port=live.port, speed=0, seed=1) as evening.live:
        for phone in phones:
            expect(phone.page.locator(".clock")).to_contain_text("Paused")
        for phone in reversed(phones):
            phone.page.reload()
            expect(phone.me).to_contain_text(phone.name)
        assert [phone.read_card() for phone in phones] == cards
        evening.screen.press("Resume")
        evening.play_until(lambda moment: moment.phase == "Night 1")
        assert evening.close() == []


def test_a_phone_offline_over_the_start_of_a_round_never_offers_the_old_card(open_table):
    evening = open_table("spyfall", bots=3)
    evening.arrange("option", name="rounds", value=3)
    (phone,) = evening.seat("Anna")
    evening.deal()
    assert "1" in phone.read_card().notes[0]
    evening.play_until(lambda moment: moment.tucked)

    evening.phones.remove(phone)
    come_back = go_offline(phone)
    expect(phone.page.locator(OFFERED_NOW)).to_have_count(0)

    def is_dealt_again(moment):
        if moment.phase == "Round 1" and moment.asked:
            evening.arrange("close")
        return moment.phase == "Round 2" and moment.asked

    evening.play_until(is_dealt_again)
    # A thumb that stays on the card throughout sees whatever the page is ever willing to show.
    phone.page.evaluate("""() => {
        window.seen = new Set();
        const look = () => document.querySelectorAll(".card li").forEach((li) => seen.add(li.textContent));
        const anyChange = { subtree: true, childList: true, characterData: true };
        new MutationObserver(look).observe(document.body, anyChange);
    }""")
    phone.page.locator(".hold").dispatch_event("pointerdown")
    expect(phone.card).to_have_count(0)
    come_back()
    expect(phone.card).to_be_visible()
    rounds = [note for note in phone.page.evaluate("[...seen]") if "round" in note]
    assert rounds == ["This is your card for round 2."]


def test_a_phone_that_has_forgotten_everything_is_handed_its_seat_back(open_table):
    evening = open_table(bots=5)
    (phone,) = evening.seat("Anna")
    evening.deal()
    card = phone.read_card()
    phone.page.evaluate("localStorage.clear()")
    phone.page.close()
    phone.page = phone.new_tab()

    phone.ask_to_join("Anna")
    phone.press("I am Anna")
    evening.screen.press("Allow")
    evening.live.clock.speed = 20
    expect(phone.me).to_contain_text("Anna")
    evening.live.clock.speed = 0
    assert phone.read_card() == card
    expect(evening.screen.page.locator(".bench")).to_have_count(0)
