import random
import re

import pytest
from playwright.sync_api import expect

from standoff.registry import GAMES
from tests.page.tables import hosted, plain_shotgun, sheriffs_turn
from tests.support.browsing import DESKTOP, PHONE, SMALL_PHONE, TV
from tests.support.serving import ok, wait_for

# Counts sounds, vibrations and animations, which a test cannot otherwise observe.
COUNT_SIGNALS = """
  window.counts = { sounds: 0, buzzes: 0, animations: 0 };
  const count = (owner, method, key) => {
    const real = owner[method];
    owner[method] = function (...given) {
      counts[key] += 1;
      return real.apply(this, given);
    };
  };
  count(AudioScheduledSourceNode.prototype, "stop", "sounds");
  count(Navigator.prototype, "vibrate", "buzzes");
  count(Element.prototype, "animate", "animations");
  window.AudioContext = class extends AudioContext {
    constructor() {
      window.audio = super();
    }
  };
"""


def counting(visitor):
    visitor.page.add_init_script(COUNT_SIGNALS)
    return visitor


def test_a_hint_rates_legal_moves_and_every_move_is_listed(visit, server, axe):
    table = sheriffs_turn(server)
    ann = visit(PHONE).sit(table, "Ann")
    labels = [option["label"].lower() for option in table.view("Ann")["options"]]
    ann.press("Hint")
    advised = ann.page.locator(".hint-panel li")
    expect(advised).to_have_count(3)
    assert {text.lower() for text in advised.locator("b").all_inner_texts()} < set(labels)
    expect(advised.locator(".chance")).to_have_text([re.compile(r"^about \d\d?%$")] * 3)
    expect(ann.page.locator(".hint-panel")).to_contain_text("estimate")
    assert axe(ann.page) == []
    ann.press("All moves")
    moves = ann.sheet.locator(".moves button")
    assert [text.lower() for text in moves.all_inner_texts()] == labels
    assert axe(ann.page) == []
    ann.press(moves.filter(has_text="Gun 2"))
    expect(ann.page.locator(".latest")).to_contain_text("Ann puts Gun 2 into play.")
    expect(ann.page.locator(".hint-panel")).to_be_empty()
    ann.press("End turn")
    expect(ann.page.locator(".prompt")).to_contain_text("Bob is playing")
    ann.press("Hint")
    expect(ann.toast).to_contain_text("Bob")


def test_a_gun_can_be_taken_back_and_a_shot_cannot(visit, server):
    ann = visit(PHONE).sit(sheriffs_turn(server), "Ann")
    gun = ann.page.locator(".hand").get_by_role("button", name="Gun 2")
    ann.pick_up("Gun 2")
    ann.press(ann.page.locator(".actions .primary"))
    expect(gun).to_have_count(0)
    ann.press(ann.page.locator(".tool.ready", has_text="Undo"))
    expect(gun).to_be_visible()
    expect(ann.page.locator(".latest")).to_contain_text("Ann takes a move back.")
    ann.pick_up("Shoot")
    ann.press(ann.seat("Bob"))
    expect(ann.seat("Bob").get_by_label("3 of 4 lives")).to_be_visible()
    expect(ann.page.locator(".tool.ready")).to_have_count(0)
    ann.press("Undo")
    expect(ann.toast).to_have_text("That move touched Bob, so it stands.")


def test_the_title_a_sound_a_buzz_and_a_voice_call_the_player_unless_switched_off(visit, server):
    table, (first, second) = plain_shotgun(server)
    player = counting(visit(PHONE)).sit(table, second)
    page = player.page
    expect(page).to_have_title("Shotgun · Standoff")
    player.press("Rules")  # a browser allows no sound before a tap
    player.press("Close")
    wait_for(lambda: page.evaluate("audio.state") == "running")

    def take_turn():
        ok(table.move(first, "fire 2"))
        expect(page).to_have_title("Your move! · Shotgun · Standoff")
        counts = page.evaluate("counts")
        ok(table.move(second, "fire 1"))
        expect(page).to_have_title("Shotgun · Standoff")
        return counts

    counts = take_turn()
    assert counts["sounds"] > 0 and counts["buzzes"] == 1
    expect(page.locator("#voice")).to_contain_text("Your turn.")
    player.press("Menu")
    for preference in "sound", "vibration":
        player.press(page.locator(f"[name={preference}][value=off]"))
    page.reload()
    player.press("Rules")
    assert take_turn() == {"sounds": 0, "buzzes": 0, "animations": 0}


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_cards_fly_without_blocking_a_tap_unless_motion_is_unwanted(visit, server, motion):
    ann = counting(visit(PHONE, reduced_motion=motion)).sit(sheriffs_turn(server), "Ann")
    ann.pick_up("Shoot")
    ann.press(ann.seat("Bob"))
    expect(ann.seat("Bob").get_by_label("3 of 4 lives")).to_be_visible()
    assert (ann.page.evaluate("counts.animations") > 0) == (motion != "reduce")
    expect(ann.page.locator(".effects")).to_have_css("pointer-events", "none")


