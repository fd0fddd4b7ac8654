import random

import pytest
from playwright.sync_api import expect

from tests.forum.threads import OPENING, small
from tests.games.bang.scene import packed, scene, seat
from tests.page.tables import hosted
from tests.support.browsing import DESKTOP, MOVING_PHONE, PHONE, play_to_the_end
from tests.support.staging import Stage


def make_a_move(player, rng):
    """Answers the open prompt, using only what the page shows. It plays every card it can."""
    page = player.page
    cards = page.locator(".hand .pickable:not(.idle)").all()
    if "Discard" not in page.locator(".prompt").inner_text():
        cards = [card for card in cards if "floating" not in card.get_attribute("aria-label")]
    if page.locator(".draft").count():
        player.press(rng.choice(page.locator(".draft button").all()))
    elif page.get_by_role("button", name="Choose a card…").count():
        player.press("Choose a card…")
        player.press(rng.choice(page.locator("#sheet .pickable").all()))
    elif page.get_by_role("button", name="Heal…").count():
        player.press("Heal…")
        for index in (0, 1):
            player.press(page.locator("#sheet .pickable").nth(index))
        player.press("Give them up")
    elif cards:
        player.pick_up(rng.choice(cards))
        player.press(rng.choice(page.locator(".seat.lit, .actions .primary").all()))
        if page.locator("#sheet[open]").count():
            player.press(rng.choice(page.locator("#sheet :is(.pickable, .primary)").all()))
    else:
        player.press(page.locator(".actions > .button"))


def as_sheriff(visit, server, opening=OPENING, name="Ada", device=PHONE):
    player = visit(device).sit(hosted(server, [name], opening=opening).start(), name)
    expect(player.page.locator(".prompt")).to_contain_text("Your turn.")
    return player


def test_two_people_and_five_bots_play_a_whole_game(visit, server):
    ann, bob, rng = visit(MOVING_PHONE), visit(DESKTOP), random.Random(1)
    link = ann.make_table(server.url, "Ann", players=7, preset="table", life=1, sheriff_bonus=0)
    bob.join(link, "Bob")
    ann.press("Start with 5 bots")
    play_to_the_end([ann, bob], make_a_move, rng)
    casts = [p.page.get_by_label("The players").locator("li").all_inner_texts() for p in (ann, bob)]
    assert casts[0] == casts[1]
    assert [sum(role in line for line in casts[0]) for role in ("Deputy", "Outlaw")] == [2, 3]
    won = any(line.startswith("Ann") and "won" in line for line in casts[0])
    expect(ann.page.locator(".ending h2")).to_have_text("You win!" if won else "You lose")
    assert ann.page.evaluate("document.documentElement.scrollWidth") == 360


def test_targets_are_lit_and_a_wrong_one_says_why(visit, server):
    ada = as_sheriff(visit, server)
    expect(ada.seat("Dot")).to_contain_text("3 away")
    ada.pick_up("Shoot")
    expect(ada.page.locator(".seat.lit .name")).to_have_text(["Bram", "Dr. G"])
    ada.press(ada.seat("Dot"))
    expect(ada.toast).to_have_text("Dot is at distance 3 and your range is 1.")
    ada.press(ada.seat("Bram"))
    expect(ada.seat("Bram").get_by_label("3 of 4 lives")).to_be_visible()
    ada.press("Log")
    expect(ada.page.get_by_role("log")).to_contain_text("Ada shoots at Bram.")


def test_a_turn_under_forum_rules_ends_with_a_discard_by_taps(visit, server):
    opening = small(ann="W. Kid - [1/5]/()/(0)/(Duel, Miss)")
    ann, rng = as_sheriff(visit, server, opening, "Ann"), random.Random(1)
    ann.answer(lambda *_: ann.press("End turn"), rng)
    expect(ann.page.locator(".prompt")).to_contain_text("Discard")
    ann.answer(make_a_move, rng)
    expect(ann.page.locator(".log")).to_contain_text("Ann discards")


def test_cards_seats_and_rules_can_be_read_by_tapping(visit, server):
    ada = as_sheriff(visit, server)
    sheet = ada.page.get_by_role("dialog")
    for target, words in [
        (ada.seat("Cleo"), "Use a Shoot as a Miss"),
        ("Deck 59", "Gatling"),
        ("Rules", "Emiliano Sciarra"),
    ]:
        ada.press(target)
        expect(sheet).to_contain_text(words)
        ada.press("Close")
    ada.pick_up("Steal")
    expect(ada.page.locator(".prompt")).to_contain_text("Take a card")
    ada.press(ada.seat("Bram"))
    ada.press("steal Gun 4 from Bram")
    expect(ada.page.locator(".hand").get_by_role("button", name="Gun 4")).to_be_visible()


def test_ketchum_heals_by_taps(visit, server):
    ann = as_sheriff(visit, server, small(ann="S. Ketchum - [2/5]/()/(1)/(Duel)"), "Ann")
    heal_by_taps(ann, "Duel", "floating Miss")
    expect(ann.seat("Ann").get_by_label("3 of 5 lives")).to_be_visible()


