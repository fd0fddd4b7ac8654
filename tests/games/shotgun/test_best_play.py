"""Solves the smallest game by playing the real engine through every order of the shells."""

from collections import defaultdict
from fractions import Fraction
from itertools import combinations

import msgspec

from standoff.engine.match import Match
from standoff.games.shotgun.game import SHOTGUN


class Loaded:
    """Puts the three live shells, which a load lists first, in the given places."""

    def __init__(self, places):
        self.places = places

    def order(self, purpose, count, size):
        if purpose != "magazine":
            return list(range(size))
        live, blanks = iter(range(3)), iter(range(3, size))
        return [next(live if place in self.places else blanks) for place in range(size)]


def first_movers_wins(matches):
    """In how many of these matches seat 1 wins. Both players choose from what they can see."""
    alike = defaultdict(list)
    for match in matches:
        alike[msgspec.json.encode([match.view(0), match.view(1)])].append(match)
    wins = 0
    for group in alike.values():
        if result := group[0].result:
            wins += len(group) * (result.winners == (0,))
        else:
            [seat] = group[0].waiting
            choose = max if seat == 0 else min
            wins += choose(
                first_movers_wins([after(match, seat, move) for match in group])
                for move in group[0].options(seat)
            )
    return wins


def after(match, seat, move):
    twin = match.copy()
    twin.play(seat, move)
    return twin


def test_with_best_play_the_first_mover_wins_22_games_in_35():
    rules = SHOTGUN.house_rules(2, changes={"items": False, "health": 1})
    matches = [
        Match.begin(SHOTGUN, rules, ("Ann", "Bob"), Loaded(places), events=False)
        for places in combinations(range(7), 3)
    ]
    assert len({match.state.magazine for match in matches}) == 35
    assert Fraction(first_movers_wins(matches), len(matches)) == Fraction(22, 35)
