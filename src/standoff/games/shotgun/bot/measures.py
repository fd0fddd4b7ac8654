# Hot: mypyc may compile this module, so it must define no Struct.
"""What the lab measures in shotgun."""

from standoff.engine.measures import Groups, Measures
from standoff.engine.model import Move, Seat
from standoff.games.shotgun.model.moves import Play
from standoff.games.shotgun.model.pack import PACKS
from standoff.games.shotgun.model.state import Shotgun


def _first_items(players: int, seats: list[Seat], moves: list[Move]) -> Groups:
    """Only the first, since whoever lives longest plays the most of everything."""
    first: dict[Seat, str] = {}
    for seat, move in zip(seats, moves, strict=True):
        if seat not in first and type(move) is Play:
            first[seat] = move.item
            if len(first) == players:
                break
    return {"first_item": [first.get(seat, "none") for seat in range(players)]}


def _metrics(game: Shotgun) -> dict[str, int]:
    return {
        "turns": game.turns,
        "reloads": game.rolls.get("magazine", 1) - 1,
        "health_left": sum(game.health),
    }


MEASURES = Measures(
    choices=_first_items,
    metrics=_metrics,
    cards=lambda rules: tuple(PACKS.of(rules).cards),
    used=lambda moves: [move.item for move in moves if type(move) is Play],
    invented=(
        "The standard pack's off-turn items; every item's copies and cost in actions; and the "
        "amounts of damage and healing."
    ),
)
