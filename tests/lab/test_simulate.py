import csv
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from msgspec.structs import replace

import standoff
from standoff.games.shotgun.model.events import Played
from standoff.lab.execution.replay import Replay
from standoff.lab.experiments.run import simulate
from standoff.lab.experiments.verdicts import standings
from standoff.lab.plans import Plan
from standoff.lab.stats.intervals import Sums
from standoff.registry import GAMES
from tests.lab.duel import DUEL, Hostile, Martyr

PLAN = Plan(game="bang", players=4, games=40, bots=("heuristic", "random"), seed=5)


def test_a_row_counts_each_seat_that_it_occupied():
    wins = simulate(PLAN).wins
    assert {row.name: row.games for row in wins["bot"]} == {"heuristic": 40, "random": 120}
    assert {row.name: row.games for row in wins["role"]} == {
        "Outlaw": 80,
        "Renegade": 40,
        "Sheriff": 40,
    }
    assert [row.name for row in wins["seat"]] == ["0", "1", "2", "3"]
    assert len({sum(row.wins for row in rows) for rows in wins.values()}) == 1
    assert all(row.low <= row.rate <= row.high for rows in wins.values() for row in rows)


def test_a_seed_gives_one_report_for_any_number_of_workers():
    alone, shared = (replace(simulate(PLAN, workers), seconds=0) for workers in (1, 2))
    assert alone == shared
    assert alone.decisions != simulate(replace(PLAN, seed=6)).decisions


def test_games_that_hit_the_cap_are_unfinished_and_won_by_nobody():
    report = simulate(replace(PLAN, rules={"cap": 9}))
    assert (report.unfinished, report.draws, report.decisions) == (40, 0, 360)
    assert {row.wins for row in report.wins["seat"]} == {0}
    assert "hit the cap" in report.warnings[0]
    assert (report.metrics["unfinished"].mean, report.examples["unfinished"]) == (1, 1)


def test_bots_take_each_seat_in_turn():
    assert [Replay(PLAN, number).bots.index("heuristic") for number in (1, 2, 4, 5)] == [0, 1, 3, 0]


@pytest.mark.parametrize("game", GAMES)
def test_a_replay_is_the_game_that_was_counted(game, tmp_path):
    report = standoff.simulate(game, games=2, bots="random", seed=3, rows=tmp_path / "rows.csv")
    row = list(csv.DictReader((tmp_path / "rows.csv").open()))[1]
    replay = Replay(report.plan(), 2)
    moves = [move for _, move in replay]
    assert len(moves) == int(row["decisions"])
    seats = range(report.players)
    assert set(replay.match.result.winners) == {s for s in seats if row[f"won_{s + 1}"] == "1"}
    assert replay.match.news(None)
    assert ("time_out" in report.metrics) == GAMES[game].measures.eliminates
    assert report.invented and report.version


def test_cards_and_time_out_agree_with_what_the_table_saw():
    plan = Plan(game="shotgun", players=4, games=3, bots=("random",), seed=2)
    played, out, decisions, firsts = Counter(), 0, 0, Counter()
    for number in 1, 2, 3:
        replay, first = Replay(plan, number), {}
        dead = 0
        for seat, _ in replay:
            out, decisions = out + dead, decisions + 1
            dead = replay.match.state.health.count(0)
            for event in replay.match.events(None):
                if isinstance(event, Played):
                    played[event.item] += 1
                    first.setdefault(seat, event.item)
        firsts.update(first.values())
    report = simulate(plan)
    assert {card: round(3 * use.mean) for card, use in report.cards.items() if use.mean} == played
    assert report.metrics["time_out"].mean == out / (4 * decisions) > 0
    assert {row.name: row.games for row in report.wins["first_item"]} == firsts


