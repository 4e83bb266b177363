"""The day's digest, the dead's view and the deck editor, at the largest table."""

import io

from PIL import Image, ImageStat
from playwright.sync_api import expect

from narrator.games.werewolf.game import Werewolf
from narrator.games.werewolf.player import EATEN

DARK = 20
"""Mean brightness, out of 255."""
FIRST = ["Maximiliana", "Bartholomew", "Wilhelmina", "Christopher", "Konstantinos", "Gwendolyn"]
LAST = ["Worthy", "Papadop", "Mwangi", "Huxtabl", "Okonkwo"]


def test_the_deck_editor_has_the_usual_cards_first_and_finds_the_others(open_table):
    screen = open_table(bots=8).screen
    screen.press("Roles and options")
    roles, search = screen.page.locator(".shelf summary"), screen.page.get_by_label("Search the roles")
    expect(roles.first).to_have_text("Werewolf")
    whole_box = roles.count()
    assert whole_box == len(Werewolf.cards)

    search.fill(" WÖLF father")
    expect(roles.first).to_have_text("Wolf-Father")
    screen.press("One more Wolf-Father")
    expect(screen.page.locator(".deck h3")).to_have_text("9 of 8 cards")
    search.fill("potion")
    expect(roles.first).to_have_text("Witch")
    search.fill("<b>zebra")
    expect(screen.page.get_by_text("No role has that")).to_be_visible()
    screen.press("Close", "Roles and options")
    expect(roles).to_have_count(whole_box)


def test_thirty_long_names_fit_every_screen(open_table):
    evening = open_table(bots=30)
    screen, names = evening.screen, [f"{first} {last}" for first in FIRST for last in LAST]
    guests = evening.live.runner.call(lambda table: [guest.id for guest in table.players])
    for guest, name in zip(guests, names, strict=True):
        evening.arrange("rename", guest=guest, name=name)
    evening.arrange("option", name="preset", value="intrigue")
    expect(screen.names).to_have_text(names)
    assert screen.overflowing() == []
    screen.start()
    for phase in ("Night 1", "Day 1", "Day 4"):
        evening.live.runner.call(lambda table, phase=phase: run_on(table, phase))
        expect(screen.phase).to_have_text(phase)
        expect(screen.page.locator(".gallery").first).to_be_visible(visible=phase != "Night 1")
        assert screen.overflowing() == []


def run_on(table, phase):
    key = phase.lower().replace(" ", "") + ("/talk" if "Day" in phase else "/werewolf")
    while not (table.conductor.asking and table.conductor.asking.ask.key == key):
        assert table.is_playing
        table.tick(2)


def test_the_dead_see_the_roles_only_while_they_hold_and_in_the_dark(open_table):
    evening = open_table(bots=7)
    (phone,) = evening.seat("Anna")
    evening.arrange("option", name="dead", value="see_all")
    evening.deal()
    evening.live.runner.call(lambda table: table.conductor.saved.game.village.kill(last_player(table), EATEN))
    evening.play_until(lambda moment: moment.phase == "Night 2" and moment.secret)
    cast = phone.page.locator(".cast li")
    expect(cast).to_have_count(0)
    phone.button("Hold for every role").hover()
    phone.page.mouse.down()
    expect(cast).to_have_count(8)
    glow = ImageStat.Stat(Image.open(io.BytesIO(phone.page.screenshot())).convert("L")).mean[0]
    assert glow < DARK
    phone.page.mouse.up()
    expect(cast).to_have_count(0)


def last_player(table):
    return table.conductor.saved.game.village.players[-1]


def test_at_a_large_table_start_is_in_sight_and_so_is_the_question_on_waking(open_table):
    evening = open_table(bots=29)
    (phone,) = evening.seat("Anna")
    evening.arrange("host", guest=evening.guest("Anna"))
    for label in ("Roles and options", "Start Werewolf"):
        expect(phone.button(label)).to_be_in_viewport(ratio=1)
    evening.deal()
    evening.play_until(lambda moment: moment.eyes_closed and moment.secret)
    expect(phone.page.locator(".slide")).to_be_visible()
    phone.page.locator("main").evaluate("main => main.scrollTo(0, 400)")
    prompt = phone.page.locator(".asking h2")
    expect(prompt).not_to_be_in_viewport()
    phone.slide()
    expect(prompt).to_be_in_viewport(ratio=1)