def heal_by_taps(player, *cards):
    player.press("Heal")
    for card in cards:
        player.press(player.page.get_by_role("dialog").get_by_role("button", name=card))
    player.press("Give them up")


def test_ketchum_heals_on_anothers_turn_and_is_asked_before_he_is_robbed(visit, server):
    bob = visit(PHONE)
    hand = ["Duel", "Shoot", "Beer", "Saloon"]
    game = scene(ann=seat(hand=["Steal", "Destroy"]), bob=seat("S. Ketchum", life=1, hand=hand))
    stage = Stage(bob, server.url, game, seat=1)
    heal_by_taps(bob, "Duel", "Shoot")
    expect(bob.seat("Bob").get_by_label("2 of 4 lives")).to_be_visible()
    stage.plays("steal Beer from Bob")
    expect(bob.page.locator(".prompt")).to_contain_text("Ann is about to steal your Beer!")
    bob.press("Pass")
    expect(bob.page.locator(".latest")).to_contain_text("Ann steals Beer from Bob's hand.")


def test_an_ability_is_aimed_paid_for_and_takes_a_card_by_taps(visit, server):
    ann = visit(PHONE)
    mine = seat("Faro Nell", life=3, hand=["Snake Oil", "Duel", "Ricochet"], in_play=["Lariat"])
    bob = seat("Parson Pike", hand=["Hollow Point"], in_play=["Pack Mule", "Rattlesnake"])
    game = scene(rules={"pack": "example"}, ann=mine, bob=bob, dot=seat(in_play=["Pocket Watch"]))
    stage = Stage(ann, server.url, game)
    ann.press("Use Lariat")
    expect(ann.page.locator(".seat.lit .name")).to_have_text(["Bob", "Dot"])
    ann.press(ann.seat("Bob"))
    expect(ann.page.locator(".prompt")).to_contain_text("Discard 1. That is the cost.")
    ann.pick_up("Duel")
    ann.press("Discard Duel")
    ann.press("Choose a card…")
    ann.press(ann.sheet.get_by_role("button", name="Pack Mule"))
    ann.pick_up("Snake Oil")
    ann.press(ann.seat("Ann"))
    expect(ann.page.locator(".prompt")).to_contain_text("That is the cost.")
    assert stage.moves == [
        "use Lariat on 2",
        "discard Duel",
        "take Pack Mule from 2 (in play)",
        "play Snake Oil on 1",
    ]


def test_an_ability_with_no_target_shows_its_cost_and_waits_to_be_confirmed(visit, server):
    ann = visit(PHONE)
    game = scene(rules={"pack": "example"}, ann=seat("Faro Nell", life=3), bob=seat(hand=["Beer"]))
    stage = Stage(ann, server.url, game)
    ann.press("Use Faro Nell")
    expect(ann.page.locator(".prompt")).to_contain_text("you may give up a life")
    expect(ann.page.locator(".seat:is(.lit, .dimmed)")).to_have_count(0)
    ann.press("Cancel")
    ann.press("Use Faro Nell")
    assert stage.moves == []
    ann.press("Use it")
    expect(ann.page.locator(".log")).to_contain_text("Faro Nell")
    assert stage.moves == ["use Faro Nell"]


def test_a_role_is_not_covered_by_the_distance(visit, server):
    bob = visit(PHONE)
    Stage(bob, server.url, scene(7, turn="bob", bob=seat(hand=["Shoot"])), seat=1)
    bob.pick_up("Shoot")
    expect(bob.page.locator(".seat.lit .role.sheriff")).to_be_visible()
    assert bob.overlaps(":is(.role, .distance):visible") == []
    assert bob.page.locator(".sheriff span").evaluate("one => one.scrollWidth <= one.clientWidth")


def test_a_demand_says_what_it_asks_for(visit, server):
    bob = visit(PHONE)
    game = scene(
        rules={"pack": "example"}, ann=seat(hand=["Spilled Drink"]), bob=seat(hand=["Beer"])
    )
    Stage(bob, server.url, game, seat=1).plays("play Spilled Drink")
    expect(bob.page.locator(".prompt")).to_have_text(
        "Spilled Drink! Give up a Beer, or lose a life."
    )
    bob.press("Answer with Beer")
    expect(bob.page.locator(".hand")).to_contain_text("Your hand is empty.")


