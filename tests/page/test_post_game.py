import hashlib
import random
import subprocess

from playwright.sync_api import expect

from tests.forum.threads import small
from tests.page.tables import hosted, plain_shotgun
from tests.support.browsing import DESKTOP, PHONE
from tests.support.serving import ok, wait_for


def test_the_reveal_the_story_the_replay_and_a_record_that_verifies(visit, server, axe, tmp_path):
    opening = small(ann="W. Kid - [1/5]/()/(0)/(Duel)", bob="R. Doolan - [4/4]/()/(0)/(Shoot)")
    table = hosted(server, ["Ann", "Bob"], opening=opening, rules={"hands": "hidden"}).start()
    ann = visit(PHONE).sit(table, "Ann")
    page, secret = ann.page, table.view("Bob")["view"]["players"][1]["role"]
    ann.choose("Fair shuffle")
    (fingerprint,) = page.locator(".shuffle-proof dd").all_inner_texts()
    ann.press("Close")
    for name, move in ("Ann", "duel Bob"), ("Bob", "Shoot"), ("Ann", "take the hit"):
        ok(table.move(name, move))

    ann.press("Story")
    expect(page.get_by_label("The reveal").locator("li").nth(1)).to_contain_text(secret)
    expect(page.locator(".story")).to_contain_text("The Outlaws win")
    key = page.locator(".shuffle-proof dd").last.inner_text()
    assert hashlib.sha256(bytes.fromhex(key)).hexdigest() == fingerprint
    assert axe(page) == []
    with page.expect_download() as coming:
        ann.press(page.get_by_role("link", name="Download the record"))
    coming.value.save_as(tmp_path / coming.value.suggested_filename)
    _, *command = ann.sheet.locator("code").inner_text().split()
    assert command[-1] in fingerprint
    done = subprocess.run([*server.command, *command], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr

    ann.press(page.locator(".story button").last)
    expect(page.locator(".replay output")).to_have_text("3 of 3")
    page.get_by_role("slider").fill("0")
    expect(ann.seat("Ann").get_by_label("1 of 5 lives")).to_be_visible()
    expect(ann.seat("Bob").locator(".role")).to_be_empty()
    page.get_by_label("Whose view").select_option(label="Bob's view")
    expect(ann.seat("Bob").locator(".role")).to_have_text(secret)
    expect(page.locator(".hand").get_by_role("button", name="Shoot")).to_be_visible()
    ann.press("Step on")
    expect(page.locator(".latest")).to_contain_text("Ann challenges Bob to a Duel.")
    assert axe(page) == []
    ann.press("Run the replay")
    expect(page.locator(".replay output")).to_have_text("3 of 3")
    ann.press("End replay")
    expect(page.locator(".ending h2")).to_have_text("You lose")


def test_everyone_follows_to_a_rematch_and_another_game_and_the_score_adds_up(visit, server, axe):
    table, _ = plain_shotgun(server, health=1)
    ann, bob = visit(DESKTOP).sit(table, "Ann"), visit(PHONE).sit(table, "Bob")
    tv, wins = visit(DESKTOP).watch(table, "&tv"), {"Ann": 0, "Bob": 0}

    def shoot_it_out():
        first, second = table.view()["view"]["names"]
        ok(table.move(first, f"fire {second}"))
        wins[first] += 1
        best_first = sorted(wins, key=lambda name: -wins[name])
        for reader in ann, bob, tv:
            score = reader.page.get_by_label("Wins tonight").locator("li")
            expect(score).to_have_text([f"{name} {wins[name]}" for name in best_first])

    shoot_it_out()
    expect(bob.page.get_by_role("button", name="Rematch")).to_have_count(0)
    ann.press("Rematch")
    table.id = wait_for(lambda: table.view()["table"]["next"])
    for follower, mode in (ann, ""), (bob, ""), (tv, "&tv"):
        expect(follower.page).to_have_url(f"{server.url}/?t={table.id}{mode}")
    expect(bob.seat("Bob")).to_contain_text("you")
    shoot_it_out()

    ann.press("Other game")
    expect(ann.sheet).to_contain_text("Ray Gun Roulette")
    assert axe(ann.page) == []
    ann.press("Ray Gun Roulette")
    ann.press("Bring everyone along")
    expect(bob.page.locator(".game-header")).to_contain_text("Game 3")
    expect(tv.page.locator(".player-list bdi")).to_have_text(["Ann", "Bob"])
    assert axe(tv.page) == []
    ann.press("Start with")
    expect(bob.page.locator(".prompt")).to_contain_text("Pick your secret weapon")


def test_a_latecomer_takes_a_bots_seat_in_the_rematch(visit, server):
    table = hosted(server, ["Ann", "Bob"], game="shotgun", players=3, rules={"cap": 1}).start()
    late = visit(PHONE).watch(table)
    wait_for(lambda: table.step(random.Random(1)))
    visit(PHONE).sit(table, "Ann").press("Rematch")
    late.page.get_by_label("Your name").fill("Cy")
    late.press("Join")
    expect(late.page.locator(".player-list bdi")).to_have_text(["Ann", "Bob", "Cy"])
