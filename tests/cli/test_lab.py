import json
import os
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.lab.boxes import BOX, NASTY, box

DUEL = "shotgun --players 2 --seed 1 --workers 1 --games 40 --bots random"
OWN_BOT = """
print("loading")
class Chatty:
    def choose(self, view, options):
        print("thinking")
        return options[0]
"""
STUCK_BOT = """
import time
class Bot:
    def choose(self, view, options):
        while True:
            try:
                time.sleep(1)
            except Exception:
                pass
"""


@pytest.fixture
def standoff(run):
    def run_line(line, status=0):
        done = run(*shlex.split(line), status=status)
        return done.err if status else done.out

    return run_line


def test_compare_as_json_and_as_tables(standoff):
    line = f"compare {DUEL} --preset quick --base items=false --set health=1"
    report = json.loads(standoff(f"{line} --json --csv figures.csv --rows games.csv"))
    assert report["changes"] == {"health": [3, 1]}
    length = next(row for row in report["differences"] if row["name"] == "decisions")
    assert length.keys() >= {"group", "name", "base", "changed", "low", "high", "significant"}
    assert (length["group"], length["significant"]) == ("metrics", True)
    shown = " ".join(standoff(line).split())
    assert all(fact in shown for fact in (*report["verdict"], report["invented"], "Seed 1"))


@pytest.mark.slow
def test_reports_name_rules_as_the_form_does(standoff, tmp_path):
    for line in (
        "compare --set extra_live=2",
        "sweep --vary extra_live=1,2",
        "tune --vary extra_live=1,2",
    ):
        shown = standoff(f"{line.replace(' ', f' {DUEL} ', 1)} --report r.html")
        for text in shown, (tmp_path / "r.html").read_text("utf-8"):
            assert "Extra live shells" in text
            assert "extra_live" not in text.replace("--set extra_live", "")


def test_the_command_to_watch_a_game_names_the_file_that_was_given(standoff, tmp_path):
    (tmp_path / "my map.toml").write_text('name = "Flats"')
    line = "simulate gunfight --games 1 --workers 1 --set cap=5 --set 'scenario=my map.toml'"
    assert "--set 'scenario=my map.toml'" in standoff(f"{line} --report r.html")
    assert "scenario=my map.toml" in (tmp_path / "r.html").read_text("utf-8")


