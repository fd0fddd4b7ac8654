"""What the page shows when the table has gone on without it."""

from playwright.sync_api import expect

from tests.forum.threads import small
from tests.page.tables import hosted, plain_shotgun, sheriffs_turn
from tests.support.browsing import PHONE, SMALL_PHONE
from tests.support.serving import ok


def say(table, name, text):
    ok(table.post("chat", table.tokens[name], text=text))


def test_chat_that_came_while_the_page_was_closed_is_listed_and_counted(visit, server, axe):
    table = sheriffs_turn(server)
    bob = visit(PHONE).sit(table, "Bob")
    badge, missed = bob.page.locator(".unread"), bob.page.get_by_label("What you missed")
    say(table, "Ann", "Ready?")
    expect(badge).to_have_text("1 new")
    bob.page.goto("about:blank")
    say(table, "Ann", "<b>Bob</b>?")
    say(table, "Bob", "On my laptop.")
    bob.watch(table)
    expect(missed.locator("li")).to_have_text(["Ann: <b>Bob</b>?", "Bob: On my laptop."])
    expect(badge).to_have_text("2 new")
    assert axe(bob.page) == []

    bob.press("Chat")
    expect(badge).to_have_count(0)
    bob.watch(table)
    expect(bob.page.get_by_role("button", name="Chat")).to_have_text("Chat")
    expect(missed).to_have_count(0)


def test_a_lobby_lists_missed_chat_too(visit, server):
    table = hosted(server, ["Ann", "Bob"])
    bob = visit(PHONE).sit(table, "Bob")
    expect(bob.page.get_by_role("button", name="Chat")).to_be_visible()
    bob.page.goto("about:blank")
    say(table, "Ann", "We start at nine.")
    expect(bob.watch(table).page.get_by_label("What you missed")).to_be_visible()
    expect(bob.page.locator(".unread")).to_have_text("1 new")


def test_no_toast_covers_caught_up(visit, server):
    table = sheriffs_turn(server)
    bob = visit(SMALL_PHONE)
    bob.clock.install()
    bob.sit(table, "Bob")
    expect(bob.page.get_by_role("button", name="Chat")).to_be_visible()
    bob.page.goto("about:blank")
    for move in "play Gun 2", "play Stagecoach", "duel Bob":
        ok(table.move("Ann", move))
    ok(table.move("Bob", "take the hit"))
    expect(bob.watch(table).page.get_by_label("What you missed")).to_be_visible()
    bob.pause_clock()
    bob.press("Undo")
    expect(bob.toast).not_to_be_empty()
    for width, height in (360, 640), (740, 360), (1366, 820):
        bob.page.set_viewport_size({"width": width, "height": height})
        assert bob.overlaps("#toast, .missed header") == []


def test_the_list_of_moves_goes_with_its_question(visit, server):
    table, (first, second) = plain_shotgun(server, health=9)
    player = visit(PHONE).sit(table, first)
    moves = player.sheet.locator(".moves button")
    player.choose("All my moves")
    expect(moves).to_have_count(2)
    ok(table.move(first, "fire 2"))
    expect(player.sheet).to_contain_text("The game has moved on")
    expect(moves).to_have_count(0)

    ok(table.move(second, "fire 1"))
    player.press(player.sheet.get_by_role("button", name="Back to the table"))
    expect(player.page.locator("[data-kind=fired]")).to_have_count(2)
    player.choose("All my moves")
    player.press(moves.first)
    expect(player.page.locator("[data-kind=fired]")).to_have_count(3)


def test_a_boards_own_sheet_of_moves_goes_too_and_one_to_read_stays(visit, server):
    opening = small(ann="W. Kid - [5/5]/()/(0)/(Steal)", bob="R. Doolan - [4/4]/()/(0)/(Shoot)")
    table = hosted(server, ["Ann", "Bob"], opening=opening).start()
    ann, bob = visit(PHONE).sit(table, "Ann"), visit(PHONE).sit(table, "Bob")
    bob.press(bob.seat("Ann"))
    ann.pick_up("Steal")
    ann.press(ann.seat("Bob"))
    expect(ann.sheet).to_contain_text("Steal which")
    ok(table.move("Ann", "end turn"))
    expect(ann.sheet).to_contain_text("The game has moved on")
    expect(bob.page.locator(".prompt")).to_contain_text("Your turn")
    expect(bob.sheet).to_contain_text("W. Kid")


def test_a_move_with_no_network_shows_a_sign_before_any_time_passes(visit, server):
    ann = visit(PHONE)
    ann.clock.install()
    ann.sit(sheriffs_turn(server), "Ann")
    ann.pause_clock()
    ann.page.route("**/moves", lambda route: route.abort())
    ann.press("End turn")
    sign = ann.page.locator(".sending")
    expect(sign).to_have_text("No connection. Trying your move again…")
    ann.page.unroute("**/moves")
    ann.clock.resume()
    expect(ann.page.locator(".prompt")).to_contain_text("Discard 1.")
    expect(sign).to_be_empty()


def test_a_request_that_hangs_shows_a_sign_until_it_is_answered(visit, server):
    ann = visit(PHONE).sit(sheriffs_turn(server), "Ann")
    release = ann.hold_requests("**/{moves,undo}")
    sign = ann.page.locator(".sending")
    for label in "Undo", "End turn":
        ann.press(label)
        expect(sign).to_have_text("Waiting for the server…")
        release()
        expect(sign).to_be_empty()
