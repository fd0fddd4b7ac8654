import unicodedata

import pytest

from standoff.tables.limits import Limits
from tests.support.addresses import NEIGHBOUR, calling_from
from tests.support.moderating import players
from tests.support.serving import Server, TableClient, ok, refusal, wait_for
from tests.support.stages import without_workers

PASSWORD = "sésame 100% 開け🤠"
GUARDED = {
    "/api/tables": {"game": "shotgun"},
    "/api/desks": {"game": "shotgun", "moderator": "Max", "players": players("Ann", "Bob")},
    "/api/lab/jobs": {"game": "shotgun", "games": 1},
    "/api/lab/games": {"game": "shotgun", "seed": 1},
}


def attempt(server, password, path="/api/tables"):
    return server.http.post(path, json={**GUARDED[path], "password": password})


@pytest.mark.parametrize("path", GUARDED)
def test_only_the_password_opens_a_guarded_route(server, monkeypatch, path):
    without_workers(monkeypatch)
    server.restart(password=PASSWORD)
    for missing in None, "":
        status, detail = refusal(attempt(server, missing, path))
        assert status == 401 and "needs its password" in detail
    for wrong in PASSWORD[:-1], PASSWORD + " ", PASSWORD.upper():
        assert refusal(attempt(server, wrong, path)) == (401, "That is not this server's password.")
    assert server.http.portal.call(server.http.app.state.registry.store.count) == 0
    assert ok(attempt(server, unicodedata.normalize("NFD", PASSWORD), path))["id"]


def test_a_server_with_no_password_ignores_one(server):
    ok(attempt(server, "left over from another day"))


def test_wrong_passwords_run_out_for_that_address_alone(server, clock):
    server.restart(password=PASSWORD, limits=Limits(wrong_passwords=2))
    tries = [None, None, None, PASSWORD, PASSWORD, "a", PASSWORD, "b", "c", PASSWORD]
    statuses = [attempt(server, one).status_code for one in tries]
    assert statuses == [401, 401, 401, 200, 200, 401, 200, 401, 429, 429]
    ok(attempt(calling_from(server, NEIGHBOUR), PASSWORD))


@pytest.mark.slow
def test_guests_need_no_password_and_it_is_kept_nowhere(tmp_path, monkeypatch):
    monkeypatch.setenv("STANDOFF_PASSWORD", PASSWORD)
    monkeypatch.setenv("STANDOFF_LIMITS", "new-tables=2 chat-length=9")
    with Server(tmp_path, flags=["--limit", "chat-length=4"]) as server:
        assert attempt(server, None).status_code == 401
        table = TableClient(server, ["Ann"], game="shotgun", password=PASSWORD).start()
        assert table.post("chat", table.host, text="Howdy").status_code == 422
        ok(table.about("Ann", "remove", table.host))
        wait_for(lambda: table.view()["result"])
        ok(table.post("next", table.host))
        assert attempt(server, PASSWORD).status_code == 429
    for file in tmp_path.iterdir():
        assert b"same 100" not in file.read_bytes()
