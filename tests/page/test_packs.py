"""Choosing a pack, and playing with it."""

import re

import pytest
from playwright.sync_api import expect

from tests.page.tables import hosted
from tests.page.test_next_game import follow, played_out
from tests.support.browsing import DESKTOP, PHONE, follow_the_hint
from tests.support.serving import ok

NAME = "<img src=x onerror=alert(1)>"
BOX = f"""game = "raygun"
name = "<i>Our</i> box"
about = "[From](http://127.0.0.1/) the *attic*."
extends = "standard"
[cards."{NAME}"]
like = "Supernova"
copies = 20
note = "<script>"
[cards.constructor]
like = "Supernova"
copies = 20
[cards.{"W" * 40}]
like = "Supernova"
"""
OURS = "Pack: <i>Our</i> box"


def choose(host, pack):
    host.press(host.page.locator(f"[name=pack][value='{pack}']"))


def upload(host, content=BOX, name="box.toml"):
    data = content if isinstance(content, bytes) else content.encode()
    file = {"name": name, "mimeType": "text/plain", "buffer": data}
    host.page.get_by_label("Your pack's file").set_input_files(file)


def sent_rules(host, button="Make a table", route="tables"):
    with host.page.expect_response(f"**/api/{route}") as made:
        host.press(button)
    assert made.value.ok, made.value.text()
    return made.value.request.post_data_json["rules"]


def status(host):
    return host.page.locator(".pack-status")


@pytest.fixture
def host(visit, server):
    host = visit(PHONE)
    host.page.goto(f"{server.url}/?game=raygun")
    return host


def test_an_uploaded_pack_reaches_a_guests_lobby_and_board_as_text(host, visit, axe):
    choose(host, "")
    upload(host, BOX.replace("\n", "\r\n").encode("utf-16"))
    expect(status(host)).to_contain_text("<i>Our</i> box")
    host.press(host.page.get_by_text("See its 23 cards"))
    expect(host.page.locator(".pack-cards b").last).to_have_text("W" * 40 + " \u00d72")
    assert axe(host.page) == []
    assert host.page.evaluate("document.documentElement.scrollWidth") == 360
    assert sent_rules(host) == {"pack": BOX}

    guest = visit(DESKTOP)
    guest.join(host.page.get_by_label("Send friends this link").input_value(), "Bob")
    expect(guest.page.get_by_label("House rules")).to_have_text(OURS)
    guest.press("See the cards")
    for text in NAME, "<script>", "[From](http://127.0.0.1/) the *attic*.":
        expect(guest.sheet).to_contain_text(text)
    with guest.page.expect_download() as saved:
        guest.press(guest.sheet.get_by_role("link", name="Download this pack"))
    assert saved.value.path().read_text("utf-8") == BOX
    guest.press("Close")
    host.press("Start with")
    expect(guest.page.locator(".dock")).to_contain_text(re.compile("<img|constructor"))
    guest.answer(follow_the_hint, None)
    guest.press("Rules")
    expect(guest.sheet.locator(".pack-cards")).to_contain_text(NAME)
    assert guest.page.locator("img[src=x], i:text-is('Our')").count() == 0


def test_a_bad_file_is_explained_beside_its_field_and_makes_no_table(host):
    refusal = host.page.locator(".form-error")
    choose(host, "")
    host.press("Make a table")
    expect(refusal).to_have_text("Choose your pack's file, or one of our packs.")
    upload(host)
    expect(status(host)).to_contain_text("Our")
    expect(refusal).to_be_empty()
    for content, cause in [
        (BOX + "powr = 1", "Did you mean power?"),
        (BOX.replace("raygun", "bang"), "for the game"),
        (b"PK\x03\x04\0\0", "box.toml is not a text file"),
        ("#" * 60_001, "the limit is 60,000"),
    ]:
        upload(host, content)
        expect(status(host).locator(".error")).to_contain_text(cause)
        host.press("Make a table")
        expect(refusal).to_contain_text(cause)
    choose(host, "example")
    assert sent_rules(host) == {"pack": "example"}


def test_the_counts_follow_the_pack_and_another_packs_are_dropped(host):
    counts = host.page.locator(".counts")
    host.press(host.page.get_by_text("House rules", exact=True))
    host.page.locator("[name=cap]").fill("77")
    choose(host, "example")
    counts.get_by_label("Porcupine").fill("9")
    choose(host, "")
    upload(host)
    counts.get_by_label("constructor").fill("3")
    expect(counts).not_to_contain_text("Porcupine")
    assert sent_rules(host) == {"cap": 77, "pack": BOX, "weapons.constructor": 3}
    expect(host.page.get_by_label("House rules")).to_contain_text("constructor: 3")


def test_a_late_answer_about_an_earlier_choice_is_ignored(host):
    expect(host.page.get_by_text("See its 20 cards")).to_be_visible()
    release = host.hold_requests("**/raygun/packs")
    choose(host, "")
    upload(host)
    expect(status(host)).to_have_text("Checking…")
    host.press("Make a table")
    expect(host.page.locator(".form-error")).to_have_text("Your pack is still being checked.")
    choose(host, "standard")
    for _ in range(2):
        with host.page.expect_response("**/raygun/packs"):
            release()
    expect(host.page.get_by_text("See its 20 cards")).to_be_visible()
    assert sent_rules(host) == {}


def test_a_desk_takes_the_pack_that_this_browser_uploaded_last(host, server):
    choose(host, "")
    upload(host)
    expect(status(host)).to_contain_text("Our")
    host.page.goto(f"{server.url}/?desk")
    host.press(host.page.locator("[name=game][value=raygun]"))
    host.page.get_by_label("Players by post").fill("Ann\nBob")
    choose(host, "")
    expect(status(host)).to_contain_text("Our")
    assert sent_rules(host, "Open the desk", "desks") == {"pack": BOX}


def test_the_next_games_form_starts_from_this_tables_pack(visit, server):
    rules = {"pack": BOX, "cap": 1}
    table = played_out(
        hosted(server, ["Ann", "Bob"], game="raygun", players=2, rules=rules).start()
    )
    ann = visit(PHONE).sit(table, "Ann")
    ann.press("Other game")
    ann.press(ann.sheet.get_by_role("button", name="Ray Gun"))
    expect(status(ann)).to_contain_text("<i>Our</i> box")
    ann.press("Bring everyone along")
    expect(ann.page.locator(".lobby").get_by_label("House rules")).to_have_text(OURS)
    assert ok(follow(table).get("pack"))["pack"]["text"] == BOX
