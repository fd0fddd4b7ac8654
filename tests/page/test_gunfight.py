import re
import time
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

import standoff
from standoff.games.gunfight.rules.activation import Act
from standoff.games.gunfight.rules.shots import cover_of
from tests.games.gunfight.scene import HOUSE, WEST, begun, figure, flesh, scene, serious, turn
from tests.support.browsing import DESKTOP, MOVING_PHONE, PHONE, SMALL_PHONE, TV, play_to_the_end
from tests.support.serving import TableClient
from tests.support.staging import Stage

YARD = """
name = "<b>Yard</b>"
width = 24
depth = 24
bystanders = 0
treasure_margin = 5
[[buildings]]
name = "<i>Shed</i> & co"
corners = [[3, 3], [6, 6]]
"""
FORT = """
name = "Fort"
bystanders = 0
treasure_margin = 4
[[buildings]]
name = "Fort"
corners = [[22, 10], [50, 38]]
"""
TO_SCREEN = """(scenery, [x, y]) => {
    const point = new DOMPoint(100 * x, 100 * y).matrixTransform(scenery.getScreenCTM());
    return [point.x, point.y];
}"""


def on_screen(player, x, y):
    """The pixel of a point that is given in inches."""
    return player.page.locator(".scenery").evaluate(TO_SCREEN, [x, y])


def pixels_an_inch(player):
    return on_screen(player, 1, 0)[0] - on_screen(player, 0, 0)[0]


def tap_pixel(player, x, y):
    (player.page.touchscreen.tap if player.touch else player.page.mouse.click)(x, y)


def tap_ground(player, x, y):
    tap_pixel(player, *on_screen(player, x, y))


