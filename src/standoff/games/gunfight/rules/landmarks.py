# Hot: mypyc may compile this module, so it must define no Struct.
"""Where a point is, in words for the log: "beside crate 3", or '4" north of the Saloon'."""

from typing import Final

from standoff.games.gunfight.model.geometry import (
    INCH,
    Outline,
    all_near,
    bearing,
    compass_point,
    distance,
    within,
)
from standoff.games.gunfight.model.state import Gunfight

_BESIDE: Final = INCH
_NEAR: Final = 8 * INCH


def describe_point(game: Gunfight, x: int, y: int) -> str:
    """Empty when no log is kept. It never names a figure: undo would count that as touching it."""
    if game.log is None:
        return ""
    ground = game.ground
    if (building := ground.indoors(x, y)) is not None:
        return f"in the {building.name}"
    for spot in game.treasure:
        if within(x, y, spot.x, spot.y, _BESIDE):
            return f"beside Treasure Spot {spot.number}"
    (at_x, at_y), name = ground.middle, "the middle of the table"
    least = distance(x, y, at_x, at_y)
    for shape in all_near(ground.scenery, x, y, _NEAR):
        near_x, near_y = shape.nearest(x, y)
        if (dist := distance(x, y, near_x, near_y)) < least:
            at_x, at_y, least = near_x, near_y, dist
            name = f"the {shape.name}" if isinstance(shape, Outline) else shape.name
    gap, edge = min(
        (x, "west"), (ground.width - x, "east"), (y, "north"), (ground.depth - y, "south")
    )
    if gap < least and least > _NEAR:
        return f'{(gap + INCH // 2) // INCH}" from the {edge} edge'
    if least <= _BESIDE:
        return f"beside {name}"
    return f'{(least + INCH // 2) // INCH}" {compass_point(bearing(at_x, at_y, x, y))} of {name}'
