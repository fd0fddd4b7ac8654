# Hot: mypyc may compile this module, so it must define no Struct.
"""How far a straight line gets over the ground. A board asks this for hundreds of lines a move."""

from typing import Final

from standoff.games.gunfight.model.geometry import (
    XY,
    Shape,
    all_beside,
    any_met,
    distance,
    share_of,
)
from standoff.games.gunfight.rules.ground import Ground

NEAR_ENOUGH: Final = 5


class Ray:
    """From a, through b and on."""

    def __init__(
        self,
        ground: Ground,
        ax: int,
        ay: int,
        bx: int,
        by: int,
        obstacles: list[Shape],
        solid: list[Shape],
    ) -> None:
        self.ground: Final = ground
        self.ax: Final = ax
        self.ay: Final = ay
        self.bx: Final = bx
        self.by: Final = by
        self.whole: Final = distance(ax, ay, bx, by)
        self._obstacles: Final = obstacles
        self._solid: Final = solid
        # A preview tries every roll, and many come to the same length.
        self._easy: Final[dict[int, int]] = {}
        self._open: Final[dict[int, int]] = {}

    def at(self, far: int) -> XY:
        return share_of(self.ax, self.ay, self.bx, self.by, far, self.whole)

    def reach(self, far: int, slowed: int) -> int:
        """How much of `far` a figure goes, if an obstacle leaves it only `slowed`."""
        if far > slowed:
            if far not in self._easy:
                self._easy[far] = self._furthest(far, self._obstacles, False)
            # A figure that cannot get over an obstacle can still go as far as its near side.
            far = max(slowed, self._easy[far])
        if far not in self._open:
            self._open[far] = self._furthest(far, self._solid, True)
        return self._open[far]

    def _furthest(self, far: int, shapes: list[Shape], on_table: bool) -> int:
        if not (shapes or on_table) or self._is_free(far, shapes, on_table):
            return far
        if len(shapes) > 1:
            x, y = self.at(far)
            shapes = all_beside(shapes, self.ax, self.ay, x, y)
        low, high = 0, far
        while high - low > NEAR_ENOUGH:
            middle = (low + high) // 2
            if self._is_free(middle, shapes, on_table):
                low = middle
            else:
                high = middle
        return low

    def _is_free(self, far: int, shapes: list[Shape], on_table: bool) -> bool:
        x, y = self.at(far)
        if on_table and not self.ground.on_table(x, y):
            return False
        return any_met(shapes, self.ax, self.ay, x, y) is None
