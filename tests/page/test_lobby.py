from playwright.sync_api import expect

from tests.forum.threads import OPENING
from tests.support.browsing import DESKTOP, PHONE


def test_house_rules_come_from_the_form_and_everyone_sees_them(visit, server):
    host, guest = visit(DESKTOP), visit(PHONE)
    page = host.page
    page.goto(f"{server.url}/?game=bang")
    host.press(page.get_by_text("House rules"))
    page.get_by_label("Starting life").fill("12")
    host.press("Make a table")
    expect(page.locator(".form-error")).to_contain_text("from 1 to 9, not 12")
    page.get_by_label("Starting life").fill("2")
    host.press(page.locator("[name=preset][value=table]"))
    page.locator("[name=deck]").select_option("open")
    host.press("Make a table")
    guest.page.goto(page.get_by_label("Send friends this link").input_value())
    changed = guest.page.get_by_label("House rules").locator("li")
    expect(changed).to_have_text(["Hands: hidden", "Misses: live", "Starting life: 2"])
    expect(guest.page.get_by_role("button", name="Start")).to_have_count(0)


def test_a_faulty_roster_is_explained_and_kept_for_mending(visit, server):
    host, faulty = visit(PHONE), OPENING.replace("Duel, Miss", "Dual, Miss")
    host.page.goto(f"{server.url}/?game=bang")
    host.press(host.page.get_by_text("Start from a forum roster"))
    host.page.get_by_label("Roster and deck").fill(faulty)
    host.press("Make a table")
    expect(host.page.locator(".form-error")).to_contain_text(
        'line 2: There is no card called "Dual"'
    )
    expect(host.page.get_by_label("Roster and deck")).to_have_value(faulty)


def test_a_name_being_typed_survives_an_arrival_and_a_taken_one_is_refused(visit, server):
    host, slow, quick = visit(DESKTOP), visit(PHONE), visit(PHONE)
    link = host.make_table(server.url, "Ann")
    slow.page.goto(link)
    slow.page.get_by_label("Your name").fill("bob")
    quick.join(link, "Bob")
    expect(slow.page.locator(".player-list")).to_contain_text("Bob")
    slow.press("Join")
    expect(slow.page.locator(".form-error")).to_contain_text("Someone called Bob is already here")


def test_the_bots_level_is_remembered_shown_to_all_and_changed_by_the_host(visit, server):
    host, guest = visit(PHONE), visit(PHONE)
    host.page.goto(server.url)
    host.press(host.page.get_by_role("radio", name="Hard"))
    guest.page.goto(host.make_table(server.url, "Ann", game="raygun", players=2))
    expect(guest.page.locator(".game-header")).to_contain_text("Hard bots")
    expect(guest.page.get_by_role("radio")).to_have_count(0)
    host.press(host.page.get_by_role("radio", name="Easy"))
    expect(guest.page.locator(".game-header")).to_contain_text("Easy bots")
    host.page.goto(server.url)
    host.press(host.page.get_by_role("article", name="Ray Gun").get_by_text("Play now"))
    expect(host.page.locator(".offer")).to_be_visible()
    host.choose("Manage players")
    expect(host.sheet.get_by_text("easy bot")).to_have_count(5)
