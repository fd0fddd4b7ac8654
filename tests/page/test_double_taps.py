"""A second tap must not answer a question that the player has not seen."""

import pytest
from playwright.sync_api import expect

from tests.forum.threads import small
from tests.page.tables import hosted, sheriffs_turn
from tests.support.browsing import DESKTOP, PHONE
from tests.support.serving import ok


def middle(target):
    box = target.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap(player, point):
    (player.page.touchscreen.tap if player.touch else player.page.mouse.click)(*point)


def button(player, name):
    return player.page.get_by_role("button", name=name)


def moves_sent(player):
    """A request of the page's own comes after any that a tap has sent."""
    player.page.evaluate("fetch('healthz').then(() => {})")
    return sum(url.endswith("/moves") for url in player.requests)


def losing_a_duel(visit, server, device):
    table = sheriffs_turn(server)
    ok(table.move("Ann", "duel Bob"))
    ok(table.move("Bob", "shoot"))
    return visit(device).sit(table, "Ann")


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["touch", "mouse"])
def test_taking_the_hit_does_not_end_the_turn(visit, server, device):
    ann = losing_a_duel(visit, server, device)
    point = middle(button(ann, "Take the hit"))
    tap(ann, point)
    expect(button(ann, "End turn")).to_be_visible()
    with ann.quick_taps():
        tap(ann, (point[0] + 6, point[1] - 5))
    assert moves_sent(ann) == 1
    tap(ann, point)
    expect(ann.page.locator(".prompt")).not_to_contain_text("Your turn")


def test_a_tap_that_is_repeated_on_a_slow_network_does_not_either(visit, server):
    ann = losing_a_duel(visit, server, PHONE)
    ann.clock.install()
    release = ann.hold_requests("**/moves")
    point = middle(button(ann, "Take the hit"))
    tap(ann, point)
    ann.clock.run_for(3000)
    release()
    expect(button(ann, "End turn")).to_be_visible()
    with ann.quick_taps(gap_ms=1000):
        tap(ann, point)
    assert moves_sent(ann) == 1


@pytest.mark.parametrize("is_held", [True, False], ids=["held", "pressed twice"])
def test_nor_does_a_key(visit, server, is_held):
    ann = losing_a_duel(visit, server, DESKTOP)
    keyboard = ann.page.keyboard
    button(ann, "Take the hit").focus()
    (keyboard.down if is_held else keyboard.press)("Enter")
    button(ann, "End turn").focus()
    if is_held:
        keyboard.down("Enter")
    else:
        with ann.quick_taps():
            keyboard.press("Enter")
    assert moves_sent(ann) == 1


def test_a_weapon_is_not_followed_by_a_fold(visit, server):
    table = hosted(server, ["Ann", "Bob"], game="raygun", players=2).start()
    ok(table.move("Bob", table.view("Bob")["options"][0]["text"]))
    ann = visit(PHONE).sit(table, "Ann")
    box = ann.page.locator(".offer button").last.bounding_box()
    point = box["x"] + box["width"] - 20, box["y"] + box["height"] - 15
    tap(ann, point)
    expect(ann.page.locator(".prompt")).to_contain_text("Aiming at Bob.")
    assert ann.page.evaluate("at => document.elementFromPoint(...at).textContent", point) == "Fold"
    with ann.quick_taps():
        tap(ann, point)
    assert moves_sent(ann) == 1


def test_closing_the_guide_picks_no_character(visit, server):
    names = ["Ann", "Bob", "Cy", "Dot"]
    table = hosted(server, names, players=4).start()
    seen = table.view()
    player = visit(PHONE, first_timer=True).sit(table, seen["view"]["names"][seen["waiting"][0]])
    point = middle(button(player, "Got it"))
    tap(player, point)
    assert player.page.evaluate("at => !!document.elementFromPoint(...at).closest('.draft')", point)
    with player.quick_taps():
        tap(player, point)
    assert moves_sent(player) == 0


def test_a_button_that_stays_the_same_does_not_answer_the_next_question(visit, server):
    opening = small("W. Kid - [5/5]/()/(0)/(Duel, Duel)", "R. Doolan - [4/4]/()/(0)/(Shoot)")
    table = hosted(server, ["Ann", "Bob"], opening=opening).start()
    ok(table.move("Ann", "duel Bob"))
    bob = visit(PHONE).sit(table, "Bob")
    point = middle(button(bob, "Take the hit"))
    bob.answer(lambda *_: tap(bob, point), None)
    ok(table.move("Ann", "duel Bob"))
    expect(button(bob, "Take the hit")).to_be_visible()
    with bob.quick_taps():
        tap(bob, point)
    assert moves_sent(bob) == 1


def test_a_double_tap_leaves_a_sheet_open(visit, server):
    ann = visit(PHONE).sit(sheriffs_turn(server), "Ann")
    point = middle(button(ann, "Menu"))
    tap(ann, point)
    with ann.quick_taps():
        tap(ann, point)
    expect(ann.sheet).to_be_visible()


def test_quick_taps_that_are_meant_go_through(visit, server):
    table = sheriffs_turn(server, rules={"cap": 3})
    ann = visit(PHONE).sit(table, "Ann")
    first, second = ann.page.locator(".hand .pickable").all()[:2]
    edge, level = second.bounding_box()["x"], middle(second)[1]
    tap(ann, (edge - 12, level))
    expect(first).to_have_attribute("aria-pressed", "true")
    with ann.quick_taps():
        tap(ann, (edge + 12, level))
        expect(second).to_have_attribute("aria-pressed", "true")
        ann.press(ann.seat("Bob"))
        expect(ann.page.locator(".latest")).to_contain_text("Ann shoots at Bob.")
    for name in table.tokens:
        table.about(name, "stand-in", table.tokens[name], on=True)
    ann.press("Replay")
    expect(ann.page.locator(".replay output")).to_contain_text("0 of")
    with ann.quick_taps():
        for step in 1, 2:
            ann.press("Step on")
            expect(ann.page.locator(".replay output")).to_contain_text(f"{step} of")
