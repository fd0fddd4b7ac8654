import pytest
from playwright.sync_api import expect

from tests.lab.boxes import BOX, NASTY
from tests.page.conftest import FAST_SERVER
from tests.support.browsing import PHONE
from tests.support.serving import Server

SLOW = {"timeout": 120_000}


@pytest.fixture(scope="module")
def shared_server(tmp_path_factory):
    """It bounds no job, so that one can go on until it is stopped."""
    flags = ["--limit", "lab-games=off", "--limit", "lab-seconds=off"]
    with Server(tmp_path_factory.mktemp("lab"), command=FAST_SERVER, flags=flags) as running:
        yield running


def test_a_rule_is_tried_read_about_watched_and_played(visit, server, axe):
    ann = visit(PHONE)
    page = ann.page
    page.goto(server.url, wait_until="networkidle")
    assert not any("/lab" in url for url in ann.requests)
    ann.press(page.get_by_role("link", name="Test a house rule"))
    ann.press(page.locator("[name=game][value=shotgun]"))
    ann.press(page.locator("[name=players][value='2']"))
    ann.press(page.get_by_text("House rules to change"))
    page.locator("[name=health]").fill("99")
    ann.press("Run")
    expect(page.locator(".submit-bar .error")).to_contain_text("not 99")
    page.locator("[name=health]").fill("2")
    expect(page.locator(".run-summary li")).to_have_text(["Health: 2"])
    assert (axe(page), page.evaluate("document.documentElement.scrollWidth")) == ([], 360)

    page.locator("[name=games]").fill("1000000000")
    page.keyboard.press("Enter")
    expect(page.get_by_role("progressbar")).to_be_visible()
    assert axe(page) == []
    page.reload()
    page.get_by_role("button", name="Stop and report").press("Enter", **SLOW)
    expect(page.locator(".verdict .warning").first).to_be_visible(**SLOW)
    expect(page.get_by_role("heading", name="Shotgun")).to_be_focused()
    report, report_url = page.frame_locator(".figures"), page.url
    expect(report.locator(".verdict")).to_have_count(0)
    expect(report.get_by_role("heading", name="The figures")).to_be_visible()
    assert (axe(page), page.evaluate("document.documentElement.scrollWidth")) == ([], 360)
    with page.expect_download() as coming:
        ann.press(page.get_by_role("link", name="CSV"))
    assert "seat" in coming.value.path().read_text("utf-8")

    ann.press(report.get_by_role("link").last)
    expect(page.locator(".replay output")).to_contain_text("0 of", **SLOW)
    expect(page.locator(".seat").first.get_by_label("2 of 2 health")).to_be_visible()
    ann.press("Step on")
    expect(page.locator(".replay output")).to_contain_text("1 of")
    assert axe(page) == []
    ann.press("End replay")

    ann.press("Play with these rules")
    page.get_by_label("Your name").fill("Ann")
    ann.press("Make a table")
    expect(page.locator(".lobby").get_by_label("House rules")).to_have_text("Health: 2")
    expect(page.locator(".game-header")).to_contain_text("2 seats")

    page.goto(report_url)
    ann.press(page.get_by_role("link", name="Change and run again"))
    job = server.http.get(f"/api/lab/jobs/{report_url.rpartition('=')[2]}").json()
    expect(page.locator("[name=seed]")).to_have_value(str(job["plan"]["seed"]))
    page.get_by_label("Try several values").select_option("draws")
    page.get_by_label("Its values").fill("5..2")
    ann.press("Run")
    expect(page.get_by_text("A range runs upward, in steps of 1 or more")).to_be_visible()
    page.get_by_label("Its values").fill("0, 2 .. 6:2")
    expect(page.locator(".run-summary li")).to_have_text(["Health: 2", "Draws: 0, 2, 4, 6"])
    expect(page.locator(".my-runs li")).to_contain_text("Health: 2")
    expect(page.locator("[name=health]")).to_have_value("2")
    page.get_by_label("Try several values").select_option("items")
    with page.expect_request("**/lab/jobs") as sent:
        page.route("**/lab/jobs", lambda route: route.fulfill(json={"id": "gone", "token": "x"}))
        ann.press("Run")
    assert sent.value.post_data_json["vary"] == {"items": [True, False]}
    expect(page.get_by_text("That job is gone.")).to_be_visible()


def test_a_pack_is_uploaded_swept_read_about_and_watched(visit, server, axe, tmp_path):
    (file := tmp_path / "box.toml").write_text(BOX + "# too long for a link\n" * 400, "utf-8")
    ann = visit(PHONE)
    page = ann.page
    page.goto(f"{server.url}/?lab")
    ann.press(page.locator("[name=game][value=raygun]"))
    ann.press(page.locator("[name=players][value='2']"))
    ann.press(page.locator("[name=pack][value='']"))
    page.get_by_label("Your pack's file").set_input_files(file)
    expect(page.locator(".run-summary li")).to_have_text(["Pack: Our box"])
    page.get_by_label("Compare it with the usual pack").uncheck()
    expect(page.locator(".run-summary")).to_contain_text("Who wins with")
    page.get_by_label("Try several values").select_option(label="Atomizer's power")
    page.get_by_label("Its values").fill("1000, 9000")
    page.locator("[name=bots]").select_option("random")
    page.locator("[name=games]").fill("20")
    page.locator("[name=seed]").fill("1")
    tags = ["Pack: Our box", "Atomizer's power: 1000, 9000"]
    expect(page.locator(".run-summary li")).to_have_text(tags)
    assert (axe(page), page.evaluate("document.documentElement.scrollWidth")) == ([], 360)
    ann.press("Run")

    expect(page.locator(".verdict")).to_be_visible(**SLOW)
    expect(page.get_by_label("What changes").locator("li")).to_have_text(tags)
    report = page.frame_locator(".figures")
    expect(report.get_by_role("heading", name="Drawing Atomizer")).to_be_visible()
    ann.press(report.locator("summary").first)
    expect(report.get_by_role("rowheader", name=NASTY).last).to_be_visible()
    assert report.locator("html").evaluate("(html) => html.scrollWidth") <= 360
    ann.press(report.get_by_role("link").first)
    expect(page.locator(".replay output")).to_contain_text("0 of", **SLOW)
    assert "variant" in page.url
    expect(page.locator(".simulated li")).to_have_text(["Pack: Our box", "Atomizer's power: 1000"])

    page.go_back()
    ann.press(page.get_by_role("link", name="Change and run again"))
    expect(page.locator(".run-summary li")).to_have_text(tags)
