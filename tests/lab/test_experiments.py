"""compare, sweep and tune."""

from itertools import count
from types import SimpleNamespace

import pytest

import standoff
from standoff.lab.execution import runner
from standoff.lab.execution.checkpoint import Stage
from standoff.lab.execution.chunks import Batch
from standoff.lab.execution.replay import Replay
from standoff.lab.experiments.compare import _check
from standoff.lab.experiments.summary import differences, paired_differences
from standoff.lab.stats.sheet import Sheet
from standoff.lab.stats.tally import tally_of
from tests.lab.duel import DUEL, RULES, Hostile, Martyr, figures, first_mover_wins

SHELLS = RULES | {"live_per_player": 1, "extra_live": 0, "blanks_per_player": 0}
HOSTILE = DUEL | {"bots": Hostile, "rules": SHELLS}


def compare(change, **keywords):
    return standoff.compare(
        "shotgun", **{"games": 100, "base": RULES} | DUEL | {"rules": change} | keywords
    )


def fewer_blanks(**keywords):
    base = SHELLS | {"extra_blanks": 4}
    return compare({"extra_blanks": 0}, base=base, bots=Hostile, **keywords)


def test_each_side_is_what_simulate_gives_on_that_seed():
    report = compare({"health": 2})
    for side, health in (report.base, 1), (report.changed, 2):
        alone = standoff.simulate(
            "shotgun", games=100, **DUEL | {"rules": RULES | {"health": health}}
        )
        assert (side.wins, side.metrics) == (alone.wins, alone.metrics)
    assert report.changes == {"health": (1, 2)}
    number = report.changed.examples["other_winner"]
    replays = [Replay(side.plan(), number) for side in (report.base, report.changed)]
    assert all(list(replay) for replay in replays)
    assert replays[0].match.result != replays[1].match.result


def test_a_close_call_says_so_and_gives_the_games_needed():
    report = compare({"health": 2})
    assert report.verdict[0].startswith("Too close to tell")
    assert report.games_needed > 100
    assert f"about {report.games_needed:,} games" in report.verdict[1]
    assert report.verdict[-2].startswith("Games get longer")
    assert report.verdict[-1].startswith("Other clear changes: turns (up)")
    assert report.warnings == []


def test_a_close_call_with_no_gap_at_all_still_gives_the_games_needed():
    """With no blanks, the first to fire wins, whatever the health."""
    report = compare({"health": 2}, base=SHELLS | {"extra_blanks": 0}, bots=Hostile)
    assert report.base.wins == report.changed.wins and report.games_needed > 100
    assert f"one point would take about {report.games_needed:,} games" in report.verdict[1]


def test_games_that_are_tried_in_stages_are_timed_once(monkeypatch):
    ticks = count()
    clock = SimpleNamespace(perf_counter=lambda: next(ticks), monotonic=lambda: 0)
    monkeypatch.setattr(runner, "time", clock)
    monkeypatch.setattr(runner, "LARGEST_CHUNK", 1)
    assert compare({"hand_limit": 2, "health": 2}).seconds < next(ticks)


def test_a_rule_that_never_came_into_play_is_named_even_beside_one_that_did():
    alone = compare({"hand_limit": 2})
    assert (alone.games_differing, alone.games_needed) == (0, None)
    assert "never came into play" in alone.warnings[0]
    [warning] = compare({"hand_limit": 2, "health": 2}).warnings
    assert warning.startswith('"Hand limit: 2" never came into play')
    assert "same rules" in compare({}).warnings[0]


@pytest.mark.parametrize(
    ("bot", "games", "outcome"),
    [(Hostile, 100, "holds"), (Hostile, 5, "unsettled"), ("random", 400, "weaker")],
)
def test_the_check_with_another_bot(bot, games, outcome):
    report = fewer_blanks(check=bot, check_games=games)
    assert (report.check.outcome, report.check.games, report.games) == (outcome, games, 100)
    assert report.check.bot in report.verdict[-1]


def test_the_check_names_the_claims_that_it_could_not_confirm():
    def stage(*winners):
        """Of games that seat 1 won under the base rules."""
        base, changed = sheets = Sheet(len(winners), {}), Sheet(len(winners), {})
        for row, winner in enumerate(winners):
            for sheet, seat in zip(sheets, (0, winner), strict=True):
                sheet.add_wins(row, {"seat": "012"}, (seat,))
                sheet.add_metrics(row, {"decisions": 1, "draws": 0, "unfinished": 0})
        batch = Batch(game="shotgun", players=3, bots=("search",), seed=1, variants=[{}, {}])
        return Stage(batch, [tally_of(base, 1), tally_of(changed, 1, base)])

    first = stage(*[1, 2] * 50)
    found = differences(*first.tallies, paired_differences(*first.tallies), 3)
    assert _check(found, first)[1].startswith("The verdict holds")
    sentence = _check(found, stage(*[1] * 100))[1]
    assert "first claim holds" in sentence and sentence.endswith("do not confirm it for seat 3.")


