"""Nobody is left behind between two games, and a table that was left stays left."""

from playwright.sync_api import expect

from standoff.registry import GAMES
from tests.page.tables import hosted, plain_shotgun
from tests.support.browsing import DESKTOP, PHONE, SMALL_PHONE
from tests.support.serving import ok, wait_for


def played_out(table):
    """For a table whose cap is one move."""

    def step():
        for name in table.tokens:
            if options := table.view(name)["options"]:
                table.move(name, options[0]["text"])
        return table.view()["result"]

    wait_for(step)
    return table


def brief(server, names, players):
    return hosted(server, names, game="shotgun", players=players, rules={"cap": 1}).start()


def follow(table):
    table.id = wait_for(lambda: table.view()["table"]["next"])
    return table


def test_a_friend_in_a_replay_is_called_to_the_next_game(visit, server, axe):
    table = played_out(brief(server, ["Ann", "Bob"], 2))
    bob = visit(PHONE).sit(table, "Bob")
    bob.press("Replay")
    ok(table.post("next", table.host, start=True))
    expect(bob.page.locator(".status-banner")).to_contain_text("The others have gone on to game 2.")
    expect(bob.page).to_have_title("Next game! · Shotgun · Standoff")
    bob.press("Step on")
    expect(bob.page.locator(".replay output")).to_have_text("1 of 1")
    assert axe(bob.page) == []
    bob.press("To the next game")
    expect(bob.page).to_have_url(f"{server.url}/?t={follow(table).id}")
    expect(bob.seat("Bob")).to_contain_text("you")


def test_a_rematch_against_bots_waits_for_a_latecomer_and_not_for_a_tv(visit, server):
    table = played_out(brief(server, ["Ann"], 3))
    ann, tv = visit(PHONE).sit(table, "Ann"), visit(DESKTOP).watch(table, "&tv")
    ann.press("Rematch")
    follow(table)
    wait_for(lambda: table.view()["table"]["status"] != "lobby")
    expect(tv.page).to_have_url(f"{server.url}/?t={table.id}&tv")

    late = visit(PHONE).watch(played_out(table))
    expect(ann.page.locator(".post-game")).to_contain_text("Someone is waiting for a seat.")
    ann.press("Rematch")
    expect(ann.page.locator(".lobby")).to_contain_text("Someone is waiting for a seat.")
    late.page.get_by_label("Your name").fill("Cy")
    late.press("Join")
    expect(ann.page.locator(".player-list bdi")).to_have_text(["Ann", "Cy"])
    expect(ann.page.locator(".lobby")).not_to_contain_text("waiting for a seat")


def test_a_latecomer_whose_phone_has_just_gone_to_sleep_is_still_waited_for(visit, server):
    table = played_out(brief(server, ["Ann"], 2))
    ann, late = visit(PHONE).sit(table, "Ann"), visit(PHONE).watch(table)
    expect(ann.page.locator(".post-game")).to_contain_text("waiting for a seat")
    late.page.goto("about:blank")
    wait_for(lambda: table.view()["table"]["latecomers"] == 0)
    ok(table.post("chat", table.tokens["Ann"], text="Cy?"))
    expect(ann.page.locator(".chat-lines")).to_contain_text("Cy?")
    ann.press("Rematch")
    expect(ann.page.locator(".lobby")).to_contain_text("Empty seat")


def test_a_table_with_no_bot_can_grow_for_a_latecomer(visit, server, axe):
    table = played_out(brief(server, ["Ann", "Bob"], 2))
    ann, late = visit(PHONE).sit(table, "Ann"), visit(PHONE).watch(table)
    expect(ann.page.locator(".post-game")).to_contain_text("waiting for a seat")
    ann.press("Rematch")
    expect(ann.sheet.get_by_role("button", name="Keep to 2 seats")).to_be_visible()
    assert axe(ann.page) == []
    ann.press("Play with 3 seats")
    late.page.get_by_label("Your name").fill("Cy")
    late.press("Join")
    expect(ann.page.locator(".player-list bdi")).to_have_text(["Ann", "Bob", "Cy"])


def test_start_never_covers_the_latecomer_line(visit, server):
    table = hosted(server, ["Ann"], game="raygun", players=10)
    ann = visit(SMALL_PHONE).sit(table, "Ann")
    visit(PHONE).watch(table)
    line = ann.page.get_by_text("Someone is waiting for a seat.")
    expect(line).to_be_attached()
    scroller = ann.page.locator(".lobby-scroller")
    for top in range(0, scroller.evaluate("box => box.scrollHeight - box.clientHeight"), 20):
        scroller.evaluate("(box, top) => box.scrollTo(0, top)", top)
        above, start = line.bounding_box(), ann.page.get_by_text("Start with").bounding_box()
        assert 0 < above["y"] <= start["y"] - above["height"] + 0.5, top


def test_no_seat_is_promised_at_a_game_that_takes_no_more(visit, server):
    names = [f"Guest {letter}" for letter in "ABCDEFGHIJ"[: GAMES["shotgun"].setup.max_players]]
    late = visit(PHONE).watch(plain_shotgun(server, names)[0])
    expect(late.toast).to_have_text("This game has started, so you are watching.")


def asked_by_the_front_page(player, server):
    """The tables that it asks for, and the answers' statuses."""
    other, answers = hosted(server, ["Eve"], game="raygun"), []
    player.remember({f"seat:{other.id}": other.tokens["Eve"]})
    expect(player.page.get_by_role("region", name="Games")).to_be_visible()
    player.page.goto("about:blank")
    player.page.on("response", lambda got: got.url.endswith("/summary") and answers.append(got))
    player.page.goto(server.url)
    expect(player.page.get_by_label("My tables")).to_contain_text("Eve")
    return [(got.url.split("/")[-2], got.status) for got in answers if other.id not in got.url]


def test_a_host_who_leaves_in_the_second_game_forgets_the_whole_night(visit, server):
    table, ann = played_out(brief(server, ["Ann", "Bob"], 2)), visit(PHONE)
    ann.page.goto(server.url)
    ann.page.evaluate(f"localStorage['standoff:host:{table.id}'] = '{table.host}'")
    ann.sit(table, "Ann").press("Rematch")
    expect(ann.page).to_have_url(f"{server.url}/?t={follow(table).id}")
    ann.choose("Leave the table", "Leave the table")
    assert asked_by_the_front_page(ann, server) == []


def test_a_seat_that_was_lost_while_the_page_was_closed_is_forgotten(visit, server):
    table = played_out(brief(server, ["Ann", "Bob"], 2))
    bob = visit(PHONE).sit(table, "Bob")
    bob.page.goto("about:blank")
    ok(table.post("next", table.host))
    ok(follow(table).about("Bob", "remove", table.host))
    with bob.page.expect_response(lambda got: got.status == 401):
        bob.page.goto(server.url)
    wait_for(lambda: not bob.page.evaluate(f"localStorage['standoff:seat:{table.id}']"))
    assert asked_by_the_front_page(bob, server) == []
