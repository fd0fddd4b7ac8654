"""The lab's routes."""

import asyncio
import html
import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import unquote

import httpx
import msgspec
import pytest

from standoff.lab.execution.replay import Replay
from standoff.lab.experiments.run import run
from standoff.lab.plans import ComparePlan
from standoff.registry import GAMES
from standoff.server.lab import descriptions, jobs, replays, work
from standoff.tables.limits import OFF, Limits
from standoff.workers import Worker, WorkerError
from tests.lab.boxes import BOX, SHORT
from tests.support.addresses import NEIGHBOUR, STRANGER, calling_from
from tests.support.serving import bearer, ok, refusal, wait_for
from tests.support.stages import without_workers

SMALL = {"game": "shotgun", "players": 2, "games": 20, "seed": 5}


def start(server, **body):
    return server.http.post("/api/lab/jobs", json=SMALL | body)


def look(server, job):
    return ok(server.http.get(f"/api/lab/jobs/{job['id']}"))


def ended(server, job):
    wait_for(lambda: look(server, job)["status"] not in ("queued", "running"), 120)
    return look(server, job)


def watch(server, number):
    body = {"game": "shotgun", "players": 2, "rules": {"health": 1}, "seed": 1, "number": number}
    return server.http.post("/api/lab/games", json=body)


def cancel(server, job, token):
    return server.http.post(f"/api/lab/jobs/{job['id']}/cancel", headers=bearer(token))


@pytest.fixture
def stuck(monkeypatch):
    """A worker that never answers, and never starts a process."""
    monkeypatch.setattr(Worker, "call", lambda *_, **__: asyncio.sleep(3600))


def test_jobs_queue_report_and_stop_and_their_games_can_be_watched(server, monkeypatch):
    monkeypatch.setattr(jobs, "NICENESS", 0)
    monkeypatch.setattr(jobs, "spare_cores", lambda: 1)
    server.restart(limits=Limits(lab_games=OFF, lab_seconds=OFF))
    job, endless = ok(start(server, rules={"health": 2})), ok(start(server, games=10**9))
    path = f"/api/lab/jobs/{job['id']}/report"
    assert refusal(server.http.get(f"/api/lab/jobs/{endless['id']}/report.csv"))[0] == 409
    seen = ended(server, job)

    assert [cancel(server, endless, one).status_code for one in (None, job["token"])] == [401, 403]
    wait_for(lambda: look(server, endless)["done"])
    ok(cancel(server, endless, endless["token"]))
    partial = ended(server, endless)
    assert (partial["status"], partial["complete"]) == ("done", False)
    assert partial["plan"]["kind"] == "simulate"

    expected = run(ComparePlan(**SMALL, bots=("heuristic",), rules={"health": 2}))
    assert (seen["verdict"], seen["complete"]) == (expected.verdict, True)
    differences = ok(server.http.get(f"{path}.json"))["differences"]
    assert differences == msgspec.to_builtins(expected.differences)
    table = server.http.get(f"{path}.csv")
    assert table.headers["content-disposition"].endswith('.csv"') and "seat" in table.text
    page = server.http.get(f"{path}.html")
    assert "default-src 'none'" in page.headers["content-security-policy"]

    link = html.unescape(
        re.findall(r'href="https://example.org/poker/\?watch#(.+?)"', page.text)[-1]
    )
    body = json.loads(unquote(link))
    game = ok(server.http.post("/api/lab/games", json=body))
    assert (game["changed_rules"], game["bots"]) == ({"health": 2}, ["heuristic"] * 2)
    replay = Replay(expected.changed.plan(), body["number"])
    assert game["last"] == len(list(replay))
    steps = f"/api/lab/games/{game['id']}/replay"
    last = ok(server.http.get(steps, params={"step": game["last"], "seat": 1, "earlier": True}))
    assert last["view"] == json.loads(msgspec.json.encode(replay.match.view(1)))
    assert [line["text"] for line in last["log"]] == replay.match.news(1)
    assert last["earlier"]
    assert server.http.get(steps, params={"step": game["last"] + 1}).status_code == 404
    assert server.http.get(steps, params={"seat": 2}).status_code == 422


def test_a_pack_is_on_both_sides_with_base_and_its_text_is_sent_only_on_request(server, stuck):
    body = {"game": "raygun", "base": {"pack": BOX}}
    assert look(server, ok(start(server, **body)))["plan"]["kind"] == "simulate"
    job = ok(start(server, **body, rules={"cards.Atomizer.power": 2000}))
    seen = look(server, job)
    assert seen["changes"] == ["Pack: Our box (both sides)", "Atomizer's power: 2000"]
    assert [one["title"] for one in seen["variants"]] == [
        "Pack: Our box",
        "Pack: Our box, Atomizer's power: 2000",
    ]
    assert "[cards." not in server.http.get(f"/api/lab/jobs/{job['id']}?brief=true").text


