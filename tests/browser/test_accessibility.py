"""Everyone can play: axe-core on the real screens, captions on the phone, and a short way in."""

import re
from importlib.resources import files

import pytest
from playwright.sync_api import expect

from narrator.games import all_games
from tests.browser.evening import NAMES

pytestmark = pytest.mark.browser

AXE = (files("axe_playwright_python") / "axe.min.js").read_text(encoding="utf-8")
SERIOUS_FAULTS = """async () => (await axe.run({ resultTypes: ["violations"], preload: false })).violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`))"""


def serious_faults(*devices):
    faults = []
    for device in devices:
        if not device.page.evaluate("'axe' in window"):
            device.page.emulate_media(reduced_motion="reduce")  # or contrast is measured in mid-fade
            device.page.evaluate(AXE)
        faults += device.page.evaluate(SERIOUS_FAULTS)
    return faults


def faults_in_sheets(device, *openers):
    faults = []
    for opener in openers:
        device.press(opener)
        expect(device.page.get_by_role("dialog").last).to_be_visible()
        faults += serious_faults(device)
        device.press("Close")
    return faults


def test_axe_finds_a_planted_fault(open_table):
    phone = open_table().scan()
    phone.page.evaluate("document.body.append(document.createElement('button'))")
    assert any(fault.startswith("button-name") for fault in serious_faults(phone))


def test_axe_finds_nothing_serious_on_the_way_in_or_in_the_hosts_sheets(open_table):
    evening = open_table(bots=4)
    screen, phone = evening.screen, evening.scan()
    faults = serious_faults(phone)
    phone.join("Anna")
    screen.make_host("Anna")
    faults += faults_in_sheets(screen, "Players", "Saved set-ups", "Sound", "Wi-Fi help")
    faults += faults_in_sheets(phone, "Host", "Roles and options", "Change my name")
    screen.press("Roles and options", "Make a role")
    faults += serious_faults(screen)
    screen.press("Close", "Close")
    screen.edit("Anna")
    faults += serious_faults(screen)
    screen.press("Close")

    phone.press("Share this phone")
    phone.page.get_by_label("Their name").fill("Ben")
    faults += serious_faults(phone)
    phone.press("Give them a seat")
    expect(screen.names).to_have_count(6)
    evening.deal()
    expect(phone.page.locator(".cover")).to_be_visible()
    faults += serious_faults(phone) + faults_in_sheets(phone, "Host") + faults_in_sheets(screen, "More")
    assert faults == []


@pytest.mark.parametrize("game", all_games())
def test_axe_finds_nothing_serious_in_a_whole_game(open_table, game):
    evening = open_table(game, bots=5)
    screen, (phone,) = evening.screen, evening.seat("Anna")
    if game == "werewolf":
        screen.set_option("Voting", "Aloud, by a show of hands")
    faults = serious_faults(screen, phone)
    faults += faults_in_sheets(screen, "Roles and options") + faults_in_sheets(phone, "Rules")
    evening.deal()
    with phone.holding_card():
        faults += serious_faults(phone)
    kinds = set()

    def look(moment):
        question = re.sub(r"\d", "", moment.asked.get("Anna", ""))
        if (kind := (moment.stage, moment.secret, moment.tally, moment.tucked, question)) not in kinds:
            kinds.add(kind)
            faults.extend(serious_faults(screen, phone))
        return moment.stage == "over"

    evening.play_until(look)
    faults += faults_in_sheets(screen, "Recap", "Scores", "Another game")
    assert len(kinds) >= 4
    assert sorted(set(faults)) == []


def test_one_click_from_the_host_and_a_name_and_ready_from_each_guest_bring_the_night(open_table):
    evening = open_table(game=None)
    screen = evening.screen
    phones = [evening.scan(screen.scan()).join(name) for name in NAMES[:4]]
    screen.press("Start Werewolf")
    evening.wait_until(lambda moment: moment.asked)
    for phone in phones:
        phone.press("Ready")
        expect(phone.button("Ready")).to_have_count(0)
    evening.wait_until(lambda moment: moment.phase == "Night 1")
    expect(screen.phase).to_have_text("Night 1")


def test_the_phone_shows_every_caption_from_the_deal_through_a_quick_night_and_a_day(open_table):
    evening = open_table(bots=5)
    evening.arrange("option", name="night", value="quick")
    (phone,) = evening.seat("Anna")
    evening.deal()
    captions = set()

    def follow(moment):
        caption = evening.live.runner.call(lambda table: table.narration.caption)
        if caption and moment.stage == "playing":
            expect(phone.caption).to_have_text(caption)
            expect(phone.caption).to_be_in_viewport(ratio=0.9)
            captions.add((moment.phase, caption))
        return moment.phase in ("Night 2", "The end")

    evening.play_until(follow)
    assert {"Night 1", "Day 1"} <= {phase for phase, _ in captions}
