import re

import pytest

from examples import learn_shotgun


@pytest.mark.slow
def test_the_learner_starts_level_with_the_random_bot_and_then_beats_it(capsys):
    learn_shotgun.main(["--train", "200", "--test", "100"])
    intervals = re.findall(r"interval ([\d.]+)% to ([\d.]+)%", capsys.readouterr().out)
    (low, high), (trained, _) = [map(float, interval) for interval in intervals]
    assert low < 50 < high < trained


def test_the_interval_is_wilson_s():
    assert learn_shotgun.wilson_interval(8, 10) == pytest.approx((0.4902, 0.9433), abs=1e-4)
