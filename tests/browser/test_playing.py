"""Games played on the pages, from the deal to the winner."""

import io
import os
from string import ascii_uppercase

import pytest
from PIL import Image, ImageStat
from playwright.sync_api import expect

from narrator.games import all_games
from tests.browser.evening import NAMES, shared_view

pytestmark = pytest.mark.browser

LAYOUT = """() => JSON.stringify(
    [...document.querySelectorAll(".prompt, .choice, .confirm")].map((part) => part.getBoundingClientRect())
)"""


def glow(phone):
    """The screen's mean brightness, from 0 to 255."""
    return ImageStat.Stat(Image.open(io.BytesIO(phone.page.screenshot())).convert("L")).mean[0]


def at_the_first_ballot(evening):
    (phone,) = evening.phones
    evening.play_until(
        lambda moment: moment.phase == "Day 1" and moment.asked and phone.question.locator(".choice").count()
    )


@pytest.mark.parametrize("game", all_games())
def test_one_phone_and_bots_play_to_the_end_and_again(open_table, game):
    evening = open_table(game, bots=5)
    screen, (phone,) = evening.screen, evening.seat("Anna")
    screen.make_host("Anna")
    evening.deal()

    def is_over(moment):
        assert screen.overflowing() == []
        return moment.stage == "over"

    evening.play_until(is_over)
    expect(phone.page.locator(".outcome")).to_have_text(screen.phase.inner_text())
    expect(phone.page.locator(".scores")).to_contain_text("Anna")
    phone.press("Play again")
    evening.play_until(lambda moment: moment.asked)
    assert phone.read_card().title


def test_friends_play_a_whole_game_with_the_count_tapped_in(open_table):
    evening = open_table()
    screen, phones = evening.screen, evening.seat(*NAMES[:5])
    screen.set_option("Voting", "Aloud, by a show of hands")
    evening.deal()
    roles = {phone.name: phone.read_card().title for phone in phones}
    (wolf,) = [name for name in roles if roles[name] == "Werewolf"]

    evening.play_until(lambda moment: moment.tally, prefer=[name for name in roles if name != wolf])
    named = screen.tally.locator("h2 bdi").inner_text()
    counter = next(phone for phone in phones if phone.name == named)
    onlooker = next(phone for phone in phones if phone is not counter)
    counter.enter_tally({wolf: 3})
    expect(onlooker.tally.locator("[data-counted] .name")).to_have_text(wolf)
    expect(onlooker.tally.get_by_role("button")).to_have_count(0)

    evening.play_to_the_end()
    expect(screen.page.locator("[data-won] .name")).to_have_text([name for name in roles if name != wolf])
    for name, role in roles.items():
        expect(screen.page.locator(".seat", has=screen.page.get_by_text(name, exact=True))).to_contain_text(
            role
        )


def test_sixteen_play_werewolf_with_a_dozen_roles(open_table):
    real = int(os.environ.get("REAL_PHONES", 2))
    evening = open_table(bots=16 - real)
    evening.arrange("option", name="preset", value="intrigue")
    screen, phones = evening.screen, evening.seat(*[f"Guest {letter}" for letter in ascii_uppercase[:real]])
    expect(screen.names).to_have_count(16)
    assert screen.page.locator(".chip").count() >= 12
    evening.deal()
    evening.play_to_the_end()
    for phone in phones:
        expect(phone.page.locator(".outcome")).to_have_text(screen.phase.inner_text())
    assert screen.overflowing() == []
    screen.press("Recap")
    expect(screen.page.locator("dialog .timeline")).to_contain_text("Night 1")

    vote = screen.page.locator("dialog details.vote").first
    assert 1 <= vote.locator(".bar").count() <= 4
    expect(vote.locator("dd").first).to_be_hidden()
    vote.locator("summary").click()
    expect(vote.locator("dd").first).to_contain_text("from ", use_inner_text=True)


@pytest.mark.parametrize(("game", "villain"), [("werewolf", "Werewolf"), ("mafia", "Mafioso")])
def test_with_eyes_open_a_villains_phone_looks_like_any_other(open_table, game, villain):
    evening = open_table(game)
    if game == "werewolf":
        evening.arrange("option", name="night", value="quick")
    phones = evening.seat(*NAMES[:5])
    evening.arrange("add_bot")
    evening.arrange("add_bot")
    evening.deal()
    assert villain in {phone.read_card().title for phone in phones}
    evening.play_until(lambda moment: moment.secret and len(moment.asked) == len(phones))
    for phone in phones:
        assert phone.answer()
    evening.beat()
    for phone in phones:
        expect(phone.button("✓ Confirmed")).to_be_visible()
    assert len({phone.page.evaluate(LAYOUT) for phone in phones}) == 1
    glows = [glow(phone) for phone in phones]
    assert max(glows) - min(glows) < 2


