# Hot: mypyc may compile this module, so it must define no Struct.
"""Estimates the secret roles from who attacked whom."""

from functools import lru_cache
from itertools import permutations
from math import exp
from typing import Final

from standoff.engine.model import Seat
from standoff.engine.playbook import Rng
from standoff.games.bang.model.state import Bang
from standoff.games.bang.model.terms import DEPUTY, OUTLAW, RENEGADE, SHERIFF, Role

ROLES: Final = [SHERIFF, DEPUTY, OUTLAW, RENEGADE]
# The log odds of one role attacking another, against an attack on just anyone. Everyone knows the
# Sheriff, so what is done to him counts most. These figures are our own estimates.
_ATTACK_LOG_ODDS: Final = [
    [0.0, -0.4, 0.3, 0.0],
    [-4.0, -0.4, 0.5, 0.1],
    [1.2, 0.0, -0.9, -0.2],
    [-2.0, 0.1, 0.3, 0.0],
]
# Attacks between one pair of seats add no evidence past this many.
_MAX_EVIDENCE: Final = 3

Assignment = list[int]
"""For each seat, its role's place in ROLES."""


def role_odds(game: Bang, viewer: Seat) -> list[list[float]]:
    """For each seat, how likely each of ROLES is."""
    assignments = _assignments_for(game, viewer)
    odds = [[0.0] * len(ROLES) for _ in game.players]
    for at, chance in enumerate(_probabilities(game, assignments, None)):
        for seat, role in enumerate(assignments[at]):
            odds[seat][role] += chance
    return odds


def resample_roles(game: Bang, viewer: Seat, rng: Rng) -> None:
    """Samples the secret roles from the viewer's beliefs."""
    assignments, luck, at = _assignments_for(game, viewer), rng(), 0
    # The viewer's own attacks are no evidence: they show only what it believed then.
    chances = _probabilities(game, assignments, viewer)
    while at < len(assignments) - 1 and luck >= chances[at]:
        luck -= chances[at]
        at += 1
    for seat, role in enumerate(assignments[at]):
        game.players[seat].role = ROLES[role]


def _probabilities(game: Bang, assignments: list[Assignment], ignored: Seat | None) -> list[float]:
    size, logs = len(game.players), [0.0] * len(assignments)
    for pair, attacks in enumerate(game.attacks):
        count = max(-_MAX_EVIDENCE, min(_MAX_EVIDENCE, attacks - game.favours[pair]))
        if count != 0 and pair // size != ignored:
            seat, target = pair // size, pair % size
            for at, roles in enumerate(assignments):
                logs[at] += _ATTACK_LOG_ODDS[roles[seat]][roles[target]] * count
    weights = [exp(one) for one in logs]
    total = sum(weights)
    return [weight / total for weight in weights]


def _assignments_for(game: Bang, viewer: Seat) -> list[Assignment]:
    known: list[Role | None] = []
    secret: list[Role] = []
    for seat, player in enumerate(game.players):
        if seat == viewer or player.role == SHERIFF or seat not in game.living:
            known.append(player.role)
        else:
            known.append(None)
            secret.append(player.role)
    secret.sort()
    return _assignments(tuple(known), tuple(secret))


@lru_cache(maxsize=1024)
def _assignments(known: tuple[Role | None, ...], secret: tuple[Role, ...]) -> list[Assignment]:
    """Every way that the secret roles could be seated."""
    orders = [iter(order) for order in sorted(set(permutations(secret)))]
    return [[ROLES.index(role or next(order)) for role in known] for order in orders]
