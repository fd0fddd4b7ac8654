import random
import re

import pytest
import tomli_w
from playwright.sync_api import expect

from tests.games.raygun.scene import HORNET, IRON, Scene
from tests.page.tables import hosted
from tests.support.browsing import DESKTOP, MOVING_PHONE, PHONE, SMALL_PHONE, play_to_the_end
from tests.support.serving import wait_for
from tests.support.staging import Stage

PARTS = ".seat, .middle, .corner, .dock"
# Records the countdown's shouts, and whether the log or the title gave the result away first.
NOTE_SHOUTS = """() => {
  window.shouts = [];
  window.spoiled = false;
  const watcher = new MutationObserver(() => {
    const told = document.querySelector('.lines [data-kind="fired"]');
    const counting = document.querySelector(".prompt")?.textContent.includes("Weapons up");
    if (counting && (told || document.title.includes("Your move"))) spoiled = true;
  });
  for (const part of [".lines", "title"]) {
    watcher.observe(document.querySelector(part), { childList: true });
  }
  new MutationObserver((changes) => {
    const added = changes.flatMap((change) => [...change.addedNodes]);
    shouts.push(...added.filter((node) => node.querySelector(".shout")).map((n) => n.textContent));
  }).observe(document.querySelector(".effects"), { childList: true });
}"""


def make_a_move(player, rng):
    """Answers the open prompt, using only what the page shows. It never folds."""
    page = player.page
    if page.locator(".offer").count():
        player.press(rng.choice(page.locator(".offer button").all()))
    elif page.locator(".go:disabled").count():
        player.press(rng.choice(page.locator(".seat.lit").all()))
    else:
        player.press(page.locator(".go"))


def seated(visit, server, devices, players, **rules):
    table = hosted(server, devices, game="raygun", players=players, rules=rules).start()
    return [visit(device).sit(table, name) for name, device in devices.items()]


def pick(person):
    person.press(person.page.locator(".offer button").first)


def test_a_game_of_ten_is_played_to_the_end_by_taps(visit, server):
    (ann,) = seated(visit, server, {"Ann": PHONE}, 10, shields=1, crystals=1)

    def move_once_the_bots_have(player, rng):
        # Bots that are still aiming could fold, and change the buttons under the finger.
        expect(player.page.locator(".seat.awaited")).to_have_count(1)
        make_a_move(player, rng)

    play_to_the_end([ann], move_once_the_bots_have, random.Random(1))
    expect(ann.page.get_by_label("The players").locator("li")).to_have_count(10)
    expect(ann.page.locator(".ending h2")).to_contain_text(re.compile("You win|You lose|A draw"))
    assert ann.page.evaluate("document.documentElement.scrollWidth") == 360


def test_everyone_sees_the_aiming_the_countdown_and_the_report(visit, server, axe):
    ann, bob, cy = people = seated(
        visit, server, {"Ann": PHONE, "Bob": PHONE, "Cy": MOVING_PHONE}, 3
    )
    expect(ann.page.locator(".offer")).to_be_visible()
    assert axe(ann.page) == []
    for person in people:
        pick(person)
    expect(ann.page.locator(".seat.lit")).to_have_count(2)
    ann.press(ann.seat("Bob"))
    expect(bob.page.locator(".beam.at-me.loose")).to_have_count(1)
    expect(ann.page.locator(".prompt")).to_contain_text("Aiming at Bob.")
    ann.press(ann.seat("Cy"))
    expect(bob.seat("Ann")).to_contain_text("→ Cy")
    expect(bob.page.locator(".beam.at-me")).to_have_count(0)
    bob.press("Taunt")
    bob.press("Pull the trigger")
    expect(cy.page.locator(".latest")).to_contain_text('Bob: "Go on. Pull the trigger."')
    # A bubble that is fading would count as poor contrast.
    expect(ann.page.locator(".latest")).to_contain_text("Pull the trigger")
    expect(ann.page.locator(".bubble")).to_have_count(0)
    assert axe(ann.page) == []
    cy.press("Fold")
    expect(ann.page.locator(".prompt")).to_contain_text("Aiming at Bob.")
    ann.press(ann.seat("Cy"))
    expect(ann.toast).to_contain_text("Cy has folded")
    cy.page.evaluate(NOTE_SHOUTS)
    for word in "Ready", "Stay":
        ann.press(word)
        bob.press(word)
    wait_for(lambda: "FIRE!" in cy.page.evaluate("shouts"))
    assert not cy.page.evaluate("spoiled")
    assert cy.page.evaluate("shouts")[:5] == ["Targets locked!", "3", "2", "1", "FIRE!"]

    def allow_every_shot():
        for person in people:
            if person.page.get_by_role("button", name="Allow", exact=True).count():
                person.answer_if_asked(make_a_move, None)
        return ann.page.locator(".offer, .ending").count()

    wait_for(allow_every_shot)
    ann.page.reload()
    ann.press("Last round")
    sheet = ann.page.get_by_role("dialog")
    for words in "Round 1", "Ann → Bob", "Bob → Ann", "folded":
        expect(sheet).to_contain_text(words)
    assert axe(ann.page) == []
    ann.press("Close")
    ann.press("Weapons")
    expect(sheet).to_contain_text("Your deflector works in mutual fire too.")


