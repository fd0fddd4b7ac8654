import re

from playwright.sync_api import expect

from tests.page.tables import hosted, plain_shotgun, sheriffs_turn
from tests.support.browsing import DESKTOP, PHONE
from tests.support.serving import TableClient, ok

KEEP_SOCKET = """
  window.WebSocket = class extends WebSocket {
    constructor(...given) {
      super(...given);
      window.socket = this;
    }
  };
"""


def lockable_phone(visit):
    phone = visit(PHONE)
    phone.page.add_init_script(KEEP_SOCKET)
    phone.clock.install()
    return phone


def lock(phone):
    """The page's timers stop, and its socket dies with no close event."""
    phone.pause_clock()
    phone.page.evaluate("socket.onclose = socket.onmessage = null; socket.close()")


def test_a_clock_counts_down_and_a_bot_makes_the_move(visit, server):
    ann = visit(PHONE)
    ann.page.goto(f"{server.url}/?game=shotgun")
    ann.page.get_by_label("Your name").fill("Ann")
    ann.page.get_by_label("Clock").select_option(label="3 days a move")
    ann.press("Make a table")
    expect(ann.page.locator(".game-header")).to_contain_text("3 days a move")
    ann.press("Start with")
    expect(ann.page.get_by_role("timer")).to_have_text("3 dYou")

    table, (first, _) = plain_shotgun(server, clock=5, health=9)
    ann.sit(table, first)
    expect(ann.page.get_by_role("timer")).to_contain_text(re.compile("0:0[0-5]"))
    expect(ann.page.locator("[data-kind=timed_out]").first).to_contain_text(first)
    expect(ann.page.locator("[data-kind=fired]").first).to_be_attached()
    ok(table.post("pause", table.host, on=True))


def test_a_bot_stands_in_for_a_duels_target_and_then_for_the_host(visit, server, axe):
    table = sheriffs_turn(server)
    ann, bob = visit(PHONE).sit(table, "Ann"), visit(PHONE).sit(table, "Bob")
    ok(table.move("Ann", "duel Bob"))
    expect(bob.page.locator(".prompt")).to_contain_text("A Duel with Ann!")
    bob.page.goto("about:blank")
    expect(ann.page.locator(".status-banner")).to_contain_text("Waiting for Bob, who is away.")
    assert axe(ann.page) == []
    ann.press("Let a bot stand in")
    expect(ann.seat("Bob")).to_contain_text("bot playing")
    expect(ann.seat("Bob").locator(".role")).to_be_empty()
    expect(ann.page.locator(".prompt")).to_contain_text(re.compile("Your turn|A Duel"))

    bob.watch(table)
    bob.press("Take my seat back")
    expect(ann.seat("Bob").locator(".presence")).to_be_empty()
    ann.page.goto("about:blank")
    bob.press("Let a bot stand in")
    expect(bob.seat("Ann")).to_contain_text("bot playing")
    expect(bob.page.locator("[data-kind=played]").nth(1)).to_be_attached()


def test_a_stand_in_is_offered_only_once_the_server_would_seat_it(visit, server):
    table, ann = sheriffs_turn(server), visit(PHONE)
    too_soon = {"host": None, "stand_ins": {table.person("Bob")["place"]: 1}}
    ann.page.route("**/away", lambda route: route.fulfill(json=too_soon))
    ann.sit(table, "Ann")
    ok(table.move("Ann", "duel Bob"))
    expect(ann.page.locator(".status-banner")).to_have_text(
        "Waiting for Bob, who is not connected."
    )
    ann.page.unroute("**/away")
    ann.press("Let a bot stand in")
    expect(ann.seat("Bob")).to_contain_text("bot playing")


