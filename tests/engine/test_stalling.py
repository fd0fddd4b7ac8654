"""Nobody can void a game, or keep it going."""

import pytest

import standoff
from tests.engine.tables import every_real_table
from tests.support.stalling import Idler, Looper, stalled

LONGEST_RUN = 150
"""Moves by one staller while no bot is asked. A loop would run to the cap."""


@every_real_table
@pytest.mark.parametrize("staller", [Looper, Idler])
def test_a_game_ends_against_one_staller_and_against_all_but_one(new, staller):
    for seed, is_alone in enumerate([True, False]):
        match = new(seed)
        seats = [seat for seat in range(len(match.names)) if (seat == 0) == is_alone]
        stallers = {seat: staller(seed + seat) for seat in seats}
        run = stalled(match, stallers, standoff.new_bot("heuristic", match.game.id, seed=seed))
        assert match.result.finished
        assert match.state.decisions < match.rules.cap / 2
        assert run < LONGEST_RUN


def test_the_looper_finds_a_loop_where_the_rules_leave_one():
    match = standoff.new_match("bang", seed=1, rules={"free_take_back": True, "cap": 600})
    bot = standoff.new_bot("heuristic", "bang", seed=1)
    assert stalled(match, {0: Looper(seed=1)}, bot) > LONGEST_RUN
    assert not match.result.finished
