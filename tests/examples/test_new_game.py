"""The example plug-in gets everything that a built-in game has. Its board is in tests/page."""

import json
import random
import re
import subprocess
import sys

import pytest

from standoff import sdk
from tests.support.moderating import DeskClient, players
from tests.support.plug_ins import EXAMPLE, add_to_path, install_example, write_metadata
from tests.support.serving import Server, TableClient, ok, patched, refusal, wait_for

# A search that is late gives way to the heuristic, which a busy machine must not cause here.
PATIENT = patched("from standoff.tables import hints\nhints.SECONDS, hints.LIMIT = 0.1, 60")


@pytest.fixture(scope="module", autouse=True)
def _installed(tmp_path_factory):
    """Beside a broken plug-in, which must harm nothing."""
    folder = tmp_path_factory.mktemp("site")
    write_metadata(folder, "rotten", {"rotten": "no_such_module:GAME"})
    with pytest.MonkeyPatch.context() as monkeypatch:
        install_example(monkeypatch, folder)
        add_to_path(monkeypatch, folder)
        yield


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), command=PATIENT) as running:
        yield running
    assert running.errors().count('"rotten" from the package rotten') == 1


def python(*arguments, cwd=None):
    done = subprocess.run([sys.executable, *arguments], cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done


def test_it_is_listed_and_the_broken_one_is_named_once():
    done = python("-m", "standoff", "games", "--json")
    assert {"bang", "liar"} < {game["id"] for game in json.loads(done.stdout)}
    assert done.stderr == (
        'The game "rotten" from the package rotten cannot be loaded: '
        "ModuleNotFoundError: No module named 'no_such_module'.\n"
    )


@pytest.mark.slow
def test_its_own_tests_pass_with_the_contract_suite_and_the_environment():
    report = python("-m", "pytest", "-v", "--strict-markers", "-pno:cacheprovider", cwd=EXAMPLE)
    assert re.search(r"test_nothing_leaks_to_an_agent\S+ PASSED", report.stdout)


@pytest.mark.slow
def test_the_lab_searches_it_in_worker_processes():
    flags = "--games 60 --seed 1 --set sides=8 --bots search:5,heuristic --workers 2 --json"
    report = json.loads(python("-m", "standoff", "simulate", "liar", *flags.split()).stdout)
    assert (report["games"], report["unfinished"]) == (60, 0)


@pytest.mark.slow
def test_it_is_served_with_its_board_a_bot_and_searched_advice(server):
    assert "Rulings" in ok(server.http.get("/api/games/liar"))["rules_html"]
    for name in "board.js", "board.css", "cover.svg":
        assert server.http.get(f"/static/games/liar/board/{name}").status_code == 200
    table = TableClient(server, ["Ann"], game="liar", players=2).start()
    wait_for(lambda: table.view("Ann")["options"])
    assert ok(table.get("advice", table.tokens["Ann"]))["moves"][0]["tries"] > 0
    assert table.finish(random.Random(1))["finished"]


@pytest.mark.slow
def test_the_lab_screen_runs_it(server):
    job = ok(server.http.post("/api/lab/jobs", json={"game": "liar", "games": 20, "seed": 1}))
    path = f"/api/lab/jobs/{job['id']}"
    wait_for(lambda: ok(server.http.get(path))["status"] not in ("queued", "running"), 120)
    assert ok(server.http.get(f"{path}/report.json"))["games"] == 20


@pytest.mark.slow
def test_the_desk_reads_its_posts_in_its_own_dialect(server):
    desk = DeskClient(server, game="liar", players=players("Ann", "Bob"))
    assert all("You roll a" in message for message in desk.messages().values())
    (author,) = desk.awaited()
    desk.paste(author, "I bump it 2")
    assert f"{author} claims that the dice make 2 or more." in desk.reply()


@pytest.mark.slow
def test_a_table_is_refused_while_its_game_is_gone_and_goes_on_when_it_is_back(tmp_path):
    with Server(tmp_path) as first:
        table = TableClient(first, ["Ann", "Bob"], game="liar", players=2, clock=3600).start()
        table.step(random.Random(1))
        before = table.view("Ann")["view"]
    uninstalled = patched("from standoff.registry import GAMES\ndel GAMES['liar']")
    with Server(tmp_path, command=uninstalled) as table.server:
        status, detail = refusal(table.get("view", table.tokens["Ann"]))
        assert status == 503 and "is not installed" in detail and '"liar"' in detail
        assert TableClient(table.server, ["Ann"]).start().view()["view"]
    with Server(tmp_path) as table.server:
        assert table.view("Ann")["view"] == before
        assert table.finish(random.Random(1))["finished"]


def test_it_imports_only_the_sdk():
    for file in (EXAMPLE / "src").rglob("*.py"):
        assert set(re.findall(r"(?:from|import) (standoff\b\S*)", file.read_text())) <= {
            "standoff.sdk"
        }


def test_the_guide_lists_the_sdk_s_names_and_the_kit_s_modules():
    root = EXAMPLE.parents[1]
    guide = (root / "docs/extending/adding-a-game.md").read_text("utf-8")
    names = guide.partition("## The sdk")[2].partition("\n## ")[0]
    assert set(re.findall(r"`(\w+)`", names)) == set(sdk.__all__)
    modules = re.findall(r"^\| `([\w-]+\.js)`", guide, re.MULTILINE)
    assert modules and all((root / "src/standoff/kit" / name).exists() for name in modules)
