"""The page on a server that says no."""

import json
import re

import pytest
from playwright.sync_api import expect

from standoff.tables.limits import Limits
from tests.support.browsing import PHONE, STILL_PHONE, Visitor, follow_the_hint
from tests.support.serving import Server, TableClient, wait_for

PASSWORD = "sésame 開け"


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    flags = ["--password", PASSWORD, "--limit", "seat-sockets=1"]
    with Server(tmp_path_factory.mktemp("strict"), flags=flags) as running:
        yield running


@pytest.fixture
def guest(browser):
    visitor = Visitor(browser, STILL_PHONE)
    yield visitor
    visitor.context.close()
    assert visitor.faults == []


def test_a_cold_page_asks_for_little_and_puts_no_token_in_an_address(server, guest):
    table, seen = TableClient(server, ["Ann"], game="gunfight").start(), []
    guest.page.on("request", lambda asked: seen.append(asked.headers.get("referer", "")))
    guest.page.on("websocket", lambda socket: seen.append(socket.url))
    guest.page.goto(server.url, wait_until="networkidle")
    guest.sit(table, "Ann")
    assert table.tokens["Ann"] not in " ".join([*seen, *guest.requests, guest.page.url])
    # Nine screens, and five times over.
    assert 45 * len(guest.requests) < Limits.requests, len(guest.requests)


def test_the_password_is_asked_for_once(strict, guest, axe):
    page = guest.page
    page.goto(f"{strict.url}/?game=shotgun")
    guest.press("Make a table")
    guest.press("Never mind")
    expect(page.locator(".form-error")).to_have_text("That needs this server's password.")
    guest.press("Make a table")
    expect(page.get_by_label(re.compile("^Password"))).to_be_focused()
    page.keyboard.type("guess\n")
    expect(guest.sheet.get_by_role("alert")).to_have_text("That is not this server's password.")
    assert axe(page) == []
    page.keyboard.type(f"{PASSWORD}\n")
    expect(page.locator(".lobby")).to_be_visible()
    expect(guest.sheet).to_have_count(0)

    page.goto(strict.url)
    guest.press(page.get_by_role("button", name="Play now").first)
    expect(page.locator(".tabletop")).to_be_visible()
    page.evaluate("localStorage['standoff:password'] = 'an old one'")
    page.goto(f"{strict.url}/?lab")
    page.locator("[name=games]").fill("60000")
    guest.press("Run")
    page.get_by_label(re.compile("^Password")).fill(PASSWORD)
    guest.press("Let me in")
    expect(page.locator(".submit-bar .error")).to_contain_text("50,000 at most")


def test_a_page_that_finds_no_room_says_why_and_waits_its_time(strict, guest):
    table = TableClient(strict, ["Ann"], password=PASSWORD)
    guest.sit(table, "Ann")
    second, sockets = guest.context.new_page(), []
    second.on("websocket", lambda socket: sockets.append(socket))
    guest.pause_clock()  # for every page of the context
    second.goto(f"{strict.url}/?t={table.id}")
    expect(second.locator(".offline")).to_contain_text("Your seat is open in too many places")
    second.clock.run_for(5000)
    guest.page.close()
    wait_for(lambda: not table.person("Ann")["here"])
    assert len(sockets) == 1
    second.clock.run_for(20_000)
    expect(second.locator(".lobby")).to_be_visible()


def test_a_page_whose_socket_is_kept_out_says_so(strict, guest):
    table = TableClient(strict, password=PASSWORD)
    # As behind a proxy that passes no sockets on: the handshake is refused, and the rest works.
    guest.page.add_init_script(
        "window.WebSocket = class extends WebSocket {"
        " constructor(url, protocols) { super(url.replace('/live', '/dead'), protocols); } }"
    )
    guest.page.goto(f"{strict.url}/?t={table.id}")
    expect(guest.page.locator(".offline")).to_contain_text("does not get through")


def test_a_move_that_is_told_to_wait_a_moment_is_sent_again(visit, server):
    table = TableClient(server, ["Ann", "Bob"], game="shotgun", players=2).start()
    name = next(name for name in table.tokens if table.view(name)["options"])
    player, body = visit(PHONE).sit(table, name), json.dumps({"detail": "Too many requests."})
    player.page.route(
        "**/moves",
        lambda route: route.fulfill(status=429, headers={"Retry-After": "1"}, body=body),
        times=1,
    )
    before = table.view(name)["prompt"]
    player.answer(follow_the_hint, None)
    assert table.view(name)["prompt"] != before


def test_the_policy_lets_no_markup_or_inline_script_into_the_page(visit, server):
    page = visit(PHONE).page
    page.goto(server.url)
    for attempt in (
        "document.body.innerHTML = '<b>'",
        "document.createElement('script').text = '1'",
        "trustedTypes.createPolicy('mine', {})",
    ):
        caught = f"() => {{ try {{ {attempt} }} catch (error) {{ return error.name }} }}"
        assert page.evaluate(caught) == "TypeError"