def test_the_host_pauses_reissues_removes_and_hands_over(visit, server, axe):
    table = sheriffs_turn(server, ["Ann", "Bob", "Cy"], clock=300)
    ann, bob = visit(DESKTOP).sit(table, "Ann"), visit(PHONE).sit(table, "Bob")
    ann.press("Menu")
    assert axe(ann.page) == []
    ann.press("Pause")
    expect(bob.page.locator(".status-banner")).to_have_text("The game is paused.")
    expect(bob.page.get_by_role("timer")).to_be_hidden()
    ann.press("End turn")
    expect(ann.toast).to_contain_text("paused")
    ann.press("Resume")
    expect(bob.page.get_by_role("timer")).to_contain_text("Ann")

    ann.choose("Manage players", "Manage Bob", "Make a new seat link", "Make a new seat link")
    link = ann.page.get_by_label("Send this to Bob only").input_value()
    assert axe(ann.page) == []
    expect(bob.page.locator(".prompt")).to_contain_text("You are watching")
    expect(bob.page.locator(".chat-lines")).to_contain_text("Ann makes a new link to Bob's seat.")
    bob.page.goto(link)
    expect(bob.seat("Bob")).to_contain_text("you")

    ann.press("Close")
    ann.choose("Manage players", "Manage Cy", "Remove from the table", "Remove from the table")
    expect(bob.seat("Cy").locator(".presence")).to_have_text("bot")
    ann.choose("Manage players", "Manage Bob", "Hand over the table", "Hand over the table")
    expect(bob.page.locator(".chat-lines")).to_contain_text("Bob is now the host.")
    bob.choose("Pause")
    expect(ann.page.locator(".status-banner")).to_have_text("The game is paused.")


def test_a_host_with_a_token_apart_from_the_seats_is_still_the_host(visit, server):
    table, ann = TableClient(server, ["Ann"], game="raygun"), visit(PHONE)
    ann.remember({f"host:{table.id}": table.host})
    ann.sit(table, "Ann").press("Start with")
    expect(ann.page.locator(".offer")).to_be_visible()


def test_a_player_takes_a_break_or_leaves(visit, server):
    table = sheriffs_turn(server)
    bob = visit(PHONE).sit(table, "Bob")
    bob.choose("Let a bot play for me")
    expect(bob.page.locator(".status-banner")).to_contain_text("A bot is playing for you.")
    bob.choose("Leave the table", "Leave the table")
    expect(bob.page.get_by_role("region", name="Games")).to_be_visible()
    assert table.person("Bob")["bot"]


def test_a_phone_locked_in_the_lobby_wakes_in_its_seat_and_is_shown_what_it_missed(
    visit, server, axe
):
    rules = {"items": False, "blanks_per_player": 0}
    table = hosted(server, ["Ann", "Bob"], game="shotgun", players=2, rules=rules)
    bob = lockable_phone(visit).sit(table, "Bob")
    lock(bob)
    first, second = table.start().view()["view"]["names"]
    ok(table.move(first, "fire 2"))
    ok(table.move(second, "fire 1"))
    expect(bob.page.locator(".lobby")).to_be_visible()
    bob.clock.resume()
    bob.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    missed = bob.page.get_by_label("What you missed").locator("p")
    expect(missed).to_have_text([line["text"] for line in table.view("Bob", since=0)["log"]])
    assert axe(bob.page) == []
    bob.press("Caught up")
    expect(bob.seat("Bob")).to_contain_text("you")
    expect(bob.seat("Bob").get_by_label("5 of 6 health")).to_be_visible()
    assert sum("/?t=" in url for url in bob.requests) == 1, "it was not reloaded"


def test_a_socket_that_dies_in_silence_is_found_out(visit, server):
    table = sheriffs_turn(server)
    bob = lockable_phone(visit).sit(table, "Bob")
    lock(bob)
    ok(table.move("Ann", "play Gun 2"))
    bob.clock.run_for(20_000)
    bob.clock.resume()
    expect(bob.page.locator(".latest")).to_contain_text("Ann puts Gun 2 into play.")


def test_a_restart_deals_nothing_again_and_wakes_a_bot_that_was_due(visit, server):
    server.kill()
    server.start(bot_delay=3600)
    try:
        names = ["Ann", "Bob", "Cy", "Dot", "Eve"]
        picking = hosted(server, names, game="raygun", players=5).start()
        waking = hosted(server, ["Ann"], game="raygun", players=2).start()
        for name in names[:3]:
            ok(picking.move(name, picking.view(name)["options"][0]["text"]))
        eve = visit(PHONE).sit(picking, "Eve")
        offers = eve.page.locator(".offer button").all_inner_texts()
    finally:
        server.kill()
        server.start()
    ok(picking.move("Dot", picking.view("Dot")["options"][0]["text"]))
    expect(eve.page.get_by_text("Armed")).to_have_count(4)
    assert eve.page.locator(".offer button").all_inner_texts() == offers

    eve.sit(waking, "Ann")
    expect(eve.page.get_by_text("Armed")).to_have_count(1)
    expect(eve.page.locator("[data-kind=chose]")).to_have_count(1)