def test_chat_reaches_players_and_spectators_and_only_players_write(visit, server, axe):
    table = sheriffs_turn(server)
    ann, bob = visit(DESKTOP).sit(table, "Ann"), visit(PHONE).sit(table, "Bob")
    watcher = visit(DESKTOP).watch(table)
    expect(watcher.toast).to_contain_text("This game has started, so you are watching.")
    ann.press("Howdy!")
    expect(bob.page.locator(".unread")).to_have_text("1 new")
    expect(bob.page.locator("#voice")).to_have_text("Ann says: Howdy!")
    bob.press("Chat")
    bob.page.get_by_label("Say something").fill("<b>Evening</b> 🤠")
    bob.press("Send")
    for reader in ann, bob, watcher:
        lines = reader.page.locator(".chat-lines li")
        expect(lines).to_have_text(["Ann: Howdy!", "Bob: <b>Evening</b> 🤠"])
    expect(bob.page.get_by_label("Say something")).to_have_value("")
    expect(watcher.page.get_by_label("Say something")).to_be_hidden()
    assert axe(bob.page) == []
    bob.press("Back to the table")
    expect(bob.page.locator(".unread")).to_have_count(0)


def test_a_tv_shows_the_public_table_large_even_in_a_players_browser(visit, server):
    table = hosted(server, ["Ann", "Bob", "Cy", "Dot"], players=4, preset="table").start()
    while table.view()["view"]["turn"] is None:
        table.step(random.Random(1))
    name, screen = table.view()["view"]["names"][1], visit(TV)
    screen.remember({f"seat:{table.id}": table.tokens[name]})
    screen.watch(table, "&tv")
    expect(screen.page.locator(".role:not(:empty)")).to_have_text(["Sheriff"])
    expect(screen.page.locator(".held .card.back").first).to_be_visible()
    expect(screen.page.locator(".hand, .held .card:not(.back)")).to_have_count(0)
    expect(screen.page.get_by_alt_text("QR code")).to_be_visible()
    assert screen.seat("Bob").bounding_box()["width"] > 300
    rng = random.Random(1)
    while table.view()["log_from"] == 0:  # until the log overflows its box
        assert table.step(rng) is None
    expect(screen.page.get_by_role("log").locator("p").nth(30)).to_be_attached()
    ok(table.post("chat", table.tokens[name], text="Draw! " * 30))
    expect(screen.page.locator(".chat-lines")).to_contain_text("Draw!")
    last_line = screen.page.get_by_role("log").locator("p").last
    expect(last_line, "the log must keep up when chat takes its room").to_be_in_viewport()
    screen.press("Menu")
    screen.press(screen.page.get_by_role("link", name="Leave TV mode"))
    expect(screen.seat(name).locator(".role")).to_have_text(re.compile("Outlaw|Renegade"))


def test_a_full_table_fits_a_small_phone_either_way_up_and_under_a_notice(visit, server):
    player = visit(SMALL_PHONE)
    for game in "bang", "shotgun", "raygun":
        names = [f"Guest {letter}" for letter in "ABCDEFGHIJ"[: GAMES[game].setup.max_players]]
        table = hosted(server, names, game=game, players=len(names)).start()
        if game != "bang":  # its draft leaves the least room already
            ok(table.post("pause", table.host, on=True))
        seen = table.view()
        player.sit(table, seen["view"]["names"][seen["waiting"][0]])
        for width, height in (740, 360), (360, 640):
            player.resize({"width": width, "height": height})
            expect(player.page.locator(".seat.mine")).to_be_in_viewport(ratio=0.99)
            assert player.overlaps(".seat, .dock, .tabletop > .rack") == []
            assert player.page.evaluate("document.documentElement.scrollHeight") == height
            if game == "raygun":
                expect(player.page.locator(".offer .paper").last).to_be_in_viewport(ratio=0.99)


def test_a_turn_is_played_by_keyboard_alone(visit, server):
    ann = visit(DESKTOP).sit(sheriffs_turn(server), "Ann")
    page = ann.page

    def reach(target, key="Tab"):
        def arrived():
            page.keyboard.press(key)
            return target.evaluate("element => element === document.activeElement")

        wait_for(arrived)
        page.keyboard.press("Enter")

    reach(page.get_by_role("button", name="Skip to your move"))
    expect(page.locator(".dock")).to_be_focused()
    reach(page.locator(".hand").get_by_role("button", name="Shoot"))
    reach(page.get_by_role("button", name=re.compile("Bob.*A target")), "Shift+Tab")
    expect(page.get_by_role("log")).to_contain_text("Ann shoots at Bob.")
    reach(page.locator(".hand").get_by_role("button", name="Gun 2"))
    reach(page.locator(".actions .primary"))
    expect(page.get_by_role("log")).to_contain_text("Ann puts Gun 2 into play.")
    expect(page.locator(".dock")).to_be_focused()
    reach(page.get_by_role("button", name="Rules"), "Shift+Tab")
    expect(ann.sheet).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Rules")).to_be_focused()
