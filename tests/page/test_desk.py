"""Moderating in a browser."""

from playwright.sync_api import expect

from tests.forum.threads import OPENING
from tests.support.browsing import DESKTOP, PHONE
from tests.support.moderating import DUEL, ROLES, DeskClient, players
from tests.support.serving import ok

OVER_PLAIN_HTTP = "delete Navigator.prototype.clipboard"


def paste(moderator, text):
    moderator.page.get_by_label("Text", exact=True).fill(text)
    expect(moderator.page.locator(".inbox .preview")).to_have_attribute("aria-busy", "false")


def apply(moderator, text, then):
    paste(moderator, text)
    moderator.press("Apply")
    expect(moderator.page.locator(".desk-header .status")).to_contain_text(then)
    expect(moderator.page.get_by_label("Text", exact=True)).to_have_value("")


def copied(moderator, what):
    """Copies by the button, and pastes as one would into a forum."""
    page = moderator.page
    # The last copy's toast would pass for this one's.
    moderator.toast.evaluate("toast => toast.replaceChildren()")
    moderator.press(page.get_by_role("button", name=f"Copy {what}", exact=True))
    expect(moderator.toast).to_have_text(f"Copied {what}.")
    page.evaluate("document.body.append(window.forum = document.createElement('textarea'))")
    page.evaluate("forum.focus()")
    page.keyboard.press("ControlOrMeta+V")
    return page.evaluate("forum.remove(), forum.value").replace("\u200b", "")


def test_a_moderator_adopts_a_game_and_runs_several_turns(server, visit, axe):
    max_ = visit(DESKTOP)
    page = max_.page
    page.goto(server.url)
    max_.press(page.get_by_role("link", name="Run a game by post"))
    max_.press(page.get_by_label("Adopt one under way"))
    page.get_by_label("Roster and deck").fill(OPENING)
    for name, role in list(ROLES.items())[1:]:
        page.get_by_label(f"{name}'s role").select_option(role)
    max_.press("Open the desk")
    expect(page.locator("form > .error")).to_have_text("A role is still needed for Bram.")
    assert axe(page) == []
    page.get_by_label("Bram's role").select_option(ROLES["Bram"])
    page.get_by_label("Your forum takes").select_option("bbcode")
    max_.press("Open the desk")
    assert "[code]\nRoster\n1) Ada/S. Lafayette - [5/5]" in copied(max_, "the reply")
    expect(page.locator(".reply .badge")).to_have_text("Posted")

    paste(max_, "[quote]Gatling[/quote] <img src=x>, Shoot Finn")
    expect(page.locator(".faults")).to_be_visible()
    expect(page.get_by_role("button", name="Apply")).to_have_count(0)
    paste(max_, f"Howdy, all.\n{DUEL}")
    expect(page.locator(".parse-result [data-kind=ignored]").first).to_contain_text("Howdy")
    assert axe(page) == []
    apply(max_, DUEL, then="Finn Cole to answer the Duel")
    expect(page.get_by_role("radio", name="Finn Cole")).to_be_checked()
    apply(max_, "I take the hit", then="Bram to take their turn")
    expect(page.get_by_role("button", name="Copy the reply")).to_be_focused()
    reply = copied(max_, "the reply")
    assert "Ada challenges Finn Cole" in reply
    assert "1) Ada/S. Lafayette - [5/5]/(Gun 4)/(2)/" in reply

    apply(max_, "Float a Miss", then="Bram to finish")
    paste(max_, "Float a Miss")
    max_.press("It is a new post")
    expect(page.get_by_label("Text", exact=True)).to_have_value("")
    expect(page.locator(".reply pre")).to_contain_text("2) Bram/S. Killer - [4/4]/()/(2)/")
    apply(max_, "Gatling, shoot Cleo, end turn", then="Cleo to take their turn")

    max_.press("Rewind")
    assert axe(page) == []
    max_.press("Take it back")
    expect(page.locator(".desk-header .status")).to_contain_text("Bram to finish")
    max_.press("Correct")
    box = page.get_by_label("Roster and deck")
    box.fill(box.input_value().replace("Dot/V. Sam - [4/4]", "Dot/V. Sam - [2/4]"))
    max_.press(page.get_by_role("dialog").get_by_role("button", name="Apply"))
    expect(page.locator(".reply pre")).to_contain_text("Dot has 2/4 lives")
    max_.press(page.get_by_role("radio", name="a new deck list"))
    deck = page.locator(".reply pre").inner_text().partition("Deck:")[2].partition("[/code]")[0]
    apply(max_, deck, then="Bram to finish")
    expect(page.locator(".reply pre")).to_contain_text("reshuffled the deck")
    page.reload()
    expect(page.locator(".reply pre")).to_contain_text("The moderator rewinds the game")


