# Hot: mypyc may compile this module, so it must define no Struct.
"""The two aids that take hundreds of lines each: who sees whom, and where a roll can go."""

from typing import Final

from standoff.games.gunfight import refusals
from standoff.games.gunfight.geometry import INCH, XY, Shape, all_near, heading, in_front
from standoff.games.gunfight.ground import nearest_met
from standoff.games.gunfight.movement import Dice, strides
from standoff.games.gunfight.moves import Go
from standoff.games.gunfight.pieces import CONSCIOUS, Figure
from standoff.games.gunfight.rays import Ray
from standoff.games.gunfight.state import Gunfight

_DEGREES_APART: Final = 2
_A_LITTLE: Final = INCH // 5


class _Watcher:
    """A figure's fields, read once, since compiled code is slow to read a Struct's."""

    def __init__(self, figure: Figure, sees: list[str]) -> None:
        self.name: Final[str] = figure.name
        self.x: Final[int] = figure.x
        self.y: Final[int] = figure.y
        self.facing: Final[int] = figure.facing
        self.is_conscious: Final = figure.status in CONSCIOUS
        self.sees: Final = sees

    def faces(self, other: "_Watcher") -> bool:
        return self.is_conscious and in_front(self.x, self.y, self.facing, other.x, other.y)


def sight_lines(game: Gunfight) -> dict[str, list[str]]:
    """`shots.sees` for all in the fight. Sight is the same from both ends, so one test does two."""
    seen: dict[str, list[str]] = {}
    earlier: list[_Watcher] = []
    for figure in game.fighting():
        one = _Watcher(figure, [])
        seen[one.name] = one.sees
        if figure.ducked:
            continue
        for other in earlier:
            looks, is_looked_at = one.faces(other), other.faces(one)
            if (looks or is_looked_at) and game.ground.in_sight(one.x, one.y, other.x, other.y):
                if looks:
                    one.sees.append(other.name)
                if is_looked_at:
                    other.sees.append(one.name)
        earlier.append(one)
    return seen


def outline(game: Gunfight, figure: Figure, dice: Dice) -> tuple[list[XY], dict[str, list[int]]]:
    """The corners of all that a roll reaches; and each refusal, with the corners that it stops."""
    ground, x, y = game.ground, figure.x, figure.y
    most, slowed = sum(dice) * INCH, sum(strides(dice, True))
    obstacles = all_near(ground.obstacles, x, y, most + INCH)
    solid = all_near(ground.solid, x, y, most + INCH)
    corners: list[XY] = []
    refused: dict[Shape, str] = {}
    blocked: dict[str, list[int]] = {}
    for facing in range(0, 360, _DEGREES_APART):
        to_x, to_y = heading(x, y, facing, most)
        ray = Ray(ground, x, y, to_x, to_y)
        far = ray.reach(most, slowed, obstacles, solid)
        to_x, to_y = ray.at(far + _A_LITTLE)
        blocker = nearest_met(solid, x, y, to_x, to_y) if ground.on_table(to_x, to_y) else None
        if blocker is not None:
            if blocker not in refused:
                refused[blocker] = refusals.of_path(game, figure, Go(to_x, to_y)) or ""
            blocked.setdefault(refused[blocker], []).append(len(corners))
        corners.append(ray.at(far))
    return corners, blocked
