import pytest
from playwright.sync_api import expect

from standoff.registry import GAMES
from tests.support.browsing import PHONE

RANCH = (GAMES["gunfight"].folder / "scenarios" / "ranch.toml").read_text(encoding="utf-8")
TEXT = f"# Señora Müller\N{RIGHT SINGLE QUOTATION MARK}s ranch\n{RANCH}"


@pytest.fixture
def host(visit, server):
    host = visit(PHONE)
    host.page.goto(f"{server.url}/?game=gunfight")
    host.press(host.page.get_by_text("House rules", exact=True))
    expect(host.page.locator("[name=scenario] :checked")).to_have_text("main street")
    host.page.locator("[name=scenario]").select_option(label="Your own file…")
    return host


def pick(host, name, content):
    file = {"name": name, "mimeType": "text/plain", "buffer": content}
    host.page.get_by_label("Scenario: your own file").set_input_files(file)


def test_a_file_reads_the_same_in_every_encoding_and_is_listed_as_own_file(host, axe):
    page, windows = host.page, TEXT.replace("\n", "\r\n")
    page.route("**/api/tables", lambda route: route.fulfill(status=503, json={}))
    files = {name: TEXT.encode(name) for name in ("utf-8", "utf-8-sig")}
    files["utf-16"] = windows.encode("utf-16")
    files["marked-be"] = ("\ufeff" + TEXT).encode("utf-16-be")
    for name, content in files.items():
        pick(host, name, content)
        expect(page.get_by_text(f"{name} is loaded.")).to_be_visible()
        with page.expect_request("**/api/tables") as sent:
            host.press("Make a table")
        assert sent.value.post_data_json["rules"]["scenario"] == TEXT, name
    assert axe(page) == []
    page.unroute("**/api/tables")
    host.press("Make a table")
    expect(page.get_by_label("House rules").locator("li")).to_have_text(["Scenario: own file"])


def test_no_table_is_made_from_a_missing_or_faulty_file(host):
    refusal = host.page.locator(".form-error")
    host.press("Make a table")
    expect(refusal).to_have_text("Scenario: choose your file, or one of ours.")
    for name, content, answer in [
        ("long.toml", b"#" * 30_001, "long.toml has 30,001 characters, and the limit is 30,000."),
        ("huge.toml", b"#" * 200_000, "huge.toml is too long"),
        ("ansi.toml", 'name = "Привет"'.encode("cp1251"), "ansi.toml is not a text file in UTF-8"),
        ("empty.toml", b"", "empty.toml is empty."),
        ("map.png", b"\x89PNG\r\n\x1a\n\0\0", "map.png is not a text file"),
        ("broken.toml", b"name = \n", "line 1"),
    ]:
        pick(host, name, content)
        expect(host.page.locator(".own-file").first).to_contain_text(name)
        host.press("Make a table")
        expect(refusal).to_contain_text(answer)
    host.page.locator("[name=scenario]").select_option(label="ranch")
    with host.page.expect_response("**/api/tables") as made:
        host.press("Make a table")
    assert made.value.ok and made.value.request.post_data_json["rules"] == {"scenario": "ranch"}