def test_a_new_game_on_a_phone_over_plain_http(server, visit, axe):
    max_ = visit(PHONE)
    max_.page.add_init_script(OVER_PLAIN_HTTP)
    page = max_.page
    page.goto(f"{server.url}/?desk")
    max_.press(page.locator("[name=game][value=raygun]"))
    page.get_by_label("Players by post").fill("Ann\n\n<b>Bob</b>\n")
    max_.press(page.get_by_text("Add browser players or bots"))
    page.get_by_label("Players in a browser").fill("Cy")
    max_.press("Open the desk")
    expect(page.get_by_label("It came as a private message")).to_be_checked()
    expect(page.locator(".messages .badge")).to_have_text("3 to send")
    assert "Private message to" not in page.locator("#screen").inner_text()
    assert "Private message to" not in copied(max_, "the reply")
    message = copied(max_, "the message to Ann")
    assert message.startswith("Private message to Ann\n")
    expect(page.locator(".messages .badge")).to_have_text("2 to send")
    assert (axe(page), page.evaluate("document.documentElement.scrollWidth")) == ([], 360)

    link = copied(max_, "the link for Cy")
    cy = visit(PHONE)
    cy.page.goto(link)
    expect(cy.page.locator(".dock")).to_be_visible()
    expect(cy.page.locator(".tools")).not_to_contain_text("Undo")
    cy.choose("Standing orders", "never negate")
    expect(cy.page.get_by_role("button", pressed=True, name="never negate")).to_be_visible()
    expect(page.locator(".players")).to_contain_text("1 standing order")
    max_.press(page.get_by_role("radio", name="Ann"))
    paste(max_, message.splitlines()[-1])
    max_.press("Apply")
    expect(page.locator(".desk-header .status")).not_to_contain_text("Ann")
    expect(page.get_by_label("Text", exact=True)).to_have_value("")

    max_.press("Settings")
    desk_link = copied_in_a_sheet(max_)
    cy.page.goto(desk_link)
    expect(cy.page.get_by_text("cannot also moderate it")).to_be_visible()


def copied_in_a_sheet(moderator):
    moderator.press("Copy the desk's link")
    moderator.press("Close")
    box = moderator.page.get_by_label("Text", exact=True)
    box.press("ControlOrMeta+V")
    return box.input_value()


def test_the_desk_follows_changes_from_elsewhere_and_splits_a_long_reply(server, visit, axe):
    desk = DeskClient.adopted(server, players=players(browser=["Dot"]), format="discord", limit=700)
    max_ = visit(DESKTOP)
    page = max_.page
    page.goto(f"{server.url}/?desk={desk.id}#key={desk.host}")
    parts = desk.desk()["reply"]["parts"]
    for number, part in enumerate(parts, 1):
        assert desk.desk()["reply"]["due"]
        what = f"part {number} of {len(parts)} of the reply"
        assert copied(max_, what) == part.replace("\u200b", "")
    expect(page.locator(".reply .badge")).to_have_text("Posted")
    assert (len(parts) > 1, desk.host in page.url) == (True, False)

    paste(max_, "Shoot Bram")
    desk.paste("Ada", "Shoot Dr. G")
    expect(page.locator(".preview [role=alert]")).to_contain_text("The table has moved on")
    expect(page.get_by_role("button", name="Apply")).to_have_count(0)

    max_.press("Manage Bram")
    page.get_by_label("Posts also call Bram").fill("Slim")
    max_.press("Add the nickname")
    expect(page.get_by_role("button", name="Forget")).to_contain_text("Slim")
    assert axe(page) == []
    page.get_by_label("New player").fill("Zoe")
    max_.press("Change the seat")
    max_.press("Read the message to Zoe")
    expect(page.locator(".messages pre").first).to_contain_text("Outlaw")
    max_.press("Write a reminder")
    expect(page.get_by_role("dialog")).to_contain_text("Reminder: Waiting for Ada")
    max_.press("Close")
    ok(desk.ask("settings", format="plain"))
    desk.finish()
    expect(page.get_by_role("link", name="Record")).to_be_visible()
    page.goto(f"{server.url}/?desk")
    expect(page.locator(".my-desks")).to_contain_text("Finished")


def at_the_desk(visitor, desk):
    visitor.page.goto(f"{desk.server.url}/?desk={desk.id}#key={desk.host}")
    expect(visitor.page.locator(".reply pre").first).to_be_visible()
    return visitor.page


def test_a_link_that_was_never_copied_stays_due_and_in_sight(server, visit, axe):
    desk = DeskClient(server, players=players("Ann", "Bob", "Dot", "Eve", "Flo", browser=["Cy"]))
    desk.messages()
    max_ = visit({"viewport": {"width": 1280, "height": 800}})
    page = at_the_desk(max_, desk)
    expect(page.locator(".messages .badge")).to_have_text("1 to send")
    expect(page.locator(".messages")).to_be_in_viewport(ratio=1)
    assert axe(page) == []
    max_.press("New link for Cy")
    desk.take([{"to": "Cy", "link": copied(max_, "the link for Cy")}])
    assert desk.view("Cy")["seat"] is not None
    expect(page.locator(".messages .badge")).to_have_text("All sent")
    page.reload()
    expect(page.locator(".messages .badge")).to_have_text("All sent")


def test_hidden_cards_and_roles_are_corrected_on_a_phone_with_large_text(server, visit, axe):
    desk = DeskClient.adopted(server, preset="table", clock=86_400)
    # A phone enlarges text by laying the page out on fewer pixels.
    max_ = visit({**PHONE, "viewport": {"width": 240, "height": 490}})
    page = at_the_desk(max_, desk)
    max_.press("Correct")
    box = page.get_by_label("Roster and deck")
    box.fill(
        box.input_value().replace("[4/4]/()/(0)/(Miss, Miss, Prison, Shoot)", "[0/4]/()/(0)/()")
    )
    max_.press(page.get_by_text("Secret roles"))
    page.get_by_label("Bram's role").select_option("Renegade")
    page.get_by_label("EJ's role").select_option("Outlaw")
    expect(max_.sheet.locator(".happens")).to_contain_text("Roles are put right")
    assert axe(page) == []
    max_.press(max_.sheet.get_by_role("button", name="Apply"))
    expect(page.locator(".players li", has_text="Dot")).to_contain_text("Out")
    expect(page.locator(".authors label", has_text="Dot")).to_contain_text("out")
    assert desk.desk()["players"][1]["role"] == "Renegade"
    assert page.evaluate("document.documentElement.scrollWidth") == 240
    max_.press("Settings")
    expect(max_.sheet).to_be_in_viewport(ratio=1)
