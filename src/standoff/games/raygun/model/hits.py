# Hot: mypyc may compile this module, so it must define no Struct.
"""Whom a round's shots hit, and whom an ability would harm."""

from standoff.engine.model import Seat
from standoff.games.raygun.model.report import HITS, Effect, Shot


def hits_on(seat: Seat, shots: tuple[Shot, ...]) -> int:
    hits = 0
    for shot in shots:
        if shot.target == seat and shot.fate in HITS:
            hits += 1
    return hits


def harms(effect: Effect, seat: Seat, shots: tuple[Shot, ...], winners: tuple[Seat, ...]) -> bool:
    """Whether it would hit this player, or cost them a shield, a crystal or their share."""
    if effect.shots is not None and hits_on(seat, effect.shots) > hits_on(seat, shots):
        return True
    if effect.winners is not None and seat in winners and seat not in effect.winners:
        return True
    if effect.shields and effect.shields[seat] < 0:
        return True
    return seat in effect.robs or seat in effect.fines or seat in effect.ousts
