import random

from playwright.sync_api import expect

from tests.games.lastcard.scene import pack, scene
from tests.page.tables import hosted
from tests.support.browsing import DESKTOP, MOVING_PHONE, PHONE, play_to_the_end
from tests.support.staging import Stage


def exactly(player, name):
    return player.page.get_by_role("button", name=name, exact=True)


def make_a_move(player, rng):
    """Answers the open prompt, using only what the page shows."""
    page = player.page
    if page.locator(".onward").count():
        player.press(page.locator(".onward"))
    if page.locator(".catch").count():
        player.press("Catch!")
    elif cards := page.locator(".hand .pickable:not(.idle)").all():
        player.press("Last Card!")
        player.pick_up(rng.choice(cards))
        while page.get_by_text("Why can't I?").count():  # it needs another of its number to lead
            player.pick_up(page.locator(".pickable:has([data-note=add])").first)
        player.press(rng.choice(page.locator(".seat.lit, .actions :is(.suit, .primary)").all()))
    else:
        player.press(page.locator(".actions .primary"))


def test_a_phone_plays_two_rounds_by_taps_while_a_desktop_watches(visit, server):
    ann, watcher = visit(MOVING_PHONE), visit(DESKTOP)
    # With no penalties and few cards, a round is a few turns.
    rules = {"rounds": 2, "hand_size": 2, "outlaw_penalty": 0, "bandit_penalty": 0}
    rules["catchers"] = "next"  # or a bot could catch first, and take the button from under a tap
    table = hosted(server, ["Ann"], game="lastcard", players=4, rules=rules).start()
    ann.sit(table, "Ann")
    watcher.watch(table)
    play_to_the_end([ann], make_a_move, random.Random(1))
    players = ann.page.get_by_label("The players").locator("li").all_inner_texts()
    won = any(line.startswith("Ann") and "won" in line for line in players)
    expect(ann.page.locator(".ending h2")).to_have_text("You win!" if won else "You lose")
    expect(watcher.page.locator(".ending h2")).to_have_text("Game over")
    expect(watcher.page.locator("[data-kind=round_won]")).to_have_count(2)
    expect(watcher.page.get_by_role("log")).not_to_contain_text("is dealt the")
    assert ann.page.evaluate("document.documentElement.scrollWidth") == 360


def test_sets_suits_targets_and_the_discard_are_chosen_by_taps(visit, server):
    ann = visit(PHONE)
    stage, news = Stage(ann, server.url), ann.page.locator(".latest")
    for taps, outcome in [
        (["7 of Stars", "7 of Boots", "Play 2"], "the 7 of Stars and the 7 of Boots"),
        (["7 of Boots", "7 of Stars", "Play 2"], "the 7 of Boots and the 7 of Stars"),
        (["Jack of Boots", "Name Horseshoes"], "names Horseshoes"),
        (["Bandit of Cacti", ann.seat("Cy")], "Cy has to draw 2 cards"),
        (["Take 8"], "uncovers the 6 of Horseshoes"),
    ]:
        stage.show(scene("6h 8c", "7s 7b Jb Bc", 3, 3))
        for tap in taps:
            if not isinstance(tap, str):
                ann.press(tap)
            elif " of " in tap:
                ann.pick_up(tap)
            else:
                ann.press(exactly(ann, tap))
        expect(news).to_contain_text(outcome)


def test_the_call_can_be_made_or_forgotten_and_then_caught(visit, server):
    player = visit(PHONE)
    stage, news = Stage(player, server.url), player.page.locator(".latest")
    for remembers in (True, False):
        game = scene("8c", "8s 2b", 3, 3)
        stage.show(game)
        player.pick_up("8 of Stars")
        if remembers:
            player.press("Last Card!")
        player.press(exactly(player, "Play"))
        expect(news).to_contain_text("Ann plays the 8 of Stars")
        assert ("catch 1" in game.bob.options) != remembers
    stage.show(game, seat=1)
    player.press("Let it go")
    expect(player.page.locator(".prompt")).to_contain_text("Will anyone catch it?")
    stage.show(game, seat=2)
    player.press("Catch!")
    expect(player.seat("Ann")).to_contain_text("3 in hand")


def test_the_end_of_a_round_stays_until_it_is_put_away(visit, server, axe):
    ann = visit(PHONE)
    Stage(ann, server.url, scene("8c", "8s", 3, 4, won=["bob"]))
    ann.pick_up("8 of Stars")
    ann.press(exactly(ann, "Play"))
    expect(ann.page.locator(".prompt")).to_contain_text("You win round 2")
    expect(ann.page.get_by_role("row", name="Cy").locator("td")).to_have_text(["1", "4", "0"])
    assert axe(ann.page) == []
    ann.press("On to round 3")
    expect(ann.page.locator(".hand .pickable")).to_have_count(5)
    ann.press("Round 3/5")
    expect(ann.page.get_by_role("dialog").get_by_label("won")).to_have_count(2)