def test_a_packs_numbers_are_listed(server, monkeypatch):
    def ask(pack):
        return server.http.post("/api/lab/numbers", json={"game": "raygun", "pack": pack})

    monkeypatch.setattr(descriptions, "MOST_NUMBERS", 2)
    found = ok(ask(BOX))
    assert (found["name"], found["counts"][0]["title"]) == ("Our box", "Atomizer")
    assert len(found["numbers"]) == 2
    assert "cards.atomizer.power" in [one["key"] for one in found["numbers"]]
    assert refusal(ask("box.toml"))[0] == 422


def test_a_watched_game_has_its_own_pack(server, monkeypatch):
    without_workers(monkeypatch)
    body = {"game": "raygun", "players": 2, "seed": 1, "rules": SHORT | {"pack": BOX}}
    game = ok(server.http.post("/api/lab/games", json=body))
    content = ok(server.http.get(f"/api/lab/games/{game['id']}/pack"))
    assert content["pack"]["name"] == "Our box" and "Atomizer" in str(content["glossary"])
    frame = ok(server.http.get(f"/api/lab/games/{game['id']}/replay?step={game['last']}"))
    assert frame["result"] and "[cards." not in str([game, frame])


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"games": 25_001, "rules": {"health": 2}}, "50,002 games in all"),
        ({"games": 0}, "games"),
        ({"rules": {"helth": 2}}, "Did you mean health"),
        ({"rules": {"health": 0}}, "from 1 to"),
        ({"bots": ["search:5001"]}, "5,000 iterations at most"),
        ({"bots": ["easy"] * 3}, "1 to 2 bots"),
        ({"vary": {"health": list(range(1, 10))}}, "2 to 8 values of one rule"),
        ({"vary": {"health": [2, 3], "draws": [1, 2]}}, "2 to 8 values of one rule"),
        ({"vary": {"health": [2, [3]]}}, "health must be"),
        ({"kind": "compare", "vary": {"health": [2, 3]}}, "Only a sweep"),
        ({"check": "hard"}, "Only a comparison"),
        ({"kind": "tune"}, "kind"),
    ],
)
def test_a_job_out_of_bounds_is_refused(server, body, cause):
    status, detail = refusal(start(server, **body))
    assert status == 422 and cause in detail


def test_no_module_is_imported_and_no_file_is_read(server, tmp_path, monkeypatch):
    (tmp_path / "planted_bot.py").write_text("class Bot: pass\n")
    monkeypatch.syspath_prepend(tmp_path)
    scenario = tmp_path / "ranch.toml"
    scenario.write_bytes((GAMES["gunfight"].folder / "scenarios" / "ranch.toml").read_bytes())
    own, by_path = "planted_bot:Bot", {"game": "gunfight", "rules": {"scenario": str(scenario)}}
    game = {"game": "shotgun", "seed": 1}
    answers = [
        start(server, bots=[own]),
        start(server, rules={"health": 2}, check=own),
        start(server, **by_path),
        server.http.post("/api/lab/games", json=game | {"bots": [own]}),
        server.http.post("/api/lab/games", json=game | by_path),
    ]
    assert [answer.status_code for answer in answers] == [422] * 5
    assert "planted_bot" not in sys.modules


def test_the_queue_and_the_kept_jobs_are_bounded(server, stuck, monkeypatch):
    server.restart(limits=Limits(lab_queue=4, address_lab_queue=OFF))
    monkeypatch.setattr(jobs, "MOST_KEPT", 2)
    first, *queued = (ok(start(server)) for _ in range(4))
    full = start(server)
    assert (full.status_code, full.headers["Retry-After"]) == (429, "30")
    assert [look(server, job)["ahead"] for job in queued] == [1, 2, 3]
    for job in queued:
        ok(cancel(server, job, job["token"]))
    ok(start(server))
    assert [look(server, job)["status"] for job in (first, queued[2])] == ["running", "cancelled"]
    assert refusal(server.http.get(f"/api/lab/jobs/{queued[0]['id']}"))[0] == 404


def test_one_address_has_only_its_share_of_the_queue(server, stuck):
    *_, waiting = (ok(start(server)) for _ in range(4))
    fifth = start(server)
    assert (fifth.status_code, fifth.headers["Retry-After"]) == (429, "30")
    assert "Your address has 4 jobs" in refusal(fifth)[1]
    ok(start(calling_from(server, NEIGHBOUR)))
    ok(cancel(server, waiting, waiting["token"]))
    ok(start(server))
    stranger = calling_from(server, STRANGER)
    ok(start(stranger))
    assert "The lab has 6 jobs" in refusal(start(stranger))[1]


