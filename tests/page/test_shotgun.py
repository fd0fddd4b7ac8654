import random

import pytest
import tomli_w
from playwright.sync_api import expect

from standoff.games.shotgun.model.pack import PACKS
from tests.support.browsing import DESKTOP, PHONE, play_to_the_end
from tests.support.serving import TableClient

ALL_LIVE = {"blanks_per_player": 0}


def only(key, **rules):
    """House rules whose deck holds one kind of item, so that no test depends on the draw."""
    counts = PACKS.settings(rules.get("pack", "standard"))
    return {one.key: 20 * (one.key == f"cards.{key}") for one in counts} | rules


def first_to_move(visit, server, device=PHONE, names=("Ann", "Bob"), rules=None):
    """A browser in seat 1. The other seats are played through the table's routes."""
    table = TableClient(server, names, game="shotgun", players=len(names), rules=rules or {})
    seated = table.start().view()["view"]["names"]
    player = visit(device).sit(table, seated[0])
    expect(player.page.locator(".prompt")).to_contain_text("Your turn.")
    return player, table, seated


def make_a_move(player, rng):
    """Answers the open prompt, using only what the page shows. It plays every card it can."""
    page = player.page
    if cards := page.locator(".hand .pickable:not(.idle)").all():
        player.pick_up(rng.choice(cards))
        placing = page.get_by_text("Tap a lit seat").count()
        player.press(page.locator(".seat.lit" if placing else ".actions .primary").first)
    elif page.get_by_role("button", name="Take it").count():
        player.press("Take it")
    else:
        player.press(rng.choice(page.locator(".seat:has(.sights)").all()))
        player.press("Fire at")


def test_a_whole_game_by_taps(visit, server):
    ann = visit(PHONE)
    ann.make_table(server.url, "Ann", players=3, preset="quick", game="shotgun", health=2)
    ann.press("Start with 2 bots")
    play_to_the_end([ann], make_a_move, random.Random(1))
    won = ann.page.locator(".ending .won").all_inner_texts()
    headline = "A draw" if not won else "You win!" if "Ann" in won[0] else "You lose"
    expect(ann.page.locator(".ending h2")).to_have_text(headline)
    assert ann.page.evaluate("document.documentElement.scrollWidth") == 360


@pytest.mark.parametrize("ended_by", ["the clock", "a tap"])
def test_nothing_shows_a_shots_result_during_the_suspense(visit, server, ended_by):
    moving = {**DESKTOP, "reduced_motion": "no-preference"}
    player, _, (_, rival) = first_to_move(visit, server, moving, rules=only("beer", **ALL_LIVE))
    page = player.page
    player.pause_clock()
    player.press(player.seat(rival))
    player.press("Fire at")
    expect(page.locator(".prompt")).to_contain_text("You squeeze the trigger")
    expect(player.seat(rival).get_by_label("6 of 6 health")).to_be_visible()
    expect(page.locator(".rack")).to_contain_text("3 live")
    expect(page.locator(".playing")).not_to_contain_text("Bang!")
    assert page.title().startswith("Your move!"), "or the title tells that the turn has passed"
    if ended_by == "a tap":
        player.pick_up("Beer, 1 action")
        expect(page.locator(".prompt")).to_contain_text("Eject the next shell")
    else:
        player.clock.run_for(1000)
    expect(player.seat(rival).get_by_label("5 of 6 health")).to_be_visible()
    expect(page.get_by_role("log")).to_contain_text(f"Bang! A live shell for {rival}.")
    expect(page).to_have_title("Shotgun · Standoff")


def test_a_look_shows_in_the_lookers_rack_and_not_in_a_spectators(visit, server):
    player, table, (me, _) = first_to_move(visit, server, rules=only("magnifying_glass"))
    watcher = visit(PHONE)
    watcher.page.goto(f"{server.url}/?t={table.id}")
    player.pick_up("Magnifying Glass, 1 action")
    player.press("Play it")
    expect(player.page.locator(".odds .sure")).to_be_visible()
    expect(player.page.locator(".shells .unknown")).to_have_count(6)
    expect(watcher.seat(me)).to_contain_text("looked")
    expect(watcher.page.locator(".odds")).to_contain_text("43% live")
    expect(watcher.page.locator(".prompt")).to_contain_text("You are watching")


