"""Four guests at one table, each reading in their own language."""

import pytest
from playwright.sync_api import expect

from narrator import lines
from narrator.games import find_game
from narrator.lines.templates import gaps
from tests.browser.test_words import READER

pytestmark = pytest.mark.languages

GUESTS = {"Anna": "en-US", "Ben": "de-AT", "Cy": "fr-CA", "Dalia": "es-MX"}
SPILLING = """() => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), found = [];
    for (let text; (text = texts.nextNode()); ) {
        const part = text.parentElement, range = new Range();
        if (!part.checkVisibility() || part.closest(".name, .spoken, [aria-hidden]")) continue;
        range.selectNode(text);
        const own = range.getBoundingClientRect();
        const room = part.closest("button, h1, h2, h3, p, li, label, td, th, body").getBoundingClientRect();
        if (own.width && (own.left < room.left - 1 || own.right > Math.min(room.right, innerWidth) + 1))
            found.push(text.data);
    }
    return found;
}"""


def seat(evening, name, locale):
    phone = evening.scan(locale=locale)
    phone.page.set_viewport_size({"width": 320, "height": 568})
    phone.page.add_init_script(f"{{ {READER.read_text(encoding='utf-8')} }}")
    phone.page.reload()
    phone.page.locator("input[name=name]").fill(name)
    phone.tap(phone.page.locator("form .primary"))
    expect(phone.me).to_be_visible()
    phone.name = name
    evening.phones.append(phone)
    return phone


def only_english(game, code):
    """Whole lines that this language words otherwise."""
    words = find_game(game).words()
    with lines.read_in(lines.LANGUAGES[code]):
        own = {variant for key in words.lines for variant in words.variants(key)}
    return {each for variants in words.lines.values() for each in variants if not gaps(each)} - own


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("werewolf", {"voting": "phone", "night": "quick"}),
        ("mafia", {"voting": "phone"}),
        ("resistance", {"voting": "phone"}),
        ("spyfall", {"rounds": 1, "minutes": 4}),
    ],
)
def test_a_whole_game_with_nothing_english_and_nothing_cut_off(open_table, game, options):
    bots = 3 if game == "resistance" else 1  # seven have a mission that takes two fails
    evening, spilling = open_table(game, bots=bots), set()
    phones = [seat(evening, name, locale) for name, locale in GUESTS.items()]
    for name, value in options.items():
        evening.arrange("option", name=name, value=value)
    evening.arrange("start")

    def is_over(moment):
        spilling.update(text for phone in phones for text in phone.page.evaluate(SPILLING))
        return moment.stage == "over"

    evening.play_until(is_over)
    for phone in phones:
        phone.tap(phone.page.locator(".dock button").first)
        expect(phone.page.locator("dialog[open]")).to_be_visible()
        spilling.update(phone.page.evaluate(SPILLING))
    assert spilling == set()
    for phone, code in zip(phones[1:], ["de", "fr", "es"], strict=True):
        assert set(phone.page.evaluate("reader.words()")) & only_english(game, code) == set()


def test_a_guest_and_the_host_each_change_theirs_and_nobody_loses_a_seat(open_table):
    evening = open_table("mafia")
    phone, screen = seat(evening, "Anna", "it-IT"), evening.screen
    phone.press("Rules")
    phone.page.get_by_label("Language").select_option(label="Français")
    screen.page.get_by_label("Language").select_option(label="Deutsch")
    expect(screen.page.get_by_label("Sprache")).to_be_visible()
    expect(phone.page.locator("html")).to_have_attribute("lang", "fr-FR")
    expect(phone.me).to_contain_text("Anna")
    latecomer = evening.scan(locale="it-IT")
    expect(latecomer.page.locator("html")).to_have_attribute("lang", "de-DE")
