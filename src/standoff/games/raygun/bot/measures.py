# Hot: mypyc may compile this module, so it must define no Struct.
"""What the lab measures in raygun."""

from standoff.engine.measures import Groups, Measures
from standoff.games.raygun.model.moves import Pick
from standoff.games.raygun.model.pack import PACKS
from standoff.games.raygun.model.state import Raygun


def _groups(game: Raygun) -> Groups:
    return {"first_weapon": [weapon or "none" for weapon in game.first_weapons]}


def _metrics(game: Raygun) -> dict[str, int]:
    dead = game.alive.count(False)
    return {"rounds": game.round, "disintegrated": dead, "broke": game.brought.count(0) - dead}


MEASURES = Measures(
    groups=_groups,
    metrics=_metrics,
    cards=lambda rules: tuple(PACKS.of(rules).cards),
    used=lambda moves: [move.weapon for move in moves if type(move) is Pick],
    invented="Every built-in weapon, with its numbers and its ability.",
)