def test_one_address_cannot_flush_out_anothers_job(server, stuck, monkeypatch):
    monkeypatch.setattr(jobs, "MOST_KEPT", 3)
    ok(start(server))
    made = []
    for caller in calling_from(server, NEIGHBOUR), *[server] * 4:
        made.append(job := ok(start(caller)))
        ok(cancel(server, job, job["token"]))
    found = [server.http.get(f"/api/lab/jobs/{job['id']}").status_code for job in made]
    assert found == [200, 404, 404, 200, 200]


def test_one_address_has_only_its_share_of_playbacks(server, monkeypatch):
    began, may_end = [], asyncio.Event()

    async def call(_self, function, *args, **_):
        began.append(args)
        if len(began) == 1:
            await may_end.wait()
        return function(*args)

    server.restart(limits=Limits(address_lab_queue=1))
    monkeypatch.setattr(Worker, "call", call)
    with ThreadPoolExecutor() as pool:
        try:
            first = pool.submit(watch, server, 1)
            wait_for(lambda: began)
            other = pool.submit(watch, calling_from(server, NEIGHBOUR), 2)
            second = pool.submit(watch, server, 3)
            wait_for(second.done)
        finally:
            server.http.portal.call(may_end.set)
    assert "Your address has 1 playback" in refusal(second.result())[1]
    assert [one.result().status_code for one in (first, other)] == [200, 200]
    ok(watch(server, 3))


def test_a_job_that_will_not_stop_in_its_time_is_ended(server, stuck, monkeypatch):
    server.restart(limits=Limits(lab_seconds=0.01))
    monkeypatch.setattr(jobs, "GRACE_SECONDS", 0.01)
    for job in [ok(start(server)) for _ in range(2)]:
        seen = ended(server, job)
        assert seen["status"] == "failed" and "the limit for a job" in seen["detail"]


def test_a_lost_worker_fails_its_job_and_not_the_next(server, monkeypatch, caplog):
    outcomes = [WorkerError("its process was lost"), work.Finished(["Fair."], [], True, {})]

    async def call(*_, **__):
        if isinstance(outcome := outcomes.pop(0), Exception):
            raise outcome
        return outcome

    monkeypatch.setattr(Worker, "call", call)
    statuses = [ended(server, ok(start(server)))["status"] for _ in range(2)]
    assert statuses == ["failed", "done"] and "its process was lost" in caplog.text


def test_each_job_gets_a_fresh_process(server, monkeypatch):
    steps, queued = [], asyncio.Event()

    async def call(*_, **__):
        await queued.wait()
        steps.append("call")
        return work.Finished([], [], True, {})

    monkeypatch.setattr(Worker, "call", call)
    monkeypatch.setattr(Worker, "stop", lambda _: steps.append("stop"))
    _, second = ok(start(server)), ok(start(server))
    server.http.portal.call(queued.set)
    ended(server, second)
    assert steps == ["call", "stop"] * 2


def test_played_back_games_are_bounded_in_size_and_number(server, monkeypatch):
    without_workers(monkeypatch)
    monkeypatch.setattr(replays, "MOST_KEPT", 2)
    ids = [ok(watch(server, number))["id"] for number in (1, 2, 3)]
    assert [server.http.get(f"/api/lab/games/{one}").status_code for one in ids] == [404, 200, 200]
    monkeypatch.setattr(work, "LARGEST_RECORDING", 1)
    assert "too long to watch" in refusal(watch(server, 4))[1]


@pytest.mark.slow
def test_the_watch_command_serves_a_game_of_a_users_own_bot(tmp_path, monkeypatch):
    source = "class Bot:\n    def choose(self, view, options):\n        return options[0]\n"
    (tmp_path / "mine.py").write_text(source)
    flags = ["--players", "2", "--seed", "7", "--number", "3", "--bots", "mine:Bot,random"]
    command = [sys.executable, "-m", "standoff", "watch", "shotgun", *flags]
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as process:
        try:
            home, game = re.search(r"(\S+)/\?watch=(\w+)", process.stdout.readline()).groups()
            assert home.startswith(("http://127.0.0.1:", "http://localhost:"))
            seen = ok(httpx.get(f"{home}/api/lab/games/{game}", trust_env=False, timeout=60))
        finally:
            process.terminate()
    assert (seen["number"], sorted(seen["bots"])) == (3, ["mine:Bot", "random"])
    assert list(scratch.iterdir()) == []
