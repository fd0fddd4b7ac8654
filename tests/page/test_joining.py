import re

from playwright.sync_api import expect

from standoff.registry import GAMES
from standoff.server.address import qr_svg
from tests.page.tables import hosted, plain_shotgun, sheriffs_turn
from tests.support.browsing import DESKTOP, PHONE, Visitor
from tests.support.serving import Server


def test_a_stranger_types_the_code_and_a_name_and_is_shown_how_to_play(visit, server, axe):
    host, guest = visit(DESKTOP), visit(PHONE, first_timer=True)
    host.make_table(server.url, "Ann", game="shotgun")
    expect(host.page.get_by_text("Phones cannot join")).to_contain_text("--host 0.0.0.0")
    code = host.page.locator(".code").text_content()
    guest.page.goto(server.url)
    guest.page.get_by_label("Got a code?").fill(f" {code[:3]}-{code[3:]} ".lower())
    assert axe(guest.page) == []
    assert guest.page.evaluate("document.documentElement.scrollWidth") == 360
    guest.press("Join")
    guest.page.get_by_label("Your name").fill("Bob")
    guest.press("Join")
    expect(guest.sheet).to_contain_text("Be the last one alive")
    assert axe(guest.page) == []
    guest.press("Got it")
    expect(guest.page.get_by_text("You're in. Ann will start the game.")).to_be_visible()
    host.press("Start with 2 bots")
    expect(guest.seat("Bob")).to_contain_text("you")
    expect(guest.sheet).to_be_hidden()


def test_the_invitation_has_the_public_address_and_is_copied_over_plain_http(
    browser, tmp_path, monkeypatch
):
    monkeypatch.setenv("STANDOFF_PUBLIC_URL", "http://games.example:8000")
    with Server(tmp_path) as server:
        host = Visitor(browser, DESKTOP)
        page = host.page
        page.add_init_script("delete Navigator.prototype.clipboard")
        link = host.make_table(server.url)
        assert link.startswith("http://games.example:8000/?t=")
        expect(page.locator(".address")).to_have_text("games.example:8000")
        expect(page.get_by_text("Phones cannot join")).to_have_count(0)
        code = page.get_by_alt_text("QR code")
        code.evaluate("image => image.decode()")
        assert server.http.get(code.get_attribute("src")).content == qr_svg(link)
        host.press("Copy")
        expect(host.toast).to_have_text("Link copied.")
        page.get_by_label("Your name").press("ControlOrMeta+v")
        expect(page.get_by_label("Your name")).to_have_value(link)
        host.context.close()
        assert all(url.startswith(server.url) for url in host.requests)


def test_the_picker_describes_each_game_and_one_tap_starts_it(visit, server):
    player = visit(PHONE)
    player.page.goto(server.url)
    for game in GAMES.values():
        box = player.page.get_by_role("article", name=game.about.title)
        expect(box).to_contain_text(f"{game.setup.min_players} to {game.setup.max_players} players")
        expect(box).to_contain_text(f"about {game.about.minutes} min")
        box.locator("img").evaluate("image => image.decode()")
    player.press(player.page.get_by_role("article", name="Last Card").get_by_text("Play now"))
    expect(player.page.locator(".prompt")).to_contain_text(re.compile("Your turn|did not call"))
    assert sorted(player.page.locator(".presence").all_inner_texts()) == [*["bot"] * 3, "you"]


def test_my_tables_say_whose_move_it_is(visit, server, axe):
    player = visit(PHONE)
    duel, (first, second) = plain_shotgun(server)
    mine, later = sheriffs_turn(server), hosted(server, ["Ann"], game="raygun")
    seats = {mine.id: mine.tokens["Ann"], duel.id: duel.tokens[second], "gone": "nothing"}
    player.remember({f"seat:{table}": token for table, token in seats.items()})
    player.remember({f"host:{later.id}": later.host})
    player.page.goto(server.url)
    rows = player.page.get_by_label("My tables").get_by_role("link")
    expect(rows).to_have_count(3)
    expect(rows.first).to_contain_text(re.compile("Bang.*Your move"))
    expect(rows.filter(has_text="Shotgun")).to_contain_text(f"{first}'s move")
    expect(rows.filter(has_text="Ray Gun")).to_contain_text("Not started")
    expect(player.page).to_have_title(re.compile("Your move"))
    assert axe(player.page) == []
    player.press(rows.first)
    expect(player.page.locator(".prompt")).to_contain_text("Your turn.")


def test_a_private_link_moves_a_seat_and_leaves_no_trace(visit, server):
    table = sheriffs_turn(server)
    laptop, phone = visit(DESKTOP).sit(table, "Ann"), visit(PHONE)
    laptop.choose("Move to another device")
    phone.page.goto(laptop.page.get_by_label("Your private link").input_value())
    expect(phone.page.locator(".prompt")).to_contain_text("Your turn.")
    assert phone.page.url == f"{server.url}/?t={table.id}"
    assert not any(table.tokens["Ann"] in url for url in phone.requests + laptop.requests)

    laptop.press("shut out other devices")
    expect(phone.page.locator(".prompt")).to_contain_text("You are watching")
    expect(laptop.page.get_by_label("Your private link")).not_to_have_value(
        re.compile(re.escape(table.tokens["Ann"]))
    )
    expect(laptop.page.locator(".prompt")).to_contain_text("Your turn.")


def test_no_link_takes_a_working_seat_away_unasked(visit, server):
    table = sheriffs_turn(server)
    ann = visit(PHONE).sit(table, "Ann")
    ann.page.goto(f"{ann.page.url}#seat=void")
    expect(ann.toast).to_contain_text("That seat link no longer works")
    expect(ann.seat("Ann")).to_contain_text("you")
    ann.sit(table, "Bob")
    ann.press("Keep my seat")
    expect(ann.seat("Ann")).to_contain_text("you")
    ann.sit(table, "Bob")
    ann.press("take the other")
    expect(ann.seat("Bob")).to_contain_text("you")


def test_a_browser_that_stores_nothing_can_still_play(visit, server):
    player = visit(PHONE, first_timer=True)
    player.page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full') }")
    player.page.goto(server.url)
    player.press(player.page.get_by_role("article", name="Ray Gun").get_by_text("Play now"))
    player.press("Got it")
    expect(player.page.locator(".prompt")).to_contain_text("Pick your secret weapon")
