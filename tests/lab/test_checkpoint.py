import dataclasses
import json
import shutil
from functools import partial
from pathlib import Path

import pytest

import standoff
from standoff.lab.execution import runner
from standoff.registry import GAMES
from tests.lab.duel import DUEL, RULES, Hostile, Saboteur, after, figures

STORED = Path(__file__).parents[1] / "data" / "checkpoint-1-compare.json"
COMPARE = DUEL | {"base": RULES, "rules": {"health": 2, "draws": 1}}

RUNS = {
    "simulate": partial(standoff.simulate, "shotgun", **DUEL),
    "compare": partial(standoff.compare, "shotgun", check=Hostile, check_games=20, **COMPARE),
    "sweep": partial(standoff.sweep, "shotgun", {"health": [1, 2]}, **DUEL),
    "tune": partial(standoff.tune, "shotgun", {"health": [1, 2, 3]}, **DUEL),
}


@pytest.mark.parametrize("run", RUNS.values(), ids=list(RUNS))
def test_a_run_that_is_stopped_again_and_again_ends_as_one_that_never_was(run, tmp_path):
    path = tmp_path / "run.json"
    for stops in range(100):
        report = run(games=80, checkpoint=path, **after(30 + 45 * stops))
        assert standoff.csv_report(report)
        if report.complete:
            break
        assert "stopped" in report.warnings[0]
    assert stops > 0
    assert figures(report) == figures(run(games=80))


def test_a_stopped_run_reports_its_first_games_and_not_its_quickest():
    stopped = RUNS["simulate"](games=10**6, **after(5))
    shorter = RUNS["simulate"](games=stopped.games)
    assert (stopped.wins, stopped.metrics) == (shorter.wins, shorter.metrics)
    with pytest.raises(standoff.LabError, match="before any game"):
        RUNS["simulate"](cancelled=lambda: True)


def test_rows_past_the_checkpoint_are_not_written_twice(tmp_path):
    path, rows, whole = (tmp_path / name for name in ("run.json", "rows.csv", "whole.csv"))
    RUNS["sweep"](games=40, checkpoint=path, rows=rows)
    with rows.open("a") as file:
        file.write("41,health=1,3\r\n41,hea")
    RUNS["sweep"](games=50, checkpoint=path, rows=rows)
    RUNS["sweep"](games=50, rows=whole)
    assert rows.read_bytes() == whole.read_bytes()
    rows.write_text("notes\n")
    with pytest.raises(standoff.LabError, match="lacks the rows of the 50 games"):
        RUNS["sweep"](games=60, checkpoint=path, rows=rows)
    assert rows.read_text() == "notes\n"


def test_progress_is_on_disk_while_the_run_goes_on(tmp_path, monkeypatch):
    monkeypatch.setattr(runner, "SAVE_SECONDS", -1)
    path, saved = tmp_path / "run.json", []

    def look(now):
        stages = json.loads(path.read_text())["run"]["stages"]
        saved.append((now.done, sum(stage["tallies"][0]["games"] for stage in stages)))

    RUNS["simulate"](games=20, checkpoint=path, progress=look)
    assert len(saved) > 2 and all(done == kept for done, kept in saved)


def test_a_worker_that_dies_is_an_error_and_the_run_resumes(tmp_path):
    bot = partial(Saboteur, tmp_path / "died")
    run = partial(RUNS["simulate"], games=500, bots=bot)
    with pytest.raises(standoff.LabError, match="worker process died"):
        run(workers=2, checkpoint=tmp_path / "run.json")
    assert figures(run(checkpoint=tmp_path / "run.json")) == figures(run())


def test_a_stored_checkpoint_still_opens_and_is_not_played_again(tmp_path, monkeypatch):
    monkeypatch.setitem(GAMES, "shotgun", dataclasses.replace(GAMES["shotgun"], revision=1))
    path = shutil.copy(STORED, tmp_path)
    run = partial(standoff.compare, "shotgun", checkpoint=path, **COMPARE | {"seed": None})
    stored = run(games=100, cancelled=lambda: True)
    assert (stored.seed, stored.games, stored.changed.decisions) == (1, 73, 333)
    assert run(games=100).games == 100


def test_a_stored_checkpoint_of_format_2_gives_its_report(tmp_path):
    path = shutil.copy(STORED.with_name("checkpoint-2-compare.json"), tmp_path)
    stored = standoff.compare(
        "shotgun", games=100, checkpoint=path, cancelled=lambda: True, **COMPARE
    )
    assert (stored.games, stored.base.decisions) == (100, 193)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"seed": 2}, r"differs in seed \(1\)"),
        ({"games": 99}, r"differs in games \(100\)"),
        ({"bots": "heuristic"}, "differs in bots"),
        ({"rules": {"health": 3, "draws": 1}}, r"differs in rules.health \(2\)"),
    ],
)
def test_another_plans_checkpoint_is_refused_untouched(tmp_path, change, message):
    path = Path(shutil.copy(STORED, tmp_path))
    with pytest.raises(standoff.LabError, match=message):
        standoff.compare("shotgun", checkpoint=path, **COMPARE | {"games": 100} | change)
    with pytest.raises(standoff.LabError, match=r"the command \(compare\)"):
        RUNS["simulate"](checkpoint=path)
    assert path.read_bytes() == STORED.read_bytes()


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: data[:-20], "damaged.* truncated"),
        (lambda data: data.replace(b'"games":73', b'"games":74'), "damaged.* checksum"),
        (lambda data: b"", "damaged.* empty"),
        (lambda data: data[:-1] + b",}", r"damaged.* trailing comma.*byte \d+"),
        (lambda data: b"{}", "not a lab checkpoint.* `lab_checkpoint`"),
        (lambda data: b'{"lab_checkpoint": 1}', "damaged"),
        (lambda data: b"\xff\xfe[" * 99, "damaged"),
        (lambda data: b'{"lab_checkpoint": 99, "runs": []}', "format 99 by a newer Standoff"),
    ],
)
def test_a_damaged_checkpoint_is_refused_untouched(tmp_path, spoil, message):
    path, spoiled = tmp_path / "run.json", spoil(STORED.read_bytes())
    path.write_bytes(spoiled)
    with pytest.raises(standoff.LabError, match=message):
        standoff.compare("shotgun", games=100, checkpoint=path, **COMPARE)
    assert path.read_bytes() == spoiled


def test_games_under_other_rules_are_reported_and_never_added_to(tmp_path, monkeypatch):
    path = tmp_path / "run.json"
    before = RUNS["simulate"](games=40, checkpoint=path)
    stored, game = path.read_bytes(), GAMES["shotgun"]
    monkeypatch.setitem(GAMES, "shotgun", dataclasses.replace(game, revision=game.revision + 1))
    after = RUNS["simulate"](games=60, checkpoint=path)
    assert (after.games, after.complete, after.wins) == (40, False, before.wins)
    assert "Name a new checkpoint" in after.warnings[0]
    assert path.read_bytes() == stored


@pytest.mark.slow
def test_a_checkpoint_does_not_grow_with_the_games(tmp_path):
    for games in 500, 5000:
        RUNS["simulate"](games=games, checkpoint=tmp_path / str(games))
    assert (tmp_path / "5000").stat().st_size < 1.2 * (tmp_path / "500").stat().st_size