def test_the_check_finds_a_reversal_and_an_effect_that_only_the_other_bot_has():
    class Turncoat(Hostile):
        def choose(self, view, options):
            bot = Hostile() if view.rules.extra_blanks else Martyr()
            return bot.choose(view, options)

    assert fewer_blanks(check=Turncoat).check.outcome == "reversed"
    base = SHELLS | {"extra_blanks": 4}
    assert compare({"extra_blanks": 0}, base=base, check=Hostile).check.outcome == "differs"


def test_a_grouping_that_only_one_side_has_is_not_compared():
    report = standoff.compare("bang", games=2, bots="random", seed=1, rules={"draft": "random"})
    assert "draft_order" not in {row.group for row in report.differences}
    assert "Only one side has wins by draft order" in report.warnings[-1]


def test_a_sweep_follows_the_true_odds_and_corrects_for_every_point():
    report = standoff.sweep("shotgun", {"extra_blanks": [0, 1, 4]}, games=300, **HOSTILE)
    for point, blanks in zip(report.points, (0, 1, 4), strict=True):
        first = point.report.wins["seat"][0]
        assert first.low <= first_mover_wins(2, blanks) <= first.high
    assert report.comparisons == sum(len(point.differences) for point in report.points)
    assert report.verdict[0].startswith('Going from "Extra blanks: 0" to "Extra blanks: 4"')


def test_a_sweep_plays_every_combination_and_warns_of_an_idle_one():
    report = standoff.sweep("shotgun", {"health": [1, 2], "draws": [1, 2]}, games=30, **DUEL)
    assert [tuple(p.values.values()) for p in report.points] == [(1, 1), (1, 2), (2, 1), (2, 2)]
    [warning] = report.warnings
    assert 'to "Health: 1, Draws: 2" never came into play' in warning


def test_tune_finds_the_rules_that_meet_a_goal_and_confirms_them_on_fresh_seeds():
    flags = HOSTILE | {"rules": SHELLS | {"extra_blanks": 0}}
    report = standoff.tune("shotgun", {"extra_blanks": [0, 1, 6]}, "seat:1=57%", games=400, **flags)
    assert float(first_mover_wins(2, 6)) == pytest.approx(0.57, abs=0.002)
    assert (report.pick, report.confirmed) == ({"extra_blanks": 6}, True)
    assert report.trial.miss_before == pytest.approx(0.43)
    assert report.trial.low <= -0.43 + report.trial.miss_after <= report.trial.high < 0
    fresh = report.trial.comparison.changed
    assert fresh.seed != report.seed
    again = standoff.simulate(
        "shotgun", games=400, **flags | {"seed": fresh.seed, "rules": fresh.rules}
    )
    assert figures(again.wins) == figures(fresh.wins)


def test_tune_does_not_confirm_a_pick_that_only_luck_favoured():
    report = standoff.tune("shotgun", {"extra_blanks": range(2, 7)}, games=200, **DUEL)
    assert not report.confirmed


def test_tune_is_not_fooled_by_games_that_nobody_wins():
    flags = HOSTILE | {"rules": SHELLS | {"health": 2}}
    assert standoff.tune("shotgun", {"cap": [1, 99]}, games=40, **flags).pick == {"cap": 99}


@pytest.mark.slow
def test_tune_climbs_from_a_sample_of_a_large_space():
    """With no blanks, a game takes twice the health in shots, less one."""
    flags = HOSTILE | {"rules": SHELLS | {"extra_blanks": 0}}
    vary = {"health": range(1, 13), "hand_limit": range(1, 13)}
    report = standoff.tune("shotgun", vary, "decisions=5", games=20, **flags)
    assert report.pick["health"] == 3
    assert "of 144 sets of rules" in report.warnings[-1]


@pytest.mark.parametrize(
    ("goal", "message"),
    [
        ("seats", "Did you mean seat"),
        ("seat:3=40%", 'no seat called "3"'),
        ("seat:1=40", "with the sign"),
        ("seat=40%", "Say which seat"),
        ("turns", "needs a target"),
        ("turns=5%", "is a count"),
        ("turns=-1", "A goal is like"),
        ("bot", "only one bot"),
    ],
)
def test_a_bad_goal_names_the_cause(goal, message):
    with pytest.raises(standoff.SetupError, match=message):
        standoff.tune("shotgun", {"health": [1, 2]}, goal, **DUEL)


def test_tune_refuses_rows_that_it_would_never_write(tmp_path):
    with pytest.raises(standoff.SetupError, match="no rows"):
        standoff.tune("shotgun", {"health": [1, 2]}, rows=tmp_path / "rows.csv", **DUEL)
