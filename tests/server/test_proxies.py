"""What needs no real proxy. tests/page/test_proxy.py has nginx."""

import logging

import pytest
from fastapi.testclient import TestClient

from standoff import SetupError
from standoff.server.address import invite_for
from standoff.server.app import make_app
from standoff.server.middleware.proxies import read_proxies
from standoff.tables.links import Invite
from tests.support.serving import ok


@pytest.mark.parametrize(
    ("trusted", "peer", "claim", "seen"),
    [
        ("", "127.0.0.1", "192.0.2.9", "127.0.0.1"),
        ("127.0.0.1", "127.0.0.1", "192.0.2.9", "192.0.2.9"),
        ("127.0.0.1", "::ffff:127.0.0.1", "192.0.2.9", "192.0.2.9"),
        ("127.0.0.1", "192.0.2.5", "192.0.2.9", "192.0.2.5"),
        ("::1, 10.1.2.3/8", "::1", "192.0.2.1, 192.0.2.9, 10.0.0.2", "192.0.2.9"),
    ],
)
def test_only_a_trusted_proxy_says_whom_a_request_is_from(
    server, caplog, trusted, peer, claim, seen
):
    caplog.set_level(logging.DEBUG, "standoff.server.middleware.access_log")
    server.restart(proxies=read_proxies([trusted]))
    http = TestClient(server.http.app, client=(peer, 1), headers={"X-Forwarded-For": claim})
    for _ in range(2):
        ok(http.get("/api/games"))
    assert caplog.text.count(f" {seen} GET /api/games 200") == 2
    assert caplog.text.count("add --trusted-proxy 127.0.0.1.") == (0 if trusted else 1)


@pytest.mark.parametrize("text", ["*", "localhost", "10.0.0.1/40", "127.0.0.1:80"])
def test_a_proxy_that_is_no_address_is_refused(text):
    with pytest.raises(SetupError, match="takes an address or a network"):
        read_proxies(["127.0.0.1", text])


@pytest.mark.parametrize("path", ["/a/b", "/caf%C3%A9"])
def test_a_sub_path_may_be_stripped_or_not(server, path):
    server.running.close()
    app = make_app(server.database, Invite(f"https://example.org{path}", True), 0)
    with TestClient(app, follow_redirects=False) as http:
        for home in "", path:
            for route in "/", "/api/games", "/static/server/web/app.js":
                assert http.get(home + route).status_code == 200
            assert http.get(f"{home}/api/games/").status_code == 404
        assert http.get(f"{path}?t=x&tv").headers["location"] == f"{path}/?t=x&tv"
        assert http.get(f"{path}x/api/games").status_code == 404


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("https://example.org/?t=1", "a host and a path"),
        ("https://example.org/#top", "a host and a path"),
        ("https://me:hunter2@example.org", "a host and a path"),
        ("https://example.org/api/", "uses /api/ itself"),
    ],
)
def test_a_public_url_that_would_break_links_is_refused(url, cause):
    with pytest.raises(SetupError, match=cause) as refused:
        invite_for("127.0.0.1", 1, url)
    assert "hunter2" not in str(refused.value)