def test_lengths_are_those_of_the_games(tmp_path):
    report = standoff.simulate("shotgun", games=101, rows=tmp_path / "rows.csv", **DUEL)
    lengths = [int(row["decisions"]) for row in csv.DictReader((tmp_path / "rows.csv").open())]
    assert (report.length.median, report.length.p95) == (sorted(lengths)[50], sorted(lengths)[95])
    assert report.length.bins == Counter(lengths)
    assert report.examples["longest"] == 1 + lengths.index(max(lengths))


def test_the_verdict_names_only_clear_gaps():
    report = standoff.simulate("shotgun", games=200, **DUEL | {"bots": [Hostile, Martyr]})
    assert report.verdict == [
        "Bot matters: the win rate is 100.0% for tests.lab.duel:Hostile, "
        "and 0.0% for tests.lab.duel:Martyr.",
        "These games show no clear gap by seat.",
    ]


def test_a_gap_in_a_grouping_that_play_decides_is_not_called_a_cause():
    rows = {"won": Sums(90, 90, 80, 90, 80, 80), "lost": Sums(90, 90, 9, 90, 9, 9)}
    assert standings("shotgun", {"first_round": rows}) == [
        'Win rates differ by first round: 88.9% for "won", and 10.0% for "lost".'
    ]


def test_a_bot_is_made_anew_for_each_seat_with_the_game_and_a_seed_of_its_own():
    made = []

    def make(game, seed):
        made.append((game, seed))
        return Hostile()

    standoff.simulate("shotgun", games=3, **DUEL | {"bots": make})
    assert len(set(made)) == 6 and {game for game, _ in made} == {"shotgun"}


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (lambda: 1 / 0, "ZeroDivisionError: division by zero (test_simulate.py, line "),
        (lambda: "play Beer", "is not legal"),
        (lambda: None, "must return a move"),
        (sys.exit, "SystemExit"),
    ],
)
def test_a_bots_fault_names_the_seed_and_the_game(answer, cause):
    class Faulty(Hostile):
        def choose(self, view, options):
            return answer() if view.seat == view.decisions == 0 else super().choose(view, options)

    with pytest.raises(standoff.LabError) as caught:
        standoff.simulate("shotgun", **DUEL | {"bots": [Hostile, Faulty], "seed": 77})
    assert "Faulty failed in game 2 of seed 77, in seat 1 at decision 1." in str(caught.value)
    assert cause in str(caught.value)


def test_a_bot_that_overruns_off_the_main_thread_is_an_error_when_it_returns():
    class Slow(Hostile):
        def choose(self, view, options):
            time.sleep(0.1)
            return super().choose(view, options)

    run = partial(standoff.simulate, "shotgun", games=1, **DUEL | {"bots": Slow})
    with ThreadPoolExecutor() as thread, pytest.raises(standoff.LabError, match=r"over 0\.05 s"):
        thread.submit(run, bot_seconds=0.05).result()
    assert run(bot_seconds=0).games == 1


def test_a_plan_cannot_import_a_bot():
    with pytest.raises(standoff.SetupError, match="no bot called"):
        simulate(replace(PLAN, bots=("tests.lab.duel:Hostile",)))


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"games": 0}, "from 1 to"),
        ({"games": 2.5}, "not 2.5"),
        ({"seed": "one"}, "whole number"),
        ({"workers": 0}, "1 to 256 workers"),
        ({"workers": 2, "cluster": "tcp://127.0.0.1:1"}, "not both"),
        ({"bots": []}, "Name 1 to 2 bots"),
        ({"bots": Hostile()}, "unlike this Hostile"),
        ({"bots": dict}, "unlike dict"),
        ({"bots": Hostile, "bot_seconds": float("nan")}, "seconds, not nan"),
        ({"bots": lambda: Hostile(), "workers": 2}, "cannot be sent to other processes"),
        ({"rows": "absent/run", "checkpoint": "absent/../absent/run"}, "the same file"),
        ({"rules": ["health"]}, "unlike this list"),
    ],
)
def test_bad_keywords_name_the_cause(keywords, message):
    with pytest.raises(standoff.SetupError, match=message):
        standoff.simulate("shotgun", **DUEL | keywords)