def test_no_role_has_a_layout_of_its_own_in_a_quick_night(open_table):
    evening = open_table()
    evening.arrange("option", name="night", value="quick")
    evening.arrange("option", name="first_night_victim", value=True)
    phones = evening.seat(*NAMES[:6])
    deck = dict.fromkeys(["werewolf", "witch", "cupid", "little_girl", "seer", "villager"], 1)
    evening.arrange("deck", deck=deck)
    evening.deal()
    witch = next(phone for phone in phones if phone.read_card().title == "Witch")
    prompts = set()

    def compare(moment):
        if moment.secret and len(moment.asked) == len(phones):
            assert len({phone.page.evaluate(LAYOUT) for phone in phones}) == 1
            prompts.update(phone.question.locator(".prompt").inner_text() for phone in phones)
        return witch.question.get_by_text("Heal", exact=True).count()

    evening.play_until(compare)
    assert all(word in " ".join(prompts) for word in ("love", "potion", "suspect"))

    witch.question.get_by_text("Heal", exact=True).click()
    witch.question.get_by_text("Poison", exact=True).first.click()
    with witch.page.expect_request("**/api/act") as sent:
        witch.press("Confirm")
    picks = sent.value.post_data_json["picks"]
    assert (len(picks["heal"]), len(picks["poison"])) == (1, 1)


def test_a_game_without_a_deck_gives_its_line_up_in_words(open_table):
    evening = open_table("mafia", bots=5)
    (phone,) = evening.seat("Anna")
    words = evening.live.runner.call(shared_view)["line_up"]
    expect(evening.screen.page.locator(".line-up")).to_have_text(words)
    evening.deal()
    phone.press("Rules")
    expect(phone.page.get_by_role("dialog")).to_contain_text(words)


def test_the_card_lies_above_the_board_while_it_is_to_be_read(open_table):
    evening = open_table("resistance", bots=4)
    (phone,) = evening.seat("Anna")
    evening.screen.start()
    expect(phone.page.locator(".card-back")).to_be_in_viewport(ratio=0.9)


def test_a_morning_note_stands_alone(open_table):
    evening = open_table("mafia", bots=5)
    (phone,) = evening.seat("Anna")
    evening.deal()
    evening.play_until(lambda moment: moment.phase == "Day 1" and moment.secret and moment.asked)
    expect(phone.question.get_by_role("button")).to_have_text(["Done"])


def test_the_card_is_in_the_page_only_while_held(open_table):
    evening = open_table(bots=5)
    (phone,) = evening.seat("Anna")
    evening.deal()
    assert phone.read_card().text not in phone.page.content()

    phone.button("Hold to see your card").focus()
    phone.page.keyboard.down("Space")
    expect(phone.card).to_be_visible()
    phone.page.keyboard.up("Space")
    expect(phone.card).to_have_count(0)

    with phone.holding_card():
        evening.screen.press("Pause")
        expect(phone.page.locator(".clock")).to_contain_text("Paused")
        expect(phone.card).to_be_visible()
        phone.sleep()
        phone.wake()
        expect(phone.me).to_be_visible()
        expect(phone.card).to_have_count(0)


def test_at_night_a_chooser_and_a_sleeper_glow_alike(open_table):
    evening = open_table()
    phones = evening.seat(*NAMES[:4])
    evening.deal()
    evening.play_until(lambda moment: moment.secret and moment.asked)
    for phone in phones:
        expect(phone.question.or_(phone.pad)).to_be_visible()
    assert {phone.is_asked() for phone in phones} == {True, False}
    glows = [glow(phone) for phone in phones]
    assert max(glows) < 25
    assert max(glows) - min(glows) < 3

    sleeper = next(phone for phone in phones if not phone.is_asked())
    with sleeper.page.expect_request("**/api/act") as tap:
        sleeper.pad.locator(".choice").first.click()
    assert len(tap.value.post_data_buffer) == 512


