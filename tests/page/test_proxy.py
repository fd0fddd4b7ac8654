"""A recipe in docs/guide/hosting.md: two processes on PostgreSQL, behind nginx, at a sub-path."""

import random
import re
import subprocess
import sys
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from standoff.server.address import qr_svg
from tests.page.conftest import FAST_SERVER
from tests.support.browsing import DESKTOP, Visitor, follow_the_hint, play_to_the_end
from tests.support.moderating import DUEL, DeskClient
from tests.support.postgres import free_port
from tests.support.proxying import NGINX, Nginx, changed, printed
from tests.support.serving import Server, TableClient, ok

QUICK = {"game": "shotgun", "players": 2, "rules": {"health": 1}}


def site_for(servers):
    site = printed("/etc/nginx/conf.d/standoff.conf")
    one = re.search(r"upstream.*?}\n", site, re.S)[0]
    two = printed("Two processes")
    assert one == re.sub(r" +(hash|server \S+8001).*\n| max_fails=0", "", two)
    first, second = (str(server.port) for server in servers)
    two = re.sub(r"\b800([01])\b", lambda port: second if port[1] == "1" else first, two)
    # To a browser, this is another Standoff on the same host. The proxy strips its path.
    location = re.search(r" +location.*?}\n", site, re.S)[0]
    other = changed(changed(location, "/standoff/", "/other/"), "//standoff;", "//standoff/;")
    return changed(changed(site, one, two), location, location + other)


@pytest.fixture(scope="module")
def site(tmp_path_factory, postgres):
    if NGINX is None:
        pytest.skip("install nginx (on Debian: nginx-light)")
    port, db = free_port(), postgres.new_database()
    host = f"https://127.0.0.1:{port}"
    settings = changed(printed("/etc/standoff.env"), "https://example.org", host)
    with ExitStack() as stack:
        environment = stack.enter_context(pytest.MonkeyPatch.context())
        for name, value in re.findall(r"^(\w+)=(.*)", settings, re.M):
            environment.setenv(name, value)
        flags = ["--log-level", "debug"]
        servers = [
            stack.enter_context(Server(tmp_path_factory.mktemp("s"), 0, FAST_SERVER, db, flags))
            for _ in range(2)
        ]
        nginx, url = stack.enter_context(Nginx(site_for(servers), port)), f"{host}/standoff"
        http = stack.enter_context(nginx.client(url))
        yield SimpleNamespace(host=host, url=url, http=http, nginx=nginx, servers=servers)


@pytest.fixture
def arrive(browser, site):
    visitors = []

    def arrive():
        settings = {"ignore_https_errors": True, "reduced_motion": "reduce"}
        visitors.append(visitor := Visitor(browser, DESKTOP, **settings))
        visitor.remember({"guide:shotgun": "seen"}, under="/standoff/")
        return visitor

    yield arrive
    for visitor in visitors:
        visitor.context.close()
        assert visitor.faults == []
        homes = site.url, f"{site.host}/other"
        assert [url for url in visitor.requests if not url.startswith(homes)] == []


def logs(site):
    return "".join(server.errors() for server in site.servers)


def test_friends_meet_and_play_and_another_path_does_not_get_their_seats(site, arrive):
    ann, bob = arrive(), arrive()
    link = ann.make_table(site.url, "Ann", players=2, game="shotgun", health=1)
    table_id = link.removeprefix(f"{site.url}/?t=")
    assert table_id.isalnum()
    expect(ann.page.locator("img.qr")).not_to_have_js_property("naturalWidth", 0)
    assert site.http.get(f"/api/tables/{table_id}/qr.svg").content == qr_svg(link)
    bob.join(changed(link, "/?", "?"), "Bob")
    assert bob.page.url == link
    ann.press("Start")
    for player in ann, bob:
        expect(player.page.locator(".dock")).to_be_visible()
    play_to_the_end([ann, bob], follow_the_hint, None)

    bob.page.goto(site.url)
    expect(bob.page.get_by_label("My tables")).to_contain_text("Finished")
    bob.page.goto(f"{site.host}/other?t={table_id}")
    expect(bob.page.locator(".ending")).to_be_visible()
    bob.page.goto(f"{site.host}/other", wait_until="networkidle")
    expect(bob.page.get_by_role("link", name="Run a game by post")).to_be_visible()
    assert not any("/other/api" in url and "summary" in url for url in bob.requests)


def test_the_lab_and_the_desk(site, arrive):
    max_ = arrive()
    page = max_.page
    page.goto(f"{site.url}/?lab")
    max_.press(page.locator("[name=game][value=shotgun]"))
    page.locator("[name=games]").fill("20")
    page.locator("[name=seed]").fill("1")
    max_.press("Run")
    report = page.frame_locator(".figures")
    expect(report.get_by_role("heading", name="The figures")).to_be_visible(timeout=120_000)
    max_.press(report.get_by_role("link").last)
    expect(page.locator(".replay output")).to_contain_text("0 of", timeout=120_000)

    desk = DeskClient.adopted(site)
    page.goto(f"{site.url}/?desk={desk.id}#key={desk.host}")
    page.get_by_label("Text", exact=True).fill(DUEL)
    max_.press("Apply")
    expect(page.locator(".desk-header .status")).to_contain_text("Finn Cole to answer the Duel")
    (link,) = ok(desk.ask("substitute", player="Bram", plays="browser"))["links"]
    assert link["link"].startswith(f"{site.url}/?t={desk.id}#seat=")
    # Two megabytes, which is past nginx's own limit.
    assert desk.ask("post", author="Ada", text="é" * 999_999).status_code != 413


def test_a_program_finds_its_way_by_the_openapi_document_or_a_link(site):
    (served,) = ok(site.http.get("/openapi.json"))["servers"]
    assert ok(site.http.get(f"{site.host}{served['url']}/api/games"))
    table = TableClient(site, **QUICK)
    # The example trusts only the usual authorities, so it is sent round the proxy.
    direct = f"{site.servers[0].url}/standoff?t={table.id}"
    command = [sys.executable, "-m", "examples.http_bot", direct]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as bot:
        assert f"/standoff/?t={table.id}#seat=" in bot.stdout.readline()
        table.start()
        assert bot.wait(120) == 0


def test_the_server_sees_each_players_own_address_whatever_they_claim(site):
    with site.nginx.client(site.url, "127.0.0.77") as http:
        ok(http.get("/api/games", headers={"X-Forwarded-For": "127.0.0.88"}))
        ok(http.get("/healthz"))
    assert "127.0.0.77 GET /api/games 200" in logs(site)
    assert "127.0.0.88" not in logs(site)


def test_an_address_stays_on_one_process_and_moves_when_that_dies(site, arrive):
    assert "WARNING" not in logs(site) and "ERROR" not in logs(site)
    table = TableClient(site, ["Ann", "Bob"], game="shotgun", players=2).start()
    ann = arrive().sit(table, "Ann")
    (used,) = [server for server in site.servers if "/start 200" in server.errors()]
    used.kill()
    try:
        table.finish(random.Random(1))
        expect(ann.page.locator(".ending")).to_be_visible()
    finally:
        used.start()