def test_packs_are_named_by_name_or_file_and_cards_stay_text(standoff, tmp_path, monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    (tmp_path / "a.toml").write_text(box("[red]A"), "utf-8")
    (tmp_path / "b.toml").write_text(BOX, "utf-8")
    flags = "raygun --players 2 --seed 1 --workers 1 --games 5 --bots random"
    shown = standoff(f"sweep {flags} --vary pack=a.toml,b.toml --vary cards.Atomizer=1..2")
    assert "Pack: [red]A, Atomizer: 2" in shown and "[cards." not in shown
    assert "--set pack=b.toml --number" in shown
    line = f"compare {flags} --checkpoint run.json --set pack="
    assert NASTY in standoff(f"{line}b.toml")
    (tmp_path / "b.toml").unlink()
    assert "Pack from Standard to Our box" in standoff(f"{line}checkpoint")


def test_sweep_and_tune_take_lists_ranges_and_a_rules_own_choices(standoff, tmp_path):
    line = f"{DUEL} --games 20 --vary health=1..3:2,2 --vary items"
    points = json.loads(standoff(f"sweep {line} --json"))["points"]
    assert [tuple(point["values"].values()) for point in points] == [
        (health, items) for health in (1, 3, 2) for items in (True, False)
    ]
    line = f"{DUEL} --set items=false --vary health=1..3"
    assert "Wins for seat 2" in standoff(f"sweep {line}")
    assert 'Confirmed: "Health: 1"' in standoff(f"tune {line} --goal turns=1 --report tune.html")
    assert "Confirmed: &#34;Health: 1" in (tmp_path / "tune.html").read_text()


def test_your_own_bot_plays_and_what_it_prints_stays_out_of_the_json(standoff, tmp_path):
    (tmp_path / "chatty_bots.py").write_text(OWN_BOT)
    line = f"simulate {DUEL} --games 2 --set health=1 --json --bots chatty_bots:"
    assert json.loads(standoff(f"{line}Chatty,random"))["wins"]["bot"][0]["games"] == 2
    assert "Did you mean Chatty?" in standoff(f"{line}Chaty", 2)


@pytest.mark.parametrize("workers", [1, pytest.param(2, marks=pytest.mark.slow)])
def test_your_own_bot_cannot_hang_a_run(standoff, tmp_path, workers):
    (tmp_path / "stuck.py").write_text(STUCK_BOT)
    line = f"simulate {DUEL} --workers {workers} --bots stuck:Bot --bot-seconds 0.2"
    said = standoff(line, 2)
    assert "stuck:Bot failed in game 1 of seed 1" in said and "over 0.2 s" in said


@pytest.mark.parametrize("slip", ["--goal seats", "--games 5"])
def test_a_refused_command_leaves_nothing_to_resume_and_can_be_put_right(standoff, slip):
    line = f"tune {DUEL} --set items=false --vary health=1,2 --checkpoint run.json"
    assert "kept" not in standoff(f"{line} {slip}", 2)
    assert json.loads(standoff(f"{line} --json"))["complete"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("compare bang --set lif=3", "Did you mean life?"),
        ("compare bang --base life", "--base takes KEY=VALUE"),
        ("compare bang --set life=3 --check smart", 'no bot called "smart"'),
        ("sweep bang --vary lif=3,4", "Did you mean life?"),
        ("sweep bang --vary life=3,40", "from 1 to 9, not 40"),
        ("sweep bang --vary life", "from 1 to 9"),
        ("sweep bang --vary life=3", "two values or more"),
        ("sweep bang --vary life=3,3", "twice"),
        ("sweep bang --vary life=5..3", "runs upward"),
        ("sweep bang --vary cap=1..999999999", "at most 10,000 steps"),
        ("sweep bang --vary life=1..9 --vary cap=1..9", "81 sets of rules"),
        ("sweep bang --players 4 --vary outlaws=2,6", "With outlaws=6: "),
        ("tune bang --players 4 --vary outlaws=5,6", "None of these sets"),
        ("tune bang --vary life=3,4 --games 5", "20 games or more"),
        ("simulate bang --bots absent_bots:Mine", "No module named 'absent_bots'"),
        ("simulate bang --bots bots/mine.py:Mine", "as in my_bots:Mine"),
        ("simulate bang --report absent/report.html", "no folder absent"),
        ("simulate bang --csv .", "is a folder"),
        ("simulate bang --csv a.csv --rows ./a.csv", "the same file"),
    ],
)
def test_bad_input_exits_2_with_the_cause(standoff, line, message):
    assert message in standoff(line, 2)


def test_ctrl_c_reports_the_games_so_far_and_says_how_to_resume(standoff, tmp_path):
    line = f"simulate {DUEL} --set items=false --games 1000000000 --json --rows rows.csv"
    rows = tmp_path / "rows.csv"
    command = [sys.executable, "-m", "standoff", *line.split(), "--workers", "2"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, start_new_session=True, **pipes) as process:
        try:
            while process.poll() is None and not (rows.exists() and rows.stat().st_size):
                time.sleep(0.02)
            os.killpg(process.pid, signal.SIGINT)  # as a terminal does, to the workers too
            printed, said = process.communicate(timeout=120)
        finally:
            process.kill()
    report = json.loads(printed)
    assert (process.returncode, report["complete"]) == (130, False)
    assert "Traceback" not in said
    assert len(rows.read_text().splitlines()) == 1 + report["games"]
    kept = json.loads(Path(said.split()[-1]).read_text())
    assert kept["run"]["stages"][0]["tallies"][0]["games"] == report["games"]
