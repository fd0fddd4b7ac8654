"""Guessing the secret roles from who attacked whom."""

from functools import lru_cache
from itertools import permutations
from math import exp

from standoff.games.bang.data import DEPUTY, OUTLAW, RENEGADE, SHERIFF, Role
from standoff.games.bang.view import BangView, secret_roles

# The log odds of one role attacking another, against an attack on just anyone. Everyone knows the
# Sheriff, so what is done to him counts most. These figures are our own estimates.
_INTENT = {
    SHERIFF: {DEPUTY: -0.4, OUTLAW: 0.3, RENEGADE: 0.0},
    DEPUTY: {SHERIFF: -4.0, DEPUTY: -0.4, OUTLAW: 0.5, RENEGADE: 0.1},
    OUTLAW: {SHERIFF: 1.2, DEPUTY: 0.0, OUTLAW: -0.9, RENEGADE: -0.2},
    RENEGADE: {SHERIFF: -2.0, DEPUTY: 0.1, OUTLAW: 0.3, RENEGADE: 0.0},
}
# A feud says little more the tenth time than the third.
_MOST_TELLING = 3

Odds = dict[Role, float]


def role_odds(view: BangView) -> tuple[Odds, ...]:
    """For each seat, how likely each role is."""
    known = tuple(player.role for player in view.players)
    return _odds(known, tuple(secret_roles(view)), view.attacks, view.favours)


@lru_cache(maxsize=256)
def _odds(
    known: tuple[Role | None, ...],
    secret: tuple[Role, ...],
    attacks: tuple[int, ...],
    favours: tuple[int, ...],
) -> tuple[Odds, ...]:
    evidence = [
        (*divmod(at, len(known)), max(-_MOST_TELLING, min(_MOST_TELLING, attacked - favoured)))
        for at, (attacked, favoured) in enumerate(zip(attacks, favours, strict=True))
        if attacked != favoured
    ]
    odds: list[Odds] = [{} for _ in known]
    total = 0.0
    for roles in _castings(known, secret):
        weight = exp(sum(_INTENT[roles[seat]][roles[target]] * n for seat, target, n in evidence))
        total += weight
        for seat_odds, role in zip(odds, roles, strict=True):
            seat_odds[role] = seat_odds.get(role, 0.0) + weight
    return tuple({role: weight / total for role, weight in seat.items()} for seat in odds)


@lru_cache(maxsize=1024)
def _castings(known: tuple[Role | None, ...], secret: tuple[Role, ...]) -> list[list[Role]]:
    """Every way that the secret roles could be seated."""
    orders = (iter(order) for order in sorted(set(permutations(secret))))
    return [[role or next(order) for role in known] for order in orders]
