"""No seat is better than another. `benchmarks/gunfight_seats.py` counts the wins."""

import pytest
from msgspec.structs import replace

import standoff
from standoff.games.gunfight.model.data import RANDOM_TOWN, SHIPPED
from tests.support.tiers import slow_except


def story(scenario, players, shift):
    """Bots play two turns, with each gang so many seats further round the table."""
    rules = {"scenario": scenario, "figures": 2}
    match = standoff.new_match("gunfight", players, seed=players, rules=rules)
    for seat in range(players):
        match.play(seat, "keep gang")
    state, cards = match.state, match.state.cards
    state.figures = [
        replace(one, side=(one.side + shift) % players) if one.side >= 0 else one
        for one in state.figures
    ]
    cards.hands = [cards.hands[(seat - shift) % players] for seat in range(players)]
    bots = [standoff.new_bot("heuristic", "gunfight", seed=gang) for gang in range(players)]
    while match.result is None and state.turn < 3:
        seat = match.waiting[0]
        bot = bots[(seat - shift) % players]
        match.play(seat, bot.choose(match.view(seat), match.options(seat)))
    return [replace(one, side=0) for one in state.figures]


@pytest.mark.parametrize("scenario", [*SHIPPED, RANDOM_TOWN])
@pytest.mark.parametrize("players", slow_except(range(2, 7), 3))
def test_a_gang_fares_the_same_from_another_seat(scenario, players):
    assert story(scenario, players, 0) == story(scenario, players, 1)