def test_a_wrong_target_says_why(visit, server):
    player, _, (me, rival) = first_to_move(visit, server, rules=only("handcuffs"))
    player.pick_up("Handcuffs, 2 actions")
    expect(player.page.locator(".seat.lit .name")).to_have_text([rival])
    player.press(player.seat(me))
    expect(player.toast).to_contain_text("on another player")
    player.press(player.seat(rival))
    expect(player.seat(rival)).to_contain_text("cuffed")


def test_a_shot_is_answered_and_a_full_hand_thinned_by_taps(visit, server):
    rules = only("vest", hand_limit=2, **ALL_LIVE)
    player, table, (me, rival) = first_to_move(visit, server, rules=rules)
    table.move(me, "fire 2")
    table.move(rival, "fire 1")
    player.press(player.page.locator(".actions").get_by_role("button", name="Vest"))
    expect(player.page.locator(".prompt")).to_contain_text("Your hand is full. 1 card to draw")
    expect(player.seat(me).get_by_label("6 of 6 health")).to_be_visible()
    player.pick_up("Vest, off-turn")
    player.press("Discard it")
    expect(player.page.locator(".prompt")).to_contain_text("Your turn.")


def test_six_seats_run_counterclockwise_and_fit_every_screen(visit, server, axe):
    names = [letter * 32 for letter in "ABCDEW"]
    player, _, seated = first_to_move(visit, server, names=names, rules={"draws": 6})
    assert player.seat(seated[1]).bounding_box()["x"] > player.seat(seated[5]).bounding_box()["x"]
    for width, height in (1280, 720), (768, 1024), (360, 740), (360, 640):
        player.resize({"width": width, "height": height})
        assert player.overlaps(".seat, .turntable, .rack, .dock") == []
    player.press(player.seat(seated[1]))
    assert axe(player.page) == []
    player.press(player.page.locator(".rack"))
    expect(player.page.get_by_role("dialog")).to_contain_text("live 7 times in 19")
    assert axe(player.page) == []


def test_a_card_that_waits_for_the_shot_lies_by_the_gun(visit, server):
    player, _, _ = first_to_move(visit, server, rules=only("hollow_point", pack="example"))
    player.pick_up("Hollow Point, 1 action")
    expect(player.page.locator(".prompt")).to_contain_text("This turn's shot does 1 more.")
    player.press("Play it")
    expect(player.page.locator(".turntable")).to_contain_text("+1 damage")
    player.press(player.page.locator(".rack"))
    expect(player.page.get_by_role("dialog")).to_contain_text("Waiting for the shot")


def test_any_names_stay_text_and_fit_a_phone(visit, server):
    names = ["W" * 40, "<b>Bold</b>", "constructor", "雷鳴" * 20, "رعد", "__proto__"]
    card = {"copies": 1, "when": "either", "effects": [{"do": "shield"}]}
    spare = {f"Spare {number}": {"copies": 0} for number in range(200 - len(names))}
    pack = tomli_w.dumps({"cards": dict.fromkeys(names, card) | spare})
    player, table, (me, rival) = first_to_move(visit, server, rules={"pack": pack, "draws": 6})
    page = player.page
    assert sorted(page.locator(".hand .card-name").all_text_contents()) == sorted(names)
    table.move(me, "fire 2")
    table.move(rival, "fire 1")
    expect(page.locator(".prompt")).to_contain_text("aims at you!")
    player.pick_up(f"{names[0]}, 1 action")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert player.overlaps(".seat, .turntable, .rack, .dock") == []
    player.press("Play it")
    expect(page.locator(".prompt")).to_contain_text("Your turn.")


def test_a_whole_game_of_the_example_pack_by_taps(visit, server):
    rules = {"pack": "example", "health": 2}
    table = TableClient(server, ["Ann"], game="shotgun", players=3, rules=rules)
    ann = visit(PHONE).sit(table.start(), "Ann")
    play_to_the_end([ann], make_a_move, random.Random(1))
    expect(ann.page.locator(".ending h2")).to_be_visible()