def test_the_pack_sees_each_others_picks_and_may_change_until_it_agrees(open_table):
    evening = open_table()
    phones = evening.seat(*NAMES[:5])
    evening.arrange("deck", deck={"werewolf": 2, "villager": 3})
    evening.arrange("option", name="first_night_victim", value=True)
    evening.arrange("option", name="wolves_win", value="last_villager")
    evening.deal()
    one, other = [phone for phone in phones if phone.read_card().title == "Werewolf"]
    first, second = [phone.name for phone in phones if phone not in (one, other)][:2]
    evening.play_until(lambda moment: moment.secret and moment.asked.keys() == {one.name, other.name})

    with one.page.expect_response("**/api/act"):
        one.choice(first).click()
    evening.beat()
    expect(other.choice(first)).to_contain_text(one.name)
    one.answer([first])
    other.answer([second])
    evening.beat()
    expect(one.choice(second)).to_contain_text(other.name)
    expect(one.page.locator(".slide")).to_contain_text("Slide to change")
    one.slide()
    expect(one.button("✓ Confirmed")).to_be_disabled()
    one.choice(second).click()
    one.answer([second])
    evening.play_until(lambda moment: moment.phase == "Day 1" and moment.asked)
    fallen = evening.screen.page.locator("[data-out] .name")
    expect(fallen.filter(has_text=second)).to_have_count(1)


def test_a_selection_outlives_new_frames_and_a_nap(open_table):
    evening = open_table(bots=7)
    (phone,) = evening.seat("Anna")
    evening.deal()
    at_the_first_ballot(evening)
    expect(phone.button("Pass")).to_be_visible()
    choice = phone.question.locator(".choice").first
    choice.click()

    evening.screen.page.keyboard.press("p")
    expect(phone.page.locator(".clock")).to_contain_text("Paused")
    expect(choice).to_be_focused()
    evening.screen.press("Resume")
    phone.sleep()
    phone.wake()
    expect(choice).to_be_visible()
    expect(choice).to_have_attribute("aria-pressed", "true")


def test_a_list_is_crossed_out_in_private_and_an_accusation_is_folded_away(open_table):
    evening = open_table("spyfall", bots=2)
    anna, ben = evening.seat("Anna", "Ben")
    evening.deal()
    evening.play_until(lambda moment: moment.tucked)
    place = anna.page.locator(".checklist button").first.inner_text()
    anna.press(place)
    anna.page.reload()
    expect(anna.button(place)).to_have_attribute("aria-pressed", "true")
    expect(ben.button(place)).to_have_attribute("aria-pressed", "false")

    expect(anna.question).to_have_count(0)
    anna.press("Accuse")
    expect(anna.question.locator(".confirm")).to_be_disabled()
    anna.press("Cancel", "I'm the spy")
    expect(anna.question.locator("[data-crossed]")).to_have_text([place])
    anna.press("Cancel", "Accuse")
    assert anna.answer(["Ben"])
    expect(ben.button("Accuse")).to_have_count(0)


def test_a_shared_phone_shows_a_card_only_to_whoever_takes_it(open_table):
    evening = open_table(bots=4)
    phone = evening.scan().join("Anna")
    phone.share_with("Ben")
    expect(evening.screen.names).to_have_count(6)
    evening.deal()
    for name in ("Anna", "Ben"):
        expect(phone.page.locator(".cover")).to_be_visible()
        expect(phone.button("Hold to see your card")).to_have_count(0)
        phone.page.get_by_role("button", name=f"I am {name}").click()
        expect(phone.me).to_contain_text(f"{name} · seat")
        assert phone.read_card().title
        phone.press("Cover, and pass it on")


def test_a_shared_phone_says_which_of_its_players_won(open_table):
    evening = open_table(bots=3)
    phone = evening.scan().join("Anna")
    phone.share_with("Ben")
    expect(evening.screen.names).to_have_count(5)
    evening.deal()
    for seat in evening.live.runner.call(shared_view)["seats"][:3]:
        evening.arrange("remove", guest=seat["guest"])
        evening.live.clock.jump(1)
    evening.wait_until(lambda moment: moment.stage == "over")
    seats = evening.live.runner.call(shared_view)["seats"][3:]
    winners = " and ".join(seat["name"] for seat in seats if seat["won"])
    expect(phone.page.locator(".instruction")).to_have_text(f"{winners} won!")


def test_reading_a_field_that_the_view_lacks_would_fail_any_of_these_tests(open_table):
    (phone,) = open_table().seat("Anna")
    phone.page.evaluate("import('/static/js/shared/line.js').then(({ line }) => line.view.seats[0].nickname)")
    assert phone.errors.pop().startswith("There is no view.seats[].nickname")
