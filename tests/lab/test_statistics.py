import random

import pytest

import standoff
from standoff.lab.execution.playing import Dealer, Recorder
from standoff.lab.experiments.summary import differences, paired_differences
from standoff.lab.stats.intervals import (
    CrossProducts,
    PairedDifference,
    Sums,
    critical_value,
    games_needed,
)
from standoff.lab.stats.sheet import Column
from standoff.lab.stats.tally import tally_of
from tests.lab.duel import DUEL, RULES, Hostile, first_mover_wins


def column(x, n=1):
    made = Column(len(x), n)
    made.x = [int(value) for value in x]
    return made


def sums(x, n=1):
    return Sums(*column(x, n).sums())


def gap(before, after):
    return PairedDifference.between(
        sums(before), sums(after), CrossProducts(*column(before).cross_products(column(after)))
    )


@pytest.mark.parametrize(
    ("comparisons", "games", "expected"),
    [
        (1, 2, 12.706204736174694),
        (1, 3, 4.302652729749462),
        (1, 10, 2.262157162798205),
        (1, 500, 1.9647293909876886),
        (7, 4, 6.57967850157344),
        (40, 31, 3.5626344159269436),
        (300, 200, 3.8378294105291215),
        (20000, 2, 254647.90895536394),
        (20000, 500, 4.763332946359486),
    ],
)
def test_critical_values_are_those_of_students_t(comparisons, games, expected):
    """The expected values are from `scipy.special.stdtrit`, in SciPy 1.17.1."""
    assert critical_value(comparisons, games) == pytest.approx(expected, rel=1e-13)


def test_single_seats_get_wilsons_interval():
    assert sums([1] * 30 + [0] * 70).rate_interval() == pytest.approx((0.2189, 0.3958), abs=1e-4)


def test_a_mean_gets_students_interval_and_an_unseen_card_is_not_ruled_out():
    assert sums([1, 3] * 5).mean_interval() == pytest.approx((2 - 0.754, 2 + 0.754), abs=1e-3)
    assert sums([0] * 100).mean_interval() == (0, 0.03)


@pytest.mark.parametrize("together", [True, False], ids=["team-mates", "independent"])
def test_intervals_cover_the_truth_95_times_in_100(together):
    luck, covered = random.Random(1).random, 0
    for _ in range(1000):
        if together:
            wins = [3 * (luck() < 0.4) for _ in range(150)]
        else:
            wins = [(luck() < 0.4) + (luck() < 0.4) + (luck() < 0.4) for _ in range(150)]
        low, high = sums(wins, 3).rate_interval()
        covered += low <= 0.4 <= high
    assert 930 <= covered <= 975


@pytest.mark.slow
def test_intervals_of_real_games_cover_the_known_odds():
    """Random bots aim each live shell at either player alike, so each seat wins half."""
    runs = [standoff.simulate("shotgun", games=40, **DUEL | {"seed": s}) for s in range(200)]
    covered = sum(run.wins["seat"][0].low <= 0.5 <= run.wins["seat"][0].high for run in runs)
    assert 182 <= covered <= 198


def matched(luck, games):
    """From 40% to 50%, on shared luck but for three games in ten."""
    rolls = [luck() for _ in range(games)]
    return gap([r < 0.4 for r in rolls], [(r if luck() < 0.7 else luck()) < 0.5 for r in rolls])


def test_a_matched_gap_is_covered_and_is_sharper_than_two_separate_runs():
    luck = random.Random(2).random
    gaps = [matched(luck, 200) for _ in range(1000)]
    assert 935 <= sum(low <= 0.1 <= high for low, high in (g.interval(1) for g in gaps)) <= 975
    assert max(g.error for g in gaps) < ((0.24 + 0.25) / 200) ** 0.5


def test_the_games_needed_find_the_gap_8_times_in_10():
    luck = random.Random(3).random
    needed = games_needed(0.1, matched(luck, 100_000).error * 1000**0.5, 100, 10)
    assert 280 <= sum(matched(luck, needed).interval(10)[0] > 0 for _ in range(400)) <= 350


def test_a_few_games_that_all_went_one_way_prove_nothing():
    assert gap([0] * 5, [1] * 5).interval(1)[0] < 0
    assert gap([0] * 1000, [1] * 5 + [0] * 995).interval(20)[0] < 0


def test_a_planted_advantage_is_found_at_its_true_size():
    flags = DUEL | {"bots": Hostile, "rules": {"extra_blanks": 0, "blanks_per_player": 0}}
    base = RULES | {"live_per_player": 1, "extra_live": 0, "extra_blanks": 2}
    report = standoff.compare("shotgun", games=400, base=base | {"blanks_per_player": 1}, **flags)
    first = report.differences[0]
    assert (first.group, first.name, first.significant) == ("seat", "0", True)
    assert first.low <= first_mover_wins(2, 0) - first_mover_wins(2, 4) <= first.high
    assert any("helps seat 1" in sentence for sentence in report.verdict)
    assert report.games_needed is None


@pytest.mark.slow
def test_equal_rules_on_different_seeds_raise_false_alarms_at_most_5_times_in_100():
    def sheet(seed):
        dealer = Dealer("shotgun", 4, ("random",), seed, {})
        recorder = Recorder(dealer, dealer.game.house_rules(4, None, RULES), range(1, 61), False)
        for number in range(1, 61):
            recorder.play(number)
        return recorder.sheet

    sheets, alarms, uncorrected = [sheet(seed) for seed in range(60)], 0, 0
    pairs = [(sheets[at], sheets[at - step]) for at in range(60) for step in range(1, 6)]
    for one, other in pairs:
        base, changed = tally_of(one, 1), tally_of(other, 1, one)
        gaps = paired_differences(base, changed)
        alarms += any(row.significant for row in differences(base, changed, gaps, len(gaps)))
        uncorrected += any(row.significant for row in differences(base, changed, gaps, 1))
    assert alarms <= 0.05 * len(pairs) < uncorrected
