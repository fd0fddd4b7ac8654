from playwright.sync_api import expect

from tests.page.tables import hosted
from tests.support.browsing import DESKTOP, PHONE, SMALL_PHONE


def test_each_bad_name_is_told_what_is_wrong_and_odd_ones_are_welcome(visit, server):
    table = hosted(server, ["Ann", "W" * 32], game="shotgun", players=3)
    guest, late = visit(SMALL_PHONE).watch(table), visit(PHONE).watch(table)
    field = guest.page.get_by_label("Your name")
    for name, answer in [
        ("  ", "A name cannot be empty."),
        ("x" * 400, "A name can have 32 characters at most, not 400."),
        ("ANN", "Someone called Ann is already here. Try another name."),
        ("7", "The name 7 would be taken for a seat number. Add a letter."),
    ]:
        field.fill(name)
        guest.press("Join")
        expect(guest.page.locator(".form-error")).to_have_text(answer)
        expect(field).to_have_value(name)
    field.fill("🤠 <i>@everyone</i>")
    guest.press("Join")
    expect(late.page.locator(".player-list bdi").last).to_have_text("🤠 <i>@everyone</i>")
    expect(late.page.get_by_text("The table is full, but you can stay to watch.")).to_be_visible()
    expect(late.page.get_by_label("Your name")).to_have_count(0)
    assert late.page.locator(".lobby-scroller").evaluate("room => room.scrollWidth") == 360


def test_an_empty_a_long_and_a_flooding_chat_line_are_refused_and_kept(visit, server):
    table = hosted(server, ["Ann"])
    ann = visit(DESKTOP).sit(table, "Ann")
    field = ann.page.get_by_label("Say something")
    for text, answer in (" ", "Type something to say first."), ("x" * 301, "at most, not 301."):
        field.fill(text)
        ann.press("Send")
        expect(ann.toast).to_contain_text(answer)
        expect(field).to_have_value(text)
    while (limited := table.post("chat", table.tokens["Ann"], text="Me")).status_code == 200:
        pass
    # The page is given that same response, since the limit could expire before it sends.
    ann.page.route("**/chat", lambda route: route.fulfill(status=429, body=limited.text))
    field.fill("Me too")
    ann.press("Send")
    expect(ann.toast).to_contain_text("That is 5 lines in 10 seconds. You can chat again in")
    expect(field).to_have_value("Me too")


def test_a_wrong_code_and_a_dead_link_say_so(visit, server, axe):
    stranger = visit(PHONE)
    stranger.page.goto(server.url)
    for code, answer in [
        ("", "Type the code"),
        ("../", "Type the code"),
        ("BC?", "A join code has 6 letters"),
        ("BBBBBB", "BBBBBB"),
    ]:
        stranger.page.get_by_label("Got a code?").fill(code)
        stranger.press("Join")
        expect(stranger.page.locator(".error")).to_contain_text(answer)
    for table in "nowhere", "a%2F..":
        stranger.page.goto(f"{server.url}/?t={table}")
        expect(stranger.page.get_by_text("There is no such table")).to_be_visible()
    assert axe(stranger.page) == []
