"""The webhook, against a mock on loopback."""

import asyncio
import json
import logging
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import pairwise
from types import SimpleNamespace
from urllib.parse import parse_qs, urlsplit

import pytest

from standoff import SetupError
from standoff.cli.forum.session import open_session
from standoff.tables.desk import discord, settings, webhook
from standoff.tables.desk.create import open_desk
from standoff.tables.requests import NewDesk
from tests.support.moderating import DeskClient, players
from tests.support.serving import TableClient, ok, wait_for
from tests.support.tiers import slow_except

SECRET = "s3cret-of-the-hook"


class Mock(ThreadingHTTPServer):
    """`script` has the answers to give first, and `channel` gives the rest. `now` is the sender's
    time, and `times` says when it asked."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.script, self.times, self.taken = [], [], []
        self.now, self.channel = 1000.0, lambda path, body: (200, {}, b"")
        self.open = threading.Event()
        self.open.set()
        self.url = f"http://127.0.0.1:{self.server_port}/api/webhooks/1/{SECRET}?thread_id=7"

    def text(self):
        return "\n".join(body["content"] for body in self.taken).replace("\u200b", "")


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        mock = self.server
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        mock.path, mock.agent = self.path, self.headers["User-Agent"]
        mock.times.append(mock.now)
        mock.open.wait()
        status, headers, answer = (
            mock.script.pop(0) if mock.script else mock.channel(self.path, body)
        )
        if status is None:
            return
        if status == 200:
            mock.taken.append(body | {"path": self.path})
        self.send_response(status)
        for name, value in {**headers, "Content-Length": len(answer)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(answer)

    def log_message(self, *_):
        pass


@pytest.fixture
def mock(server, monkeypatch, caplog):
    """The sender's time passes only as it sleeps, a quarter of a second between its rounds."""

    async def sleep(seconds):
        hook.now += seconds
        await asyncio.sleep(0.001)

    caplog.set_level(logging.DEBUG)
    monkeypatch.setattr(webhook, "POLL_SECONDS", 0.25)
    monkeypatch.setattr(webhook, "asyncio", SimpleNamespace(sleep=sleep))
    monkeypatch.setattr(webhook, "time", SimpleNamespace(monotonic=lambda: hook.now))
    with Mock() as hook:
        threading.Thread(target=hook.serve_forever, args=[0.01], daemon=True).start()
        server.restart(webhook=hook.url)
        yield hook
        hook.open.set()
        server.running.close()
        hook.shutdown()
    assert not any(SECRET in record.getMessage() for record in caplog.get_records("call"))


def hooked(desk, on=True):
    with open_session(str(desk.server.database)) as session:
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
    assert mock.path == f"/api/v10/webhooks/1/{SECRET}?thread_id=7&wait=true"
    assert mock.agent.startswith("DiscordBot (")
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


def error(status, code, message):
    return status, {}, json.dumps({"code": code, "message": message}).encode()


def trouble(desk):
    return desk.desk()["webhook_trouble"] or ""


def is_sent(desk):
    return not desk.desk()["webhook_due"]


def test_it_waits_as_long_as_it_is_told_to_and_says_so(server, mock, caplog):
    mock.script = [
        (429, {"Retry-After": "7", "X-RateLimit-Reset-After": "6.5"}, b""),
        (429, {}, b'{"retry_after": 1.25}'),
        (429, {"Retry-After": "soon"}, b"[]"),
        (200, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "3.5"}, b""),
    ]
    desk = hooked(DeskClient.adopted(server))
    wait_for(lambda: mock.taken)
    desk.paste("Ada", "Shoot Bram")
    wait_for(lambda: "[3/4]" in mock.text())
    waits = [after - before for before, after in pairwise(mock.times)]
    assert (waits[:3], waits[3] >= 3.5) == ([7, 1.25, 8], True)
    assert f"failed for table {desk.id}. It answered 429. Next try in 7 seconds." in caplog.text


@pytest.mark.parametrize("version", ["", "/v6", "/v10"])
def test_a_wait_is_never_milliseconds_taken_for_seconds(server, mock, version):
    def channel(path, _):
        wait = "2" if path.startswith("/api/v10/") else "2000"
        return (200, {}, b"") if mock.times[1:] else (429, {"Retry-After": wait}, b"")

    mock.channel = channel
    server.restart(webhook=mock.url.replace("/api", f"/api{version}"))
    hooked(DeskClient.adopted(server))
    wait_for(lambda: mock.taken)
    assert mock.times[1] - mock.times[0] == 2


def test_a_site_that_has_no_versions_is_asked_as_given(server, mock):
    mock.channel = lambda path, _: (404 if "/v10/" in path else 200, {}, b"")
    desk = hooked(DeskClient.adopted(server))
    wait_for(lambda: is_sent(desk))


