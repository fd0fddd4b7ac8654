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


def run(*arguments, typed="", folder=None):
    command = [sys.executable, "-m", "standoff", *map(str, arguments)]
    return subprocess.run(
        command, input=typed, capture_output=True, text=True, cwd=folder, timeout=120
    )


def output(*arguments, **options):
    done = run(*arguments, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_games():
    listed = {game["id"]: game for game in json.loads(output("games", "--json"))}
    assert (listed["bang"]["min_players"], listed["bang"]["max_players"]) == (4, 7)
    assert all(game in output("games") for game in GAMES)


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_rules_lists_every_house_rule(game):
    text = output("rules", game.id)
    assert "Rulings" in text
    assert all(setting.key in text for setting in game.settings())


@pytest.mark.parametrize("game", GAMES)
def test_play_goes_to_the_end(game):
    text = output(
        "play", game, "--seed", 3, "--name", "[bold]Al", typed="fly\n999\n" + "1\n" * 3000
    )
    assert '"fly" is not a move' in text or 'called "fly"' in text
    assert "The moves are numbered 1 to" in text
    assert "You are [bold]Al" in text
    assert text.splitlines()[-1].endswith("The seed was 3.")
    assert "You leave" not in text


SHOVE = """
class Shove:
    def __init__(self):
        self.seats = set()
    def choose(self, view, options):
        self.seats.add(view.seat)
        print("shoving for", len(self.seats))
        return str(options[-1])
"""


def test_play_seats_your_own_bot(tmp_path):
    (tmp_path / "mybots.py").write_text(SHOVE)
    done = run("play", "outlaws", "--bots", "mybots:Shove", typed="1\n" * 999, folder=tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
    assert "shoving for 1" in done.stdout and "shoving for 2" not in done.stdout


def test_play_stops_at_your_bots_fault(tmp_path):
    (tmp_path / "mybots.py").write_text(SHOVE.replace("str(options[-1])", "'dance'"))
    done = run("play", "outlaws", "--bots", "mybots:Shove", typed="1\n" * 9, folder=tmp_path)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert 'Your bot\'s move "dance" is refused' in done.stderr


def test_play_shows_no_secrets_and_lets_you_leave():
    text = output(
        "play", "bang", "--seed", 3, "--seat", 1, "--preset", "table", "--set", "draft=random"
    )
    assert text.count("4 hidden cards") == 6
    assert "Outlaw," not in text
    assert "You leave the table" in text


def test_simulate_as_json_and_as_tables(tmp_path):
    (tmp_path / "rules.toml").write_text(
        'life = 2\nhands = "hidden"\n[cards]\nbeer = 0\n', "utf-16"
    )
    flags = ["--games", 20, "--seed", 1, "--rules", tmp_path / "rules.toml", "--set", "life=3"]
    report = json.loads(output("simulate", "bang", *flags, "--json"))
    assert report.keys() >= {
        "games",
        "unfinished",
        "draws",
        "decisions",
        "seconds",
        "wins",
        "metrics",
    }
    assert report["rules"] == {"life": 3, "hands": "hidden", "cards.beer": 0}
    assert report["wins"]["role"][0].keys() == {"name", "games", "wins", "rate", "low", "high"}
    assert report["metrics"]["decisions"]["mean"] * 20 == pytest.approx(report["decisions"])
    assert f"{report['decisions']:,} decisions" in output("simulate", "bang", *flags)


def test_forum_replay_of_the_example_thread():
    done = run("forum", "replay", *THREAD, "--json")
    standing = json.loads(done.stdout)
    assert "role" not in done.stderr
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
    assert output("forum", "replay", *THREAD).endswith("Waiting for Cleo to take their turn.\n")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_are_read_however_they_were_saved(tmp_path, encoding):
    (tmp_path / "o.txt").write_text(OPENING.replace("Cleo", "Cléo"), encoding, newline="\r\n")
    standing = json.loads(output("forum", "replay", tmp_path / "o.txt", "--turn", "cléo", "--json"))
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
def test_bad_input_exits_2_with_the_cause(tmp_path, arguments, message):
    (tmp_path / "broken.toml").write_text("life = 3\nhands = hidden\n")
    (tmp_path / "huge.toml").write_text("life = " + "9" * 5000)
    (tmp_path / "picture.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0")
    (tmp_path / "opening.txt").write_text(OPENING)
    (tmp_path / "post.txt").write_text("Shoot Dot")
    done = run(*arguments.split(), folder=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
    assert "Traceback" not in done.stderr


def test_a_port_in_use_is_explained(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = run("serve", "--host", "127.0.0.1", "--port", port, "--db", tmp_path / "db")
    assert done.returncode == 2
    assert f"Cannot listen on 127.0.0.1 port {port}" in done.stderr


def test_the_example_bot_runs():
    command = [sys.executable, EXAMPLE.parent / "own_bot.py"]
    assert (
        "of 50 games" in subprocess.run(command, capture_output=True, text=True, check=True).stdout
    )


def test_help_imports_no_command_and_no_game():
    probe = (
        "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr))\n"
        "from standoff.cli import main; main()"
    )
    done = subprocess.run([sys.executable, "-c", probe, "--help"], capture_output=True, text=True)
    assert all(f"\n  {name} " in done.stdout for name in COMMANDS)
    ours = {name for name in done.stderr.split() if name.startswith("standoff.")}
    assert ours == {"standoff.cli", "standoff.engine", "standoff.engine.errors"}


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_in_the_help_can_be_loaded(name):
    done = CliRunner().invoke(make_app([name]), [name, "--help"])
    assert done.exit_code == 0
    assert done.output != CliRunner().invoke(make_app([]), [name, "--help"]).output
