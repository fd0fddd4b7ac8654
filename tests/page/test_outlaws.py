import random

import pytest
import tomli_w
from playwright.sync_api import expect

from tests.games.outlaws.scene import dead, gang, outlaw, scene
from tests.support.browsing import DESKTOP, MOVING_PHONE, PHONE, SMALL_PHONE, play_to_the_end
from tests.support.staging import Stage


def make_a_move(player, rng):
    """Answers the open prompt, using only what the page shows. It is bold, to keep games short."""
    page = player.page
    if page.locator(".seat.lit").count():
        player.press(rng.choice(page.locator(".robbers button").all()))
        player.press(rng.choice(page.locator(".seat.lit").all()))
        player.press(rng.choice(page.locator("#sheet .victim button").all()))
    elif page.locator(".quick").count():
        player.press(page.locator(".quick button").last)
        player.press(page.locator(".actions .primary"))
    else:
        player.press(page.locator(".actions .button:not(.trick)").last)


def test_two_people_and_a_bot_play_a_whole_game(visit, server):
    ann, bob = visit(MOVING_PHONE), visit(DESKTOP)
    bob.join(ann.make_table(server.url, "Ann", players=3, game="outlaws", ante=50), "Bob")
    ann.press("Start with 1 bot")
    play_to_the_end([ann, bob], make_a_move, random.Random(1))
    casts = [p.page.get_by_label("The players").locator("li").all_inner_texts() for p in (ann, bob)]
    assert casts[0] == casts[1]
    won = any(line.startswith("Ann") and "won" in line for line in casts[0])
    expect(ann.page.locator(".ending h2")).to_have_text("You win!" if won else "You lose")
    assert ann.page.evaluate("document.documentElement.scrollWidth") == 360


def crowded(**settings):
    """The largest table, with long names and all that can lie on an Outlaw."""
    loaded = outlaw(1135, speed=5, reward="Mirror", wanted="A K Q J")
    return scene(
        5,
        names=("Ann", "B" * 32, "Cy", "Dorothy Parker", "Eve"),
        ann=gang(outlaw(reward="Iron Vest", wanted="K"), outlaw(40), loaded),
        bob=gang(dead(), outlaw(0, revealed=True, wanted="J"), outlaw(135, reward="Bribe")),
        cy=gang(outlaw(reward="Fast Horse", face="up"), outlaw(revealed=True), outlaw(250)),
        **settings,
    )


def test_a_bet_is_sized_by_the_slider_or_a_quick_amount(visit, server):
    ann = visit(PHONE)
    stage = Stage(ann, server.url, scene(3, ann=gang(c=outlaw(145))))
    expect(ann.page.locator(".own-hand")).to_contain_text("Pair of Aces, Ten kicker")
    ann.press(ann.page.get_by_label("Quick amounts").get_by_text("All in"))
    expect(ann.page.locator(".actions .primary")).to_have_text("All in $135")
    expect(ann.page.get_by_role("slider")).to_have_value("140")
    ann.page.get_by_role("slider").fill("70")
    ann.press("Bet $70")
    expect(ann.seat("Ann")).to_contain_text("$70")
    assert stage.moves == ["bet 70"]
    ann.press("Ranking")
    expect(ann.page.locator(".ranking li > b").first).to_have_text("Straight flush")


def test_a_holdup_shows_its_odds_and_its_dice(visit, server):
    ann = visit(PHONE)
    bob = gang(b=outlaw(speed=2, revealed=True))
    stage = Stage(ann, server.url, scene(at="holdup", bob=bob, dice=[6, 1]))
    ann.press(ann.page.locator(".robbers button").nth(1))
    ann.press(ann.seat("Bob"))
    expect(ann.page.locator(".victim").nth(1)).to_contain_text("You win a duel 50% of the time")
    ann.press("Hold up B")
    expect(ann.page.locator(".prompt")).to_contain_text("Bob is being held up")
    stage.plays("fight")
    expect(ann.page.locator(".stage .faster")).to_contain_text("Your B")
    expect(ann.page.locator(".stage .faster").get_by_label("die 6")).to_be_visible()
    assert stage.moves == ["hold up 2's B with B"]


def test_money_is_split_by_sliders_that_leave_the_stake(visit, server):
    ann = visit(PHONE)
    stage = Stage(ann, server.url, scene(at="end"))
    ann.press("Split…")
    ann.page.get_by_role("slider", name="Money on A").fill("170")
    expect(ann.page.get_by_label("Money on C, exactly")).to_have_value("30")
    ann.page.get_by_label("Money on C, exactly").fill("7")
    ann.press("Confirm")
    expect(ann.seat("Ann")).to_contain_text("Ready")
    assert stage.moves == ["split 170 123 7"]


