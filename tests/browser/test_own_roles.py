"""The lobby's form for a role of the host's own."""

from playwright.sync_api import expect

from tests.browser.evening import Evening
from tests.browser.test_hosting import save
from tests.live import live_table
from tests.process import ROOT

NAME = "<b>Night {Owl}</b>"
CARD = "Once a game you may look at another player's card. <img src=x> {0}"


def fill_in(screen, name, card, **choices):
    sheet = screen.page.get_by_role("dialog").last
    sheet.get_by_label("Name", exact=True).fill(name)
    sheet.get_by_label("What its card says").fill(card)
    for label, choice in choices.items():
        sheet.get_by_role("combobox", name=label.replace("_", " ")).select_option(label=choice)
    return sheet


def test_a_role_is_made_saved_opened_elsewhere_and_played_to_a_winner(open_table, browser, tmp_path):
    screen = open_table(bots=5).screen
    screen.press("Roles and options", "Make a role")
    sheet = fill_in(screen, NAME, CARD, Night_power="Learn", It_learns="Their role", Uses="Once")
    expect(sheet.locator(".read-back")).to_contain_text(
        "At night it may look into another player.It learns their role.It can do so once a game."
    )
    screen.press("Save")
    expect(screen.button(f"Change {NAME}")).to_be_visible()
    screen.press("Close", "Saved set-ups")
    save(screen, "Owls")
    with screen.page.expect_download() as download:
        screen.press("Download Owls")
    download.value.save_as(file := tmp_path / "owls.json")

    (folder := tmp_path / "elsewhere").mkdir()
    with live_table(folder, game="mafia", bots=4) as live:
        evening = Evening(browser, live)
        (anna,) = evening.seat("Anna")
        evening.screen.press("Saved set-ups")
        evening.screen.page.get_by_label("Open a set-up file").set_input_files(file)
        evening.screen.press("Use Owls")
        expect(evening.screen.page.locator(".chips")).to_contain_text(NAME)
        evening.deal()
        evening.play_to_the_end()
        story = live.runner.call(lambda table: [take.caption for take in table.conductor.story])
        assert any(line.startswith(NAME) and "pen your eyes" in line for line in story)
        assert live.runner.call(lambda table: table.conductor.outcome.winners)
        for page in (anna.page, evening.screen.page):
            expect(page.locator("#page")).to_contain_text(NAME)
            expect(page.locator("img[src=x]")).to_have_count(0)
        assert evening.close() == []


def test_the_form_says_why_not_and_loses_nothing(open_table):
    screen = open_table(bots=5).screen
    screen.press("Roles and options", "Make a role")
    sheet = fill_in(screen, "Seer", CARD, Side="The wolves", When_the_wolves_attack_it="It joins them")
    expect(sheet.get_by_role("alert")).to_contain_text("The pack never attacks a wolf")
    expect(screen.button("Save")).to_be_disabled()
    screen.page.keyboard.press("Escape")
    screen.press("Make a role")
    expect(sheet.get_by_label("What its card says")).to_have_value(CARD)
    fill_in(screen, "Seer", CARD, Side="The village")
    screen.press("Save")
    expect(screen.complaint).to_contain_text('The game has a role called "Seer" already.')
    fill_in(screen, "Owl", CARD)
    screen.press("Save", "Change Owl")
    fill_in(screen, "Barn Owl", CARD)
    screen.press("Save")
    screen.page.locator("[type=file]").set_input_files(ROOT / "examples" / "roles.toml")
    made = screen.page.locator(".made bdi")
    expect(made).to_have_text(["Barn Owl", "Dowser", "Locksmith", "Poacher", "Librarian"])
    screen.press("Remove Dowser", "Remove")
    expect(made).to_have_text(["Barn Owl", "Locksmith", "Poacher", "Librarian"])
