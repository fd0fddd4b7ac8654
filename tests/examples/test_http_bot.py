import socket
import time
from email.utils import formatdate
from types import SimpleNamespace

import httpx
import pytest

from examples import http_bot
from tests.support.serving import Server, TableClient

QUICK = {"game": "shotgun", "players": 2, "rules": {"health": 2}}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture
def pauses(monkeypatch):
    """The bot's pauses, cut short. During each, the next of `meanwhile` happens."""
    seen = SimpleNamespace(seconds=[], meanwhile=[])

    def sleep(seconds):
        seen.seconds.append(seconds)
        assert len(seen.seconds) < 3000, "the bot is stuck"
        if seen.meanwhile:
            seen.meanwhile.pop(0)()
        time.sleep(0.01)

    monkeypatch.setattr(http_bot, "time", SimpleNamespace(sleep=sleep, time=lambda: 1000))
    return seen


def failure(*arguments):
    with pytest.raises(SystemExit) as stop:
        http_bot.main(list(arguments))
    return str(stop.value)


def check_played(table, name, said):
    result, me = table.view()["result"], table.person(name)
    assert result["finished"] and not me["stand_in"]
    verdict = "won" if me["seat"] in result["winners"] else "lost"
    assert said.endswith(f"The bot {verdict}.\n" if result["winners"] else "drawn.\n")


@pytest.mark.slow
def test_it_joins_by_link_waits_ever_longer_for_the_start_and_plays(server, pauses, capsys):
    table = TableClient(server, **QUICK)
    pauses.meanwhile = [*[lambda: None] * 4, table.start]
    http_bot.main([table.view()["table"]["invite"]])
    assert pauses.seconds[:5] == [0.4, 0.8, 1.6, 2, 2]
    said = capsys.readouterr().out
    check_played(table, "Tin Can", said)
    token = said.split("#seat=")[1].split()[0]
    log = [line["text"] for line in table.get("view", token, since=0).json()["log"]]
    assert said.splitlines()[1:-1] == log


@pytest.mark.slow
def test_it_joins_by_code_and_sits_out_a_pause(server, pauses, capsys):
    table = TableClient(server, **QUICK)

    def pause(on):
        assert table.post("pause", table.host, on=on).status_code == 200

    pauses.meanwhile = [lambda: (table.start(), pause(True)), lambda: None, lambda: pause(False)]
    code = table.view()["table"]["code"].lower()
    http_bot.main([f"127.0.0.1:{server.port}", "--code", code, "--name", "Ada", "--hints"])
    check_played(table, "Ada", capsys.readouterr().out)


@pytest.mark.slow
def test_a_seat_link_takes_up_the_same_seat(server, pauses, capsys):
    table = TableClient(server, ["Ada"], **QUICK).start()
    http_bot.main([f"{server.url}/?t={table.id}#seat={table.tokens['Ada']}"])
    check_played(table, "Ada", capsys.readouterr().out)


@pytest.mark.slow
def test_a_refusal_is_passed_on_at_once(server, pauses):
    table = TableClient(server, ["Ada"], **QUICK)
    link = f"{server.url}/?t={table.id}"
    assert failure(link, "--name", "ada") == table.join("ada").json()["detail"]
    assert failure(f"{link}#seat=wrong") == table.get("view", "wrong").json()["detail"]
    assert "6 letters" in failure(server.url, "--code", "B")
    assert "table" in failure(f"{server.url}/?t=nothing")
    assert "no Standoff at" in failure(f"{server.url}/elsewhere/?t={table.id}")
    assert "--code" in failure(server.url)
    table.start()
    assert failure(link) == table.join("Bram").json()["detail"]
    assert pauses.seconds == []


@pytest.mark.parametrize("link", ["", "ftp://127.0.0.1/?t=1", "http://[", "http://127.0.0.1:x"])
def test_a_bad_link_is_named(link):
    assert "not a link" in failure(link)


def test_an_address_where_nothing_listens_fails_at_once(pauses):
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        assert "No answer from" in failure(f"127.0.0.1:{ours.getsockname()[1]}/?t=1")
    assert pauses.seconds == []


def answering(*answers):
    left, requests = list(answers), []

    def answer(request):
        requests.append(request)
        if isinstance(left[0], Exception):
            raise left.pop(0)
        return left.pop(0)

    transport = httpx.MockTransport(answer)
    return httpx.Client(base_url="http://127.0.0.1", transport=transport), requests


def test_it_waits_as_long_as_it_is_asked_and_sends_the_same_move_again(pauses):
    http, requests = answering(
        httpx.Response(429, json={"detail": "Slow down."}, headers={"Retry-After": "45"}),
        httpx.Response(503, text="busy", headers={"Retry-After": formatdate(1007, usegmt=True)}),
        httpx.ReadTimeout("lost"),
        httpx.Response(502, text="<html>"),
        httpx.Response(200, json={"repeat": True}),
    )
    assert http_bot.call(http, "moves", {"prompt": 1, "move": "fire 2"}) == {"repeat": True}
    assert pauses.seconds == [45, 7, 4, 8]
    assert len({request.content for request in requests}) == 1


def test_it_gives_up_in_the_end(pauses):
    http, _ = answering(*[httpx.Response(503, json={"detail": "Disk full."})] * http_bot.TRIES)
    with pytest.raises(http_bot.TableError, match="Disk full"):
        http_bot.call(http, "view")
    assert pauses.seconds == [1, 2, 4, 8, 16, 30, 30]


def test_another_kind_of_server_is_named(pauses):
    http, _ = answering(httpx.Response(200, text="<html>"))
    with pytest.raises(http_bot.TableError, match="not as Standoff does"):
        http_bot.call(http, "healthz")


def test_a_move_that_came_too_late_is_followed_by_another_look(pauses):
    table = {"log": [], "result": None, "options": [{"text": "fold"}], "prompt": 1}
    http, requests = answering(
        httpx.Response(200, json={**table, "table": {"paused": False}}),
        httpx.Response(409, json={"detail": "That prompt is old."}),
        httpx.Response(200, json={**table, "result": {"winners": []}}),
    )
    assert http_bot.play(http, "1", hints=False)["result"] == {"winners": []}
    assert [request.method for request in requests] == ["GET", "POST", "GET"]