def test_in_a_forum_channel_each_game_gets_one_thread(server, mock):
    threads = {}

    def channel(path, body):
        thread = parse_qs(urlsplit(path).query).get("thread_id", [None])[0]
        if "thread_name" in body:
            threads[thread := str(len(mock.times))] = body["thread_name"]
        if thread is None:
            return error(400, 220001, "It needs a thread")
        if thread not in threads:
            return error(400, 10003, "Unknown Channel")
        return 200, {}, json.dumps({"channel_id": thread}).encode()

    mock.channel, url = channel, mock.url.partition("?")[0]
    server.restart(webhook=url)
    desk, other = hooked(DeskClient.adopted(server)), hooked(DeskClient.adopted(server))
    wait_for(lambda: is_sent(desk) and is_sent(other))
    server.restart(webhook=url)
    desk.paste("Ada", "Shoot Bram")
    wait_for(lambda: is_sent(desk))
    assert sorted(threads.values()) == sorted(f"Bang, table {one.id}" for one in (desk, other))
    assert threads[mock.taken[-1]["path"].rpartition("=")[2]].endswith(desk.id)
    threads.clear()
    desk.paste("Ada", "Float a Miss")
    wait_for(lambda: "Ada floats" in mock.text())
    assert list(threads.values()) == [f"Bang, table {desk.id}"]


REFUSALS = [
    error(400, 200000, f"Blocked at {SECRET}\nERROR"),
    error(403, 160005, "Thread is locked"),
    error(404, 10003, "Unknown Channel"),
    (413, {}, b"<html>"),
    (302, {"Location": "/elsewhere"}, b""),
]


@pytest.mark.parametrize(
    "answer", slow_except(REFUSALS, REFUSALS[0]), ids=lambda answer: str(answer[0])
)
def test_a_refused_message_is_kept_explained_and_holds_up_no_other_game(
    server, mock, caplog, answer
):
    desk, other = DeskClient.adopted(server), DeskClient.adopted(server)
    honest = mock.channel
    mock.channel = lambda path, body: answer if desk.id in body["content"] else honest(path, body)
    hooked(desk)
    wait_for(lambda: f"It answered {answer[0]}" in trouble(desk))
    hooked(other)
    wait_for(lambda: is_sent(other))
    assert f"failed for table {desk.id}. It answered {answer[0]}" in caplog.text
    assert (SECRET in trouble(desk), trouble(other), is_sent(desk)) == (False, "", False)
    mock.channel = honest
    server.restart(webhook=mock.url)
    wait_for(lambda: is_sent(desk))
    assert (desk.id in mock.text(), trouble(desk)) == (True, "")


@pytest.mark.slow
def test_a_failure_in_a_long_update_repeats_none_of_it(server, mock):
    mock.script = [(200, {}, b""), (400, {}, b""), (500, {}, b"")]
    desk = DeskClient.adopted(server)
    desk.finish()
    hooked(desk)
    wait_for(lambda: is_sent(desk), 120)
    assert (mock.text().count("This game is run by"), len(mock.times) - len(mock.taken)) == (1, 2)
    assert desk.desk()["status"] in mock.text().replace("\\", "")


def test_an_outage_blocks_no_move_and_a_restart_loses_no_update(server, mock):
    mock.open.clear()
    mock.script = [(None, {}, b""), (None, {}, b""), (502, {}, b"")]
    desk = hooked(DeskClient.adopted(server))
    wait_for(lambda: mock.times)
    news = desk.paste("Ada", "Shoot Bram")["happens"][0]
    server.restart(webhook=mock.url)
    mock.open.set()
    wait_for(lambda: news in mock.text())
    live = desk.live()
    wait_for(lambda: live.row.desk.webhook.step == live.next_number)
    server.restart(webhook=mock.url)
    later = desk.paste("Ada", "Float a Miss")["happens"][0]
    wait_for(lambda: later in mock.text())
    assert mock.text().count(news) == 1


def test_it_hears_of_a_desk_that_only_commands_have_touched(server, mock):
    wish = NewDesk(game="shotgun", moderator="Max", players=players("Ann", "Bob"))
    with open_session(str(server.database)) as session:
        opened = session.wait(open_desk(session.registry, wish, "http://127.0.0.1"))
        session.choose(opened.id)
        session.do(settings.switch_webhook, True)
    wait_for(lambda: opened.id in mock.text())


def test_a_deleted_webhook_is_not_asked_again_and_each_desk_is_told(server, mock, caplog):
    mock.script = [error(404, 10015, "Unknown Webhook")]
    why = "It answered 404, code 10015: Unknown Webhook. So it is switched off until the server"
    for _ in range(2):
        desk = hooked(DeskClient.adopted(server))
        wait_for(lambda desk=desk: trouble(desk).startswith(why))
    assert (len(mock.times), why in caplog.text) == (1, True)


@pytest.mark.parametrize("url", [SECRET, f"ftp://127.0.0.1/{SECRET}", f"http://[/{SECRET}\0"])
def test_a_bad_url_is_refused_without_being_shown(url):
    with pytest.raises(SetupError, match="--webhook takes a URL") as refused:
        discord.checked_url(url)
    assert SECRET not in str(refused.value)