def tap_figure(player, name):
    box = player.page.locator(f"[data-figure='{name}'] .body").bounding_box()
    tap_pixel(player, box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def swipe(player, *fingers):
    """Each finger is the pixel where it lands, and the one where it lifts."""
    screen = player.context.new_cdp_session(player.page)
    # Fingers that lift while moving start a fling, and Chromium spends the next tap on ending it.
    # So the moves are backdated, as if the fingers had then rested.
    moved_at = time.time() - 0.2
    for kind, part in (("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1)):
        points = [
            {"x": ax + (bx - ax) * part, "y": ay + (by - ay) * part, "id": number}
            for number, ((ax, ay), (bx, by)) in enumerate(fingers)
        ]
        event = {"type": kind, "touchPoints": points, "timestamp": moved_at}
        screen.send("Input.dispatchTouchEvent", event)
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    player.page.evaluate("new Promise(requestAnimationFrame)")


@pytest.fixture
def stage(visit, server):
    def open_on(game, device=PHONE):
        player = visit(device)
        return player, Stage(player, server.url, game)

    return open_on


def duel(**mabel):
    ours = figure("Mabel", 24, 24, **mabel)
    return scene(ours, figure("Zeke", 32, 24, WEST), terrain=f"crates = [[31, 24]]{HOUSE}")


def plays(player, words):
    """Presses a button that makes a move, and waits for the table to move on."""
    player.answer(lambda *_: player.press(words), None)


def make_a_move(player, _rng):
    """Shoots if it can, and otherwise closes in."""
    page = player.page
    orders = page.locator(".orders")
    if orders.get_by_text("Suggest a spot").count():
        player.press("Suggest a spot")
    elif not orders.locator(".primary").count():
        if page.locator(".sights").count():
            player.press("Whole table")
            tap_figure(player, orders.locator(".danger").first.inner_text().splitlines()[0])
            if not orders.get_by_text(re.compile("^Fire")).count():  # a neighbour took the tap
                player.press("Back")
                player.press(orders.locator(".danger").first)
        elif orders.get_by_text("Toward").count():
            player.press(orders.get_by_text("Toward").first)
    if orders.locator(".primary").count():
        player.press(orders.locator(".primary").first)
    elif orders.get_by_text("More").count():
        player.press("More")
        player.press(page.locator(".listed").last)
    elif page.locator(".recruit").count():
        player.press(page.locator(".recruit").first)
    else:
        player.press(orders.get_by_role("button").first)


def test_a_small_game_by_touch_with_markup_in_its_names(visit, server):
    rules = {"scenario": YARD, "figures": 1}
    table = TableClient(server, ["Ann"], game="gunfight", players=2, rules=rules).start()
    ann = visit(PHONE).sit(table, "Ann")
    expect(ann.page.locator(".card-bar")).to_contain_text("<b>Yard</b>")
    expect(ann.page.locator(".sign")).to_have_text("<i>Shed</i> & co")
    play_to_the_end([ann], make_a_move, None)
    seen = table.view("Ann")
    winners = seen["result"]["winners"]
    assert seen["result"]["finished"]
    headline = "You win!" if seen["seat"] in winners else "You lose" if winners else "A draw"
    expect(ann.page.locator(".ending h2")).to_have_text(headline)
    assert ann.page.evaluate("document.documentElement.scrollWidth") == 360


def test_fingers_pan_and_zoom_and_the_view_outlasts_an_update(stage):
    player, staged = stage(duel())
    (x, y), inch = on_screen(player, 24, 24), pixels_an_inch(player)
    swipe(player, ((100, 250), (160, 290)))
    assert on_screen(player, 24, 24) == pytest.approx([x + 60, y + 40], abs=1)
    expect(player.page.locator(".prompt")).to_contain_text("Mabel acts")  # a drag is not a tap

    swipe(player, ((140, 300), (100, 300)), ((220, 300), (260, 300)))
    assert pixels_an_inch(player) == pytest.approx(2 * inch, rel=0.01)

    before = on_screen(player, 24, 24)
    staged.plays("tracking off Mabel")
    player.press(player.page.locator("[data-seat='0']"))
    expect(player.page.get_by_role("switch").first).not_to_be_checked()
    assert on_screen(player, 24, 24) == before


def test_the_preview_is_the_shot_that_is_rolled(stage):
    game = duel(wounds=(flesh("head"),))
    player, staged = stage(game, MOVING_PHONE)
    dock = player.page.locator(".dock")
    tap_figure(player, "Zeke")
    expect(dock).to_contain_text("Pistol at 8″: 2 dice, flesh wounds −1.")
    expect(dock).to_contain_text("In cover behind crate 1.")
    expect(dock.get_by_role("button", name="Fire 17%")).to_contain_text("1 die")
    expect(dock.get_by_role("button", name="Blaze 52%")).to_contain_text("4 dice")

    game.script.dice += [6, 2, 3, 4, 3, 2]
    player.pause_clock()
    plays(player, "Blaze")
    assert staged.moves == ["fire at Zeke blazing"]
    expect(player.page.locator("[data-roll=fired] .dice")).to_have_accessible_name("Dice: 6 2 3 4")
    wound = player.page.locator("[data-figure=Zeke] .mark.flesh")
    assert wound.count() == 0, "the shot is still on its way"
    player.clock.run_for(1000)
    expect(wound).to_have_count(1)


def test_a_blocked_shot_and_a_blocked_path_show_their_cause(stage):
    game = scene(figure("Mabel", 24, 24), figure("Zeke", 33, 12), terrain=HOUSE)
    player, _ = stage(game)
    tap_figure(player, "Zeke")
    expect(player.page.locator(".detail")).to_contain_text("behind a wall of the Saloon")
    expect(player.page.get_by_role("button", name="Fire")).to_have_count(0)

    tap_ground(player, 33, 17)
    expect(player.page.locator(".detail")).to_contain_text("blocked by a wall of the Saloon")
    player.press("Go up to it")
    game.script.dice += [6, 6, 6]
    plays(player, "Move here")
    assert game.spot("Mabel") == pytest.approx((29.5, 19.7), abs=0.5)


def test_each_move_button_gives_its_own_chance(stage):
    terrain = "fences = [[[27, 0], [27, 48]]]"
    game = scene(figure("Mabel", 24, 24), figure("Zeke", 40, 24, WEST), terrain=terrain)
    player, _ = stage(game, SMALL_PHONE)
    page = player.page
    expect(page.get_by_role("button", name="Roll first")).to_contain_text("1% to fall")
    tap_ground(player, 30.7, 25)
    expect(page.get_by_role("button", name="Move here")).to_contain_text("32% to arrive")
    expect(page.get_by_role("button", name="Move & fire")).to_have_text("Move & fire0% to arrive")
    expect(page.locator(".detail")).to_contain_text("Crossing fence 1 costs the highest die.")

    tap_ground(player, 21.3, 24)
    expect(page.get_by_role("button", name="Move & fire")).to_contain_text("97% to arrive")
    expect(page.locator(".detail")).to_contain_text("it can fire at no enemy")
    assert player.overlaps(".orders .button, .detail, .prompt") == []


def test_a_step_over_a_fence_is_warned_of(stage):
    terrain = "fences = [[[25, 0], [25, 48]]]"
    game = scene(figure("Mabel", 23.8, 24), figure("Zeke", 40, 24, WEST), terrain=terrain)
    player, _ = stage(game, DESKTOP)
    tap_figure(player, "Mabel")
    player.press("Reposition")
    tap_ground(player, 25.6, 24)
    expect(player.page.locator(".detail strong")).to_contain_text("obstacle")
    expect(player.page.locator(".orders .primary")).to_have_count(0)


def test_a_move_can_be_made_when_no_preview_comes(stage):
    game = duel()
    player, _ = stage(game)
    player.page.evaluate("() => { window.stagedPreview = () => Promise.reject(new TypeError()) }")
    tap_ground(player, 21, 26)
    expect(player.page.get_by_role("button", name="Move here")).to_have_text("Move here")
    game.script.dice += [6, 6, 6]
    plays(player, "Move here")
    assert game.spot("Mabel") == pytest.approx((21, 26), abs=0.15)


def test_a_knocked_out_target_is_named_as_one_and_never_urged(stage):
    theirs = [figure("Zeke", 27, 24, WEST, status="out"), figure("Pike", 24, 14, 180)]
    game = scene([figure("Mabel", 24, 24), figure("Quill", 1, 1)], theirs)
    player, _ = stage(game)
    page = player.page
    expect(page.locator(".orders .danger")).to_contain_text("Pike")
    tap_figure(player, "Zeke")
    expect(page.locator(".detail")).to_contain_text("Zeke is knocked out already.")
    expect(page.locator(".orders .primary")).to_have_count(0)
    player.press("Back")
    player.press("More")
    expect(page.locator(".listed", has_text="Zeke blazing")).to_contain_text("knocked out")
    squeezed = "rows => rows.filter(row => row.scrollHeight > row.clientHeight).length"
    assert page.locator(".listed").evaluate_all(squeezed) == 0

    player, _ = stage(scene(figure("Mabel", 24, 24), theirs[0]))
    expect(player.page.locator(".orders")).to_contain_text("Toward")
    expect(player.page.locator(".orders .danger")).to_have_count(0)


def test_a_cactus_tapped_from_the_enemys_side_leads_to_its_cover(stage):
    ours, theirs = figure("Mabel", 27, 27), figure("Zeke", 36, 24, WEST)
    game = scene(ours, theirs, terrain="cacti = [[24, 24]]")
    player, _ = stage(game)
    tap_ground(player, 24, 24)
    expect(player.page.locator(".prompt")).to_contain_text("behind cactus 1")
    game.script.dice += [6, 6, 6]
    plays(player, "Move here")
    assert cover_of(game.state, game["Mabel"], 3600, 2400) == "cactus 1"


def test_on_the_whole_table_a_tap_takes_the_nearest_of_crate_treasure_and_figure(stage):
    ours, theirs = figure("Mabel", 14, 24), figure("Zeke", 41.5, 24, WEST)
    player, _ = stage(scene(ours, theirs, terrain="crates = [[40, 24]]", treasure=[(38, 24)]))
    player.press("Whole table")
    for x, part, words in (
        (40, ".prompt", "behind crate 1"),
        (38, ".detail", "A Treasure Spot"),
        (41.5, ".prompt", "Zeke"),
    ):
        for dx, dy in ((0, 0), (-2, 0), (2, 0), (0, -2), (0, 2)):
            at = on_screen(player, x, 24)
            tap_pixel(player, at[0] + dx, at[1] + dy)
            expect(player.page.locator(part)).to_contain_text(words)
            player.press("Back")


@pytest.mark.parametrize(
    ("pike_x", "words"), [(34, "hidden from all"), (14, "not hidden from Pike")]
)
def test_ducking_back_says_whom_it_does_not_hide_from(stage, pike_x, words):
    theirs = [figure("Zeke", 32, 24, WEST), figure("Pike", pike_x, 24)]
    ours = [figure("Mabel", 24, 24), figure("Quill", 1, 1)]
    game = scene(ours, theirs, terrain="crates = [[25.2, 24]]")
    game.acts("Mabel")
    player, staged = stage(game)
    tap_figure(player, "Mabel")
    plays(player, f"Duck back {words}")
    plays(player, f"Stay down {words}")
    assert (staged.moves, game["Mabel"].ducked) == (["duck back", "do nothing"], True)


def test_a_move_warns_that_it_loses_the_aim(stage):
    player, _ = stage(duel(aim="Zeke"))
    expect(player.page.locator(".prompt")).to_contain_text("Aiming at Zeke")
    tap_ground(player, 21, 26)
    expect(player.page.locator(".detail")).to_contain_text("Moving loses the aim at Zeke.")


def test_a_lull_shows_the_middle_and_how_long_is_left(stage):
    game = duel()
    game.state.turn = 10
    player, _ = stage(game, SMALL_PHONE)
    expect(player.page.locator(".notes")).to_contain_text("nearest the middle wins in 3 turns")
    expect(player.page.locator(".notes .emblem")).to_have_class(re.compile("gang-1"))
    expect(player.page.locator(".map")).to_contain_text("Middle")


def test_a_lone_figures_joker_can_go_before_the_first_card(stage):
    game = turn([[figure("Mabel", 20, 20)], [figure("Zeke", 30, 20)]], ["Joker", "AS"])
    game.state.settle()
    player, staged = stage(game, SMALL_PHONE)
    player.press("You hold the Joker")
    player.press("At once")
    expect(player.page.locator(".orders")).to_contain_text("play it at once")
    plays(player, "Ready")
    game.script.dice += [1, 1]
    staged.plays("nominate Zeke")
    expect(player.page.locator(".prompt")).to_contain_text("Mabel acts")


def test_the_server_has_the_last_word_on_a_point(visit, server):
    rules = {"scenario": FORT}
    table = TableClient(server, ["Ann"], game="gunfight", players=2, rules=rules).start()
    ann = visit(PHONE).sit(table, "Ann")
    plays(ann, "Keep gang")
    plays(ann, "Ready")
    expect(ann.page.locator(".prompt")).to_contain_text("Deploy")
    ann.press("Whole table")
    tap_ground(ann, 36, 24)
    expect(ann.page.locator(".detail")).to_contain_text("red zone")
    ann.press("Deploy")
    expect(ann.toast).to_contain_text("Nobody is deployed in a building")


def test_stepping_throwing_and_running_off_with_the_loot(stage):
    game = scene(figure("Mabel", 6, 20, items=("stick", "loot")), figure("Zeke", 40, 40))
    game.state.steps += [Act("Mabel"), Act("Mabel")]
    player, _ = stage(game)
    tap_figure(player, "Mabel")
    player.press("Reposition")
    tap_ground(player, 6, 21)
    player.press("Face")
    tap_ground(player, 1, 21)
    plays(player, "Reposition")
    assert game.spot("Mabel") == pytest.approx((6, 21), abs=0.15)
    assert game["Mabel"].facing == pytest.approx(270, abs=2)

    player.press("Throw")
    tap_ground(player, 14, 21)
    game.script.dice += [1]
    plays(player, "Throw the stick")
    assert game.state.charges[0].x == pytest.approx(1400, abs=15)
    expect(player.page.locator(".danger-zone")).to_have_attribute("r", "300")

    tap_ground(player, -1, 21)
    game.script.dice += [2, 2, 3]
    player.press("Leave the table")
    expect(player.page.locator(".ending h2")).to_have_text("You win!")
    expect(player.page.locator(".ending .won")).to_contain_text("has the Loot")


def test_the_joker_is_planned_while_someone_else_is_awaited(stage, axe):
    gangs = [
        [figure("Mabel", 20, 20), figure("Pike", 24, 24)],
        [figure("Zeke", 30, 20), figure("Vern", 30, 24)],
    ]
    game = begun(turn(gangs, ["Joker 5H", "KS 9D"]))
    player, staged = stage(game, SMALL_PHONE)
    assert axe(player.page) == []
    player.press(player.page.locator(".recruit", has_text="Pike"))
    expect(player.page.locator(".prompt")).to_have_text("You chose Pike. Waiting for Bob.")

    player.press("Your Joker: last of all")
    player.press("Before Zeke")
    expect(player.page.locator(".joker")).to_contain_text("Your Joker: before Zeke")
    game.script.dice += [1, 1]
    staged.plays("nominate Zeke")
    expect(player.page.locator(".prompt")).to_contain_text("Pike acts")
    expect(player.page.locator(".joker")).to_have_count(0)


def test_a_keyboard_reaches_any_point_and_every_move(stage, axe):
    game = duel(wounds=(flesh("head"), serious("legs", "slowed")), hated=True)
    player, staged = stage(game, DESKTOP)
    page, inch = player.page, pixels_an_inch(player)
    page.get_by_role("application").focus()
    for key in (
        "+",
        "ArrowLeft",
        "ArrowLeft",
        "ArrowLeft",
        "ArrowDown",
        "ArrowDown",
        "ArrowDown",
        "Enter",
    ):
        page.keyboard.press(key)
    assert pixels_an_inch(player) == pytest.approx(1.25 * inch)
    expect(page.get_by_role("button", name="Move here")).to_be_visible()
    assert axe(page) == []
    page.keyboard.press("Escape")

    page.locator("[data-seat='0']").press("Enter")
    card = page.get_by_role("region", name="Mabel")
    expect(card.locator(".head .flesh, .legs .serious")).to_have_count(2)
    expect(card).to_contain_text("Serious wound, legs: slowed")
    assert axe(page) == []
    page.keyboard.press("Escape")

    page.get_by_role("button", name="More").press("Enter")
    expect(page.locator(".listed")).to_have_count(len(game.options) + 1)  # and any reposition
    page.get_by_role("button", name="Aim at Zeke").press("Enter")
    expect(page.locator(".prompt")).to_contain_text("Yancey acts")
    assert staged.moves == ["aim at Zeke"]


@pytest.mark.parametrize("device", [SMALL_PHONE, TV], ids=["phone", "tv"])
def test_thirty_figures_on_the_largest_table(stage, device):
    rules = {
        "scenario": 'name = "Plain"\nwidth = 120\ndepth = 120',
        "figures": 5,
        "quick_start": True,
    }
    match = standoff.new_match("gunfight", 6, seed=1, rules=rules)
    player, _ = stage(SimpleNamespace(match=match), device)
    expect(player.page.locator("[data-figure]")).to_have_count(len(match.state.figures))
    assert player.overlaps(".card-bar, .gang, .lenses, .dock") == []
    player.press("Whole table")
    clearing = player.page.locator(".clearing").bounding_box()
    (left, top), (right, bottom) = on_screen(player, 0, 0), on_screen(player, 120, 120)
    assert clearing["x"] < left < right < clearing["x"] + clearing["width"]
    assert clearing["y"] < top < bottom < clearing["y"] + clearing["height"]