def test_any_name_stays_text_and_a_card_with_two_uses_asks_which(visit, server):
    long, hero = "Donaudampfschifffahrtsgesellschaftsrevol", "constructor"
    rules = packed(
        f"""cards.Duel.name = "<b>Bold"
        cards.Beer.name = "__proto__"
        cards.Miss.name = "雷鳴"
        cards.Volcanic.name = "{long}"
        cards.Saloon.name = "Last Chance Saloon at the Trail's End"
        characters.{hero}.counts_as = {{ as = "shoot" }}"""
    )
    hand = ["<b>Bold", "__proto__", "雷鳴", long, "Last Chance Saloon at the Trail's End"]
    ann = visit(PHONE)
    game = scene(rules=rules, ann=seat(hero, hand=hand), bob=seat(hand=hand, in_play=[long]))
    stage = Stage(ann, server.url, game)
    expect(ann.page.locator(".hand .card-name")).to_have_text(hand)
    ann.pick_up("<b>Bold")
    ann.press(ann.seat("Dot"))
    ann.press("Shoot Dot with <b>Bold")
    expect(ann.page.locator(".latest")).to_contain_text("Dot is hit")
    assert stage.moves == ["shoot 4 with <b>Bold"]
    assert ann.page.evaluate("document.documentElement.scrollWidth") == 360
    assert ann.page.locator(".hand .card").evaluate_all(
        "cards => cards.every(card => card.scrollWidth <= card.clientWidth)"
    )


def test_the_dock_tells_of_a_float_that_stays_and_a_beer_that_fails(visit, server):
    ann = as_sheriff(visit, server, small(ann="W. Kid - [5/5]/()/(0)/(Miss)"), "Ann")
    ann.pick_up(ann.page.locator(".hand").get_by_role("button", name="Miss").first)
    ann.press("Float Miss")
    ann.pick_up(ann.page.locator(".dock").get_by_role("button", name="floating Miss"))
    ann.press("Why can't I?")
    expect(ann.toast).to_contain_text("your floats stay")

    duellist = visit(PHONE)
    game = scene(ann=seat(life=1, hand=["Duel", "Beer", "Shoot"]), bob=seat(hand=["Shoot"]))
    Stage(duellist, server.url, game).plays("duel Bob", "shoot")
    expect(duellist.page.locator(".prompt")).to_contain_text("last life. No Beer saves you")


@pytest.mark.parametrize(("dead", "words"), [(3, "you have lost"), (1, "your side plays on")])
def test_the_dead_read_whether_they_can_still_win(visit, server, dead, words):
    player = visit(PHONE)
    Stage(player, server.url, scene(bob=seat(life=0), dot=seat(life=0)), seat=dead)
    expect(player.page.locator(".prompt")).to_contain_text(words)


def test_a_seat_survives_a_reload_and_a_server_restart(visit, server):
    ada = as_sheriff(visit, server, device=DESKTOP)
    ada.pick_up("Miss")
    ada.press("Float Miss")
    log = ada.page.get_by_role("log")
    expect(log).to_contain_text("Ada floats a Miss.")
    ada.page.reload()
    expect(log).to_contain_text("Ada floats a Miss.")
    server.kill()
    expect(ada.page.get_by_text("Reconnecting")).to_be_visible()
    server.start()
    expect(ada.page.get_by_text("Reconnecting")).to_be_hidden()
    ada.pick_up("Miss")
    ada.press("Float Miss")
    expect(log.get_by_text("Ada floats a Miss.")).to_have_count(2)


def test_names_are_text_and_never_markup(visit, server):
    name = "<img src=x onerror=alert(1)>"
    host, watcher = visit(DESKTOP), visit(PHONE)
    watcher.page.goto(host.make_table(server.url, name, players=4))
    expect(watcher.page.locator(".player-list")).to_contain_text(name)
    host.press("Start with 3 bots")
    expect(host.page.locator(".draft")).to_be_visible()
    # Now, since the bots may end the game before the host is asked again.
    expect(watcher.page.locator(".prompt")).to_contain_text("You are watching")
    host.answer(make_a_move, random.Random(1))
    expect(host.page.get_by_role("log")).to_contain_text(f"{name} plays as")
    expect(watcher.page.locator("main")).to_contain_text(name)
    assert not any(p.page.locator("main img").count() for p in (host, watcher))


@pytest.mark.parametrize("players", [4, 5, 6, 7])
def test_seats_never_overlap_or_leave_the_screen(visit, server, players):
    lines = OPENING.replace("Bram", "B" * 32).splitlines()
    opening = "\n".join(lines[: players + 1] + lines[8:])
    ada = as_sheriff(visit, server, opening, device=DESKTOP)
    for width, height in (360, 640), (768, 1024), (1280, 720), (740, 360):
        ada.resize({"width": width, "height": height})
        assert ada.overlaps(".seat, .pile, .dock") == [], (width, height)


def test_no_screen_has_a_serious_accessibility_fault(visit, server, axe):
    ada = visit(PHONE)
    ada.page.goto(f"{server.url}/?game=bang")
    ada.press(ada.page.get_by_text("House rules"))
    assert axe(ada.page) == []
    ada.make_table(server.url, opening=OPENING)
    ada.press(ada.page.locator(".player-list li", has_text="Ada").get_by_role("button"))
    expect(ada.page.locator(".player-list .you")).to_contain_text("Ada")
    assert axe(ada.page) == []
    ada.press("Start with")
    ada.pick_up("Duel")
    assert axe(ada.page) == []
    ada.press("Rules")
    assert axe(ada.page) == []