@pytest.mark.parametrize("players", [2, 7, 10])
def test_seats_never_overlap_or_leave_the_screen(visit, server, players):
    (ann,) = seated(visit, server, {"A" * 32: SMALL_PHONE}, players)
    # The choice of weapons is the tallest dock, and leaves the table least room.
    expect(ann.page.locator(".offer")).to_be_visible()
    for device in (SMALL_PHONE, DESKTOP):
        ann.resize(device["viewport"])
        assert ann.overlaps(PARTS) == []


def test_a_seat_shows_its_counts_its_weapon_and_all_of_its_outcome(visit, server):
    game = Scene("Sore Loser", HORNET, IRON, rules={"crystals": 20}).play("bob ann ann")
    ann = visit(SMALL_PHONE)
    Stage(ann, server.url, game, seat=2)
    outcome = ann.seat("ann").locator(".doing")
    expect(outcome).to_have_text("Hit, won 1")
    expect(ann.page.locator(".held")).to_have_count(3)
    assert outcome.evaluate("label => label.scrollWidth <= label.clientWidth")
    assert ann.overlaps(".seat .tokens, .held") == []


def test_a_game_with_the_example_pack_is_played_to_the_end_by_taps(visit, server):
    (ann,) = seated(visit, server, {"Ann": PHONE}, 2, pack="example", shields=0, crystals=2)
    ann.press("Weapons")
    sheet = ann.page.get_by_role("dialog")
    expect(sheet.locator(".weapon", has_text="Service Blaster")).to_contain_text("No ability.")
    expect(sheet).to_contain_text("The warranty was void")
    ann.press("Close")

    def move_once_the_bot_has(player, rng):
        expect(player.page.locator(".seat.awaited")).to_have_count(1)
        make_a_move(player, rng)

    play_to_the_end([ann], move_once_the_bot_has, random.Random(1))
    expect(ann.page.locator(".ending h2")).to_be_visible()


def test_any_name_stays_text_and_only_the_announced_ability_is_shown(visit, server):
    names = {"Robin Hood": "constructor", "Overclocker": "<b>رعد</b>", "Porcupine": "W" * 40}
    cards = {old: {"name": new} for old, new in names.items()}
    pack = tomli_w.dumps({"extends": "example", "cards": cards})
    game = Scene(*names.values(), rules={"pack": pack}, shields={"ann": 0})
    ann = visit(SMALL_PHONE)
    stage = Stage(ann, server.url, game.fire("cy ann bob"))
    card, prompt = ann.page.locator(".rack .weapon"), ann.page.locator(".prompt")
    expect(card).to_contain_text("<b>رعد</b>")
    expect(prompt).to_contain_text("It would hit you 2 times, and make bob pay a crystal.")
    stage.plays("allow", "allow", "allow")
    expect(card).to_contain_text("constructor")
    expect(card.locator("use")).to_have_attribute("href", re.compile("#tractor-beam$"))
    expect(card.locator("small")).to_have_text("If you have no shield, your deflector is 4 higher.")
    stage.plays("allow", "allow", "allow")
    expect(card).to_contain_text("W" * 40)
    assert card.evaluate("card => card.scrollWidth <= card.clientWidth")
    assert ann.overlaps(PARTS) == []
