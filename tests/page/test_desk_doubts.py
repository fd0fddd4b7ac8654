"""A doubtful post at the desk's page."""

import pytest
from playwright.sync_api import expect

from tests.page.test_desk import paste
from tests.support.browsing import DESKTOP, PHONE
from tests.support.moderating import DeskClient

POST = "Howdy!\n[b]Shoot Bram[/b], that\u2019ll teach him (<img src=x>)\nFloat a Miss"


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_doubtful_words_are_marked_and_must_be_answered_for(server, visit, axe, device):
    desk, max_ = DeskClient.adopted(server), visit(device)
    page = max_.page
    page.goto(f"{server.url}/?desk={desk.id}#key={desk.host}")
    box, apply = page.get_by_label("Text", exact=True), page.get_by_role("button", name="Apply")
    accept = page.get_by_label("I have read the marked words")

    paste(max_, POST)
    expect(page.locator(".doubts mark")).to_have_text(["that\u2019ll teach him (<img src=x>"])
    expect(apply).to_be_disabled()
    box.press("ControlOrMeta+Enter")
    assert axe(page) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    # The tick is for one reading only.
    max_.press(accept)
    expect(apply).to_be_enabled()
    paste(max_, f"{POST}!")
    expect(accept).not_to_be_checked()
    expect(apply).to_be_disabled()

    max_.press("Edit line 2")
    page.keyboard.press("Delete")
    expect(page.locator(".doubts")).to_have_count(0)
    expect(apply).to_be_enabled()
    assert "2) Bram/S. Killer - [4/4]" in desk.reply()

    paste(max_, POST)
    max_.press(accept)
    max_.press(apply)
    expect(page.locator(".reply pre")).to_contain_text("2) Bram/S. Killer - [3/4]")