def test_cards_can_be_read_by_tapping(visit, server, axe):
    ann = visit(PHONE)
    game = scene(
        "Rs 6h 8c",
        "Xb 7b 7s 10h Os",
        3,
        pack=pack('cards.Outlaw.effects = [{do = "draw", amount = 3}]'),
    )
    Stage(ann, server.url, game)
    ann.pick_up("Outlaw of Stars")
    expect(ann.page.locator(".prompt")).to_contain_text("The next player draws 3")
    ann.pick_up("7 of Boots")
    assert axe(ann.page) == []
    ann.press("Discards 3")
    expect(ann.page.get_by_role("dialog")).to_contain_text("Reverse")
    assert axe(ann.page) == []


def test_nothing_overlaps_or_leaves_the_screen(visit, server):
    ann = visit(DESKTOP)
    stage = Stage(ann, server.url)
    for rivals in range(1, 5):
        game = scene("6h 9c", 14, *[10] * rivals, won=["ann", "bob"])
        game.state.names = ("Ann", "B" * 32, *game.state.names[2:])
        stage.show(game)
        for width, height in (360, 640), (1280, 720):
            ann.resize({"width": width, "height": height})
            assert ann.overlaps(".seat, .pile, .wanted, .progress, .dock") == []


def test_a_card_may_ask_for_a_suit_and_then_a_player_and_a_penalty_may_stack(visit, server):
    player = visit(PHONE)
    game = scene("7s", "Spyglassb 1c 2c", "Dynamitec 3h 4h", 3, pack="example")
    stage = Stage(player, server.url, game)
    player.pick_up("Spyglass of Boots")
    expect(player.page.locator(".seat.lit")).to_have_count(0)
    player.press(exactly(player, "Name Cacti"))
    player.press(player.seat("Bob"))
    expect(player.page.locator(".latest")).to_contain_text("Bob shows Ann the")
    game.bob.says("play Dynamite")
    stage.show(game, seat=2)
    expect(player.page.locator(".prompt")).to_contain_text("Draw 2.")
    expect(player.page.locator(".wanted")).to_contain_text("+2 to draw")


def test_any_names_stay_text_and_on_the_screen(visit, server):
    ann, long = visit(PHONE), "W" * 40
    text = f"""
        cards.Jack.name = "constructor"
        cards.Swap.name = "<b>雷鳴"
        cards.Reverse.name = "{long}"
        suits."{"M" * 40}" = {{}}
        suits.__proto__ = {{}}
    """
    game = scene(f"7s {long}s", "constructorb <b>雷鳴s 1c", 3, 3, 3, 3, pack=pack(text))
    Stage(ann, server.url, game)
    assert ann.overlaps(".seat, .pile, .wanted, .progress, .dock") == []
    ann.pick_up("<b>雷鳴 of Stars")
    expect(ann.page.locator(".prompt")).to_contain_text("Follows its suit or another <b>雷鳴.")
    ann.pick_up("constructor of Boots")
    assert ann.page.evaluate("document.documentElement.scrollWidth") == 360
    ann.press(exactly(ann, f"Name {'M' * 40}"))
    expect(ann.page.locator(".wanted")).to_contain_text("was named")
    assert ann.overlaps(".seat, .pile, .wanted, .progress, .dock") == []


def test_the_score_is_laid_out_as_a_table(visit, server):
    ann = visit(PHONE)
    Stage(ann, server.url, scene("8c", "8s", 3, 4, won=["bob"])).plays("play 8 of Stars")
    table = ann.page.get_by_role("table")
    expect(table.get_by_role("rowheader")).to_have_text(["Ann", "Bob", "Cy"])
    assert ann.overlaps("table :is(th, td, caption)") == []
    totals = [cell.bounding_box() for cell in table.locator("tr > :last-child").all()]
    assert len({box["x"] for box in totals}) == 1
    assert table.locator(".name").evaluate_all(
        "names => names.every(name => name.clientWidth > 0 && name.scrollWidth <= name.clientWidth)"
    )


def test_what_follows_the_discard_can_be_read_in_full(visit, server):
    ann = visit(PHONE)
    Stage(ann, server.url, scene("5h", "1c 2c", 3, 3, 3, pack="example"))
    ranks = ann.page.locator(".wanted > span")
    expect(ranks).to_have_text("or 4 · 5 · 6 · Snake Oil")
    assert ranks.evaluate("e => e.scrollWidth <= e.clientWidth && e.scrollHeight <= e.clientHeight")
    ann.press("Discards 1")
    expect(ann.sheet).to_contain_text("Follow it with: Horseshoes · 4 · 5 · 6 · Snake Oil")
