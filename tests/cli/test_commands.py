import json
import socket
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from standoff.cli import COMMANDS, make_app
from standoff.registry import GAMES
from tests.forum.threads import EXAMPLE, OPENING

THREAD = sorted(EXAMPLE.glob("*.txt"))


@pytest.fixture(autouse=True)
def _keep_logging(monkeypatch):
    monkeypatch.setattr("standoff.cli.serve.start_logging", lambda level: None)


def test_games(run):
    listed = {game["id"]: game for game in json.loads(run("games", "--json").out)}
    assert (listed["bang"]["min_players"], listed["bang"]["max_players"]) == (4, 7)
    assert set(GAMES) <= set(run("games").out.split())


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_rules_lists_every_house_rule(run, game):
    text = run("rules", game.id).out
    assert "Rulings" in text
    assert all(setting.key in text for setting in game.settings())


def test_simulate_as_json_and_as_tables(run, tmp_path):
    (tmp_path / "rules.toml").write_text(
        'life = 2\nhands = "hidden"\n[cards]\nbeer = 0\n', "utf-16"
    )
    flags = ["--games", 20, "--seed", 1, "--workers", 1, "--rules", "rules.toml", "--set", "life=3"]
    report = json.loads(run("simulate", "bang", *flags, "--json").out)
    fields = {"games", "unfinished", "draws", "decisions", "seconds", "wins", "metrics"}
    assert report.keys() >= fields
    assert report["rules"] == {"life": 3, "hands": "hidden", "cards.beer": 0}
    assert report["wins"]["role"][0].keys() == {"name", "games", "wins", "rate", "low", "high"}
    assert report["metrics"]["decisions"]["mean"] * 20 == pytest.approx(report["decisions"])
    assert f"{report['decisions']:,} decisions" in run("simulate", "bang", *flags).out


def test_forum_replay_of_the_example_thread(run):
    done = run("forum", "replay", *THREAD, "--json")
    standing = json.loads(done.out)
    assert "role" not in done.err
    assert standing["roster"][0] == {
        "name": "Ada",
        "character": "S. Lafayette",
        "life": 5,
        "max_life": 5,
        "in_play": ["Gun 4"],
        "floating": 1,
        "hand": ["Steal", "Steal"],
        "role": "Sheriff",
    }
    assert (standing["waiting"], standing["winners"]) == (["Cleo"], None)
    assert run("forum", "replay", *THREAD).out.endswith("Waiting for Cleo to take their turn.\n")


def test_forum_replay_takes_a_pack(run, tmp_path):
    (tmp_path / "o.txt").write_text(OPENING.replace("Steal", "Lariat", 1))
    (tmp_path / "1.txt").write_text("equip lariat")
    files = tmp_path / "o.txt", tmp_path / "1.txt"
    assert 'no card called "Lariat"' in run("forum", "replay", *files, status=2).err
    assert "(Lariat)" in run("forum", "replay", *files, "--set", "pack=example").out


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_are_read_however_they_were_saved(run, tmp_path, encoding):
    (tmp_path / "o.txt").write_text(OPENING.replace("Cleo", "Cléo"), encoding, newline="\r\n")
    standing = json.loads(
        run("forum", "replay", tmp_path / "o.txt", "--turn", "cléo", "--json").out
    )
    assert standing["waiting"] == ["Cléo"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("rules chess", 'no game called "chess"'),
        ("simulate bang --players 2", "4 to 7 players"),
        ("simulate bang --games 0", "--games"),
        ("simulate bang --bots smart", 'no bot called "smart"'),
        ("simulate bang --set life", "--set takes KEY=VALUE"),
        ("simulate bang --set life=99", "from 1 to 9, not 99"),
        ("simulate bang --rules broken.toml", "line 2"),
        ("simulate bang --rules huge.toml", "not valid TOML"),
        ("simulate bang --rules absent.toml", "Cannot read absent.toml"),
        ("play bang --seat 8", "seats run 1 to 7"),
        ("forum replay picture.png", "not a text file"),
        ("forum replay opening.txt post.txt", "post.txt, line 1: Dot is at distance 3"),
        ("forum replay opening.txt --roles Bram=Bandit", 'no role called "Bandit"'),
        ("forum replay opening.txt --roles Bram", "--roles takes NAME=ROLE"),
        ("serve --host 127.0.0.1 --port 0 --db .", "cannot be opened"),
    ],
)
def test_bad_input_exits_2_with_the_cause(run, tmp_path, arguments, message):
    (tmp_path / "broken.toml").write_text("life = 3\nhands = hidden\n")
    (tmp_path / "huge.toml").write_text("life = " + "9" * 5000)
    (tmp_path / "picture.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0")
    (tmp_path / "opening.txt").write_text(OPENING)
    (tmp_path / "post.txt").write_text("Shoot Dot")
    done = run(*arguments.split(), status=2)
    assert (done.out, message in done.err) == ("", True), done.err


def test_a_port_in_use_is_explained(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        said = run("serve", "--host", "127.0.0.1", "--port", port, status=2).err
    assert f"Cannot listen on 127.0.0.1 port {port}" in said


def test_a_real_process_exits_2_with_one_line():
    command = [sys.executable, "-m", "standoff", "rules", "chess"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)


@pytest.mark.slow
def test_the_example_bot_runs():
    command = [sys.executable, EXAMPLE.parent / "own_bot.py"]
    assert (
        "of 50 games" in subprocess.run(command, capture_output=True, text=True, check=True).stdout
    )


def test_help_imports_no_command_no_game_and_no_heavy_library():
    probe = (
        "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr))\n"
        "from standoff.cli import main; main()"
    )
    done = subprocess.run([sys.executable, "-c", probe, "--help"], capture_output=True, text=True)
    assert all(f"\n  {name} " in done.stdout for name in COMMANDS)
    ours = {name for name in done.stderr.split() if name.startswith("standoff.")}
    assert ours == {"standoff.cli", "standoff.engine", "standoff.engine.errors"}
    assert not {"numpy", "matplotlib", "jinja2", "dask"} & set(done.stderr.split())


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_in_the_help_can_be_loaded(name):
    done = CliRunner().invoke(make_app([name]), [name, "--help"])
    assert done.exit_code == 0
    assert done.output != CliRunner().invoke(make_app([]), [name, "--help"]).output