def test_a_split_is_confirmed_only_as_it_is_shown(visit, server):
    ann = visit(PHONE)
    stage = Stage(ann, server.url, scene(at="end"))
    ann.press("Split…")
    field = ann.page.get_by_label("Money on A, exactly")
    confirm = ann.page.get_by_role("button", name="Confirm")
    for typed in "9999", "-5", "1.5":
        field.clear()
        field.press_sequentially(typed)
        expect(field).to_have_value(typed)
        expect(ann.sheet).to_contain_text("A can hold $0 to $200")
        expect(confirm).to_be_disabled()
        field.fill("45")
        expect(confirm).to_be_enabled()
    ann.press("Confirm A $45, B $155, C $100")
    expect(ann.seat("Ann")).to_contain_text("Ready")
    assert stage.moves == ["split 45 155 100"]


def test_a_lost_roll_is_shown_and_can_be_turned(visit, server):
    bob = visit(PHONE)
    game = scene(at="holdup", bob=gang(outlaw(reward="Hair Trigger")), dice=[3, 4])
    Stage(bob, server.url, game.plays("hold up Bob's A with C", "fight"), seat=1)
    expect(bob.page.locator(".prompt")).to_contain_text("It can wait until you have seen the dice")
    bob.press("Roll")
    mine = bob.page.locator(".stage .duellist", has_text="Your A")
    expect(mine).to_contain_text("=5Behind")
    bob.press("Play Hair Trigger")
    expect(mine).to_contain_text("=7Wins")


def test_a_reward_can_be_read_and_played_by_taps(visit, server):
    ann = visit(PHONE)
    Stage(ann, server.url, scene(3, ann=gang(c=outlaw(reward="Mirror"))))
    ann.press(ann.seat("Ann"))
    expect(ann.page.get_by_role("dialog")).to_contain_text("See one rival's cards")
    ann.press("Close")
    ann.press("Mirror…")
    ann.press("Play it on Cy")
    expect(ann.seat("Cy").get_by_label("Q of spades")).to_be_visible()
    expect(ann.seat("Bob").locator(".poker")).to_have_count(0)


@pytest.mark.parametrize("device", [SMALL_PHONE, DESKTOP], ids=["phone", "desktop"])
def test_the_largest_table_fits_and_has_no_serious_accessibility_fault(visit, server, axe, device):
    ann = visit(device)
    stage = Stage(ann, server.url, crowded())
    for moves, asked in [
        (["bet 20", "call", "raise to 90", "fold", "fold"], "Your bet."),
        (["call", "fold"], "Buy Rewards?"),
        (["pass", "pass", "pass", "pass", "hold up Ann's B with C"], "holds you up!"),
        (["cower"], "Move money?"),
    ]:
        stage.plays(*moves)
        expect(ann.page.locator(".prompt")).to_contain_text(asked)
        assert ann.overlaps(".seat, .pile, .pot, .round, .latest p:last-child:visible, .dock") == []
        assert axe(ann.page) == []
    ann.press("Split…")
    assert axe(ann.page) == []


LONG = "Wenceslaus Montgomery-Featherstonehaugh!"
ODD_NAMES = {
    "pack": tomli_w.dumps(
        {
            "extends": "example",
            "cards": {"Ambush": {"name": "<b>" + "W" * 37}, "Mirror": {"name": "constructor"}},
            "outlaws": {"Cactus Kate": {"name": LONG}, "Third Outlaw": {"name": "雷鳴"}},
        }
    )
}


def test_a_packs_outlaws_and_rewards_are_shown_by_their_own_names(visit, server, axe):
    ann = visit(SMALL_PHONE)
    ambush = "<b>" + "W" * 37
    mine = gang(outlaw(reward="constructor"), outlaw(name="雷鳴"), outlaw(name=LONG, reward=ambush))
    bob = gang(outlaw(name="Two-Bit Tom"), c=outlaw(speed=4))
    game = scene(5, at="holdup", ann=mine, bob=bob, dice=[3, 2], rules=ODD_NAMES)
    stage = Stage(ann, server.url, game)
    expect(ann.seat("Ann")).to_contain_text("雷鳴")
    expect(ann.seat("Bob")).not_to_contain_text("Tom")
    assert ann.overlaps(".seat, .pile, .pot, .round, .latest p:last-child:visible, .dock") == []
    assert axe(ann.page) == []
    ann.press(ann.seat("Ann"))
    expect(ann.sheet).to_contain_text("It wins a tie in a duel.")
    expect(ann.sheet).to_contain_text("See one rival's cards")
    ann.press("Close")
    ann.press(ann.page.locator(".robbers button").last)
    ann.press(ann.seat("Bob"))
    expect(ann.sheet).to_contain_text("Your victim must fight.")
    ann.press(ann.page.locator(".victim").first.get_by_role("button", name=f"With {ambush}"))
    expect(ann.page.locator(".stage .faster")).to_contain_text(LONG)
    expect(ann.seat("Bob")).to_contain_text("Two-Bit Tom")
    assert stage.moves == [f"hold up 2's A with C and {ambush}"]
    assert ann.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
