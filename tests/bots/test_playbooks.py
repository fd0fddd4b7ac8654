"""What every game's playbook must keep to."""

from random import Random

import pytest

from standoff.registry import GAMES
from tests.bots.positions import disguised, every_table, positions


def check_no_peeking(table, advice):
    rng = Random(1)
    for match, seat in positions(table):
        options, twin = match.options(seat), disguised(match, seat, rng)
        assert advice(match, seat, options) == advice(twin, seat, options)


@every_table
def test_a_playbook_reads_only_what_the_seat_knows(table):
    def advice(match, seat, options):
        playbook, state = match.game.playbook, match.state
        moves = [
            playbook.choose(state, seat, options, Random(1).random),
            playbook.rollout_move(state, seat, options, Random(1).random),
            *playbook.shortlist(state, seat, options),
        ]
        assert set(moves) <= set(options)
        return moves

    check_no_peeking(table, advice)


def test_a_playbook_that_peeks_is_caught():
    def advice(match, seat, options):
        return match.state.magazine.next_shell()

    with pytest.raises(AssertionError):
        check_no_peeking(("shotgun", None, {}), advice)


@every_table
def test_beliefs_change_only_secrets(table):
    rng = Random(1).random
    for match, seat in positions(table, every=2):
        believed = match.imagine(seat, match.state.decisions)
        match.game.playbook.believe(believed.state, seat, rng)
        assert believed.view(seat) == match.view(seat)
        match.game.saving.check_state(believed.state)


@every_table
def test_every_feature_has_a_weight_and_every_chance_is_one(table):
    for match, _ in positions(table, every=5):
        playbook, state = match.game.playbook, match.state
        for side in playbook.sides(state):
            # A player in the draft has no character yet.
            assert playbook.features(state, side).keys() <= {*playbook.weights, ""}
        assert all(0 <= playbook.chance(state, state, seat) <= 1 for seat in range(4))


@pytest.mark.parametrize("game", [game for game in GAMES if GAMES[game].playbook.weights])
def test_the_evaluation_rates_winners_above_losers(game):
    winners, losers = [], []
    for seed in range(3 if game == "gunfight" else 8):
        chances = []
        for match, _ in positions((game, None, {}), every=10, seed=seed):
            playbook, state = match.game.playbook, match.state
            chances += [(seat, playbook.chance(state, state, seat)) for seat in range(4)]
        for seat, chance in chances[len(chances) // 2 :]:
            (winners if seat in match.result.winners else losers).append(chance)
    assert sum(winners) / len(winners) > sum(losers) / len(losers) + 0.15
