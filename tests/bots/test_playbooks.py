"""The playbooks' evaluations. The contract suite checks the rest of a playbook."""

import pytest

from standoff.registry import GAMES
from tests.bots.positions import positions
from tests.support.tiers import slow_except

WEIGHTED = slow_except([game for game in GAMES if GAMES[game].playbook.weights], "raygun")


@pytest.mark.parametrize("game", WEIGHTED)
def test_the_evaluation_rates_winners_above_losers(game):
    winners, losers = [], []
    for seed in range(3 if game == "gunfight" else 8):
        chances = []
        for match, _ in positions(game, every=10, seed=seed):
            playbook, state = match.game.playbook, match.state
            chances += [(seat, playbook.chance(state, state, seat)) for seat in range(4)]
        for seat, chance in chances[len(chances) // 2 :]:
            (winners if seat in match.result.winners else losers).append(chance)
    assert sum(winners) / len(winners) > sum(losers) / len(losers) + 0.15
