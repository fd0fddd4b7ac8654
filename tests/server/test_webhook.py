"""The webhook, against a mock on loopback."""

import asyncio
import json
import logging
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

from standoff import SetupError
from standoff.cli.desk_session import hall_in
from standoff.server.bodies import NewDesk
from standoff.server.desk import settings, webhook
from standoff.server.desk.setting_up import open_desk
from tests.support.moderating import DeskClient, players
from tests.support.serving import TableClient, ok, wait_for

SECRET = "s3cret-of-the-hook"


class Mock(ThreadingHTTPServer):
    """`script` has the answers to give first. `events` has what came, and the sender's waits."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.script, self.events, self.taken = [], [], []
        self.open = threading.Event()
        self.open.set()
        self.url = f"http://127.0.0.1:{self.server_port}/api/webhooks/1/{SECRET}?thread_id=7"

    def text(self):
        return "\n".join(body["content"] for body in self.taken).replace("\u200b", "")


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        mock = self.server
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        mock.path = self.path
        mock.events.append("asked")
        mock.open.wait()
        status, headers, answer = mock.script.pop(0) if mock.script else (200, {}, b"")
        if status is None:
            return
        if status == 200:
            mock.taken.append(body)
        self.send_response(status)
        for name, value in {**headers, "Content-Length": len(answer)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(answer)

    def log_message(self, *_):
        pass


@pytest.fixture
def mock(server, monkeypatch, caplog):
    """The sender's waits are noted, and take no time."""

    async def sleep(seconds):
        if seconds:
            hook.events.append(seconds)
        await asyncio.sleep(0.01)

    caplog.set_level(logging.DEBUG)
    monkeypatch.setattr(webhook, "GATHER_SECONDS", 0)
    monkeypatch.setattr(webhook, "asyncio", SimpleNamespace(Event=asyncio.Event, sleep=sleep))
    with Mock() as hook:
        threading.Thread(target=hook.serve_forever, args=[0.01], daemon=True).start()
        server.restart(webhook=hook.url)
        yield hook
        hook.open.set()
        server.running.close()
        hook.shutdown()
    assert not any(SECRET in record.getMessage() for record in caplog.get_records("call"))


def hooked(desk, on=True):
    with hall_in(str(desk.server.database)) as session:
        session.choose(desk.id)
        session.do(settings.switch_webhook, on)
    assert desk.desk()["webhook"] is on
    return desk


def test_it_gets_only_the_public_updates_of_chosen_desks_with_mentions_off(server, mock):
    ordinary, stranger = TableClient(server, players=4).start(), DeskClient.adopted(server)
    assert stranger.ask("settings", webhook=True).status_code == 422
    names = players("@everyone", "Bob", "Cy", "Dot")
    desk = hooked(DeskClient(server, players=names, preset="table"))
    wait_for(lambda: "to pick a character" in mock.text())
    desk.paste("Bob", "never dodge", private=True)
    ok(desk.ask("substitute", player="Cy", name="Zoe"))
    wait_for(lambda: "Zoe takes over" in mock.text())
    assert mock.path.endswith(f"{SECRET}?thread_id=7&wait=true")
    assert mock.text().count("to pick a character") <= 2
    assert ordinary.id not in mock.text()
    assert "Private message" not in mock.text()
    assert not any(f"is {role}" in mock.text() for role in ("an Outlaw", "the Renegade"))
    for body in mock.taken:
        assert body["allowed_mentions"] == {"parse": []}
        assert "@everyone" not in body["content"]
        assert desk.id in body["content"]
        assert len(body["content"]) <= 2000
    ok(hooked(desk, on=False).ask("substitute", player="Zoe", name="Yan"))
    hooked(stranger)
    wait_for(lambda: stranger.id in mock.text())
    assert ("Yan" in mock.text(), desk.desk()["webhook"]) == (False, False)


def test_it_waits_as_long_as_it_is_told_to(server, mock):
    mock.script = [
        (429, {"Retry-After": "7", "X-RateLimit-Reset-After": "6.5"}, b""),
        (429, {}, b'{"retry_after": 1.25}'),
        (429, {"Retry-After": "soon"}, b"[]"),
        (200, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "3.5"}, b""),
        (200, {"X-RateLimit-Remaining": "4", "X-RateLimit-Reset-After": "9"}, b""),
    ]
    desk = hooked(DeskClient.adopted(server))
    wait_for(lambda: mock.taken)
    desk.paste("Ada", "Shoot Bram")
    wait_for(lambda: "[3/4]" in mock.text())
    assert mock.events == ["asked", 7, "asked", 1.25, "asked", 8, "asked", 3.5, "asked"]


def test_an_outage_blocks_no_move_and_a_restart_loses_no_update(server, mock):
    mock.open.clear()
    mock.script = [(None, {}, b""), (None, {}, b""), (502, {}, b"")]
    desk = hooked(DeskClient.adopted(server))
    wait_for(lambda: mock.events)
    news = desk.paste("Ada", "Shoot Bram")["happens"][0]
    server.restart(webhook=mock.url)
    mock.open.set()
    wait_for(lambda: news in mock.text())
    live = server.http.portal.call(server.http.app.state.hall.table, desk.id)
    wait_for(lambda: live.row.desk.webhook.step == live.next_number)
    server.restart(webhook=mock.url)
    later = desk.paste("Ada", "Float a Miss")["happens"][0]
    wait_for(lambda: later in mock.text())
    assert mock.text().count(news) == 1


def test_it_hears_of_a_desk_that_only_commands_have_touched(server, mock):
    wish = NewDesk(game="shotgun", moderator="Max", players=players("Ann", "Bob"))
    with hall_in(str(server.database)) as session:
        opened = session.wait(open_desk(session.hall, wish, "http://127.0.0.1"))
        session.choose(opened.id)
        session.do(settings.switch_webhook, True)
    wait_for(lambda: opened.id in mock.text())


def test_a_deleted_webhook_is_not_asked_again(server, mock, caplog):
    mock.script = [(404, {}, b"")]
    desk = hooked(DeskClient.adopted(server))
    wait_for(lambda: "answered 404, so it is switched off" in caplog.text)
    desk.paste("Ada", "Shoot Bram")
    assert mock.events == ["asked"]


@pytest.mark.parametrize("url", [SECRET, f"ftp://127.0.0.1/{SECRET}", f"http://[/{SECRET}\0"])
def test_a_bad_url_is_refused_without_being_shown(url):
    with pytest.raises(SetupError, match="--webhook takes a URL") as refused:
        webhook.checked_url(url)
    assert SECRET not in str(refused.value)
