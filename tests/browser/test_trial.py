"""A trial on the pages."""

from playwright.sync_api import expect

CUT_OFF = "words => words.filter((word) => word.scrollWidth > word.clientWidth).length"


def test_one_accusation_from_a_phone_and_one_entered_on_the_screen(open_table):
    evening = open_table()
    screen, (anna, ben, third, dalia) = (
        evening.screen,
        evening.seat("Anna", "Ben", "Konstantinopoulos", "Dalia"),
    )
    screen.set_option("Verdict", "Trial: accuse, second, defend, vote")
    screen.set_option("Voting", "Aloud, by a show of hands")
    evening.deal()
    evening.play_until(lambda moment: moment.phase == "Day 1" and moment.asked)

    anna.press("Accuse…", "Ben", "Accuse")
    expect(screen.page.locator(".floor")).to_contain_text("Anna accuses Ben")
    expect(anna.button("Drop it")).to_be_visible()
    expect(ben.page.locator(".floor button")).to_have_count(0)
    third.press("I second it")
    evening.play_until(lambda moment: moment.tally)
    screen.enter_tally({"Ben is guilty": 1})
    evening.wait_until(lambda moment: moment.asked)
    expect(screen.page.locator(".board")).to_contain_text("The trial of Ben")
    expect(dalia.button("Accuse…")).to_be_visible()
    expect(anna.button("Accuse…")).to_have_count(0)

    screen.press("Accuse…")
    expect(screen.button(third.name)).to_be_visible()
    assert screen.page.locator("dialog .whole").evaluate_all(CUT_OFF) == 0
    screen.press("Ben", "Dalia", "Accuse", "It is seconded")
    evening.play_until(lambda moment: moment.tally)
    screen.enter_tally({"Dalia is guilty": 2})
    evening.wait_until(lambda moment: moment.phase != "Day 1" or moment.stage == "over")
    assert evening.live.runner.call(lambda table: list(table.conductor.saved.board.out)) == [3]
