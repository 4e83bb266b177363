"""WebKitGTK has no long press, but it is this engine that decides what one could select."""

import pytest
from selenium.webdriver import ActionChains

pytestmark = pytest.mark.webkit


def all_that_can_be_selected(page):
    return page.run("getSelection().selectAllChildren(document.body); return `${getSelection()}`.trim()")


def test_a_phone_has_no_text_to_select_but_what_its_owner_types(open_table):
    evening = open_table("spyfall", phones=1, bots=3)
    (phone,) = evening.phones
    assert all_that_can_be_selected(evening.screen)

    phone.press("Share this phone")
    field = phone.find("dialog input")
    field.send_keys("Zoe")
    ActionChains(phone.driver).double_click(field).send_keys("Ben").perform()
    assert field.get_property("value") == "Ben"
    assert all_that_can_be_selected(phone) == ""
    phone.press("Close")

    evening.deal()
    with phone.holding_card():
        phone.find(".card")
        assert all_that_can_be_selected(phone) == ""
