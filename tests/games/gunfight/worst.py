"""The costliest scenario, tables and pack files that we could make inside the limits."""

from itertools import product
from string import ascii_lowercase

from standoff.games.gunfight.model.data import LOCATIONS
from tests.games.gunfight.scene import STANDARD

_LARGEST = 'name = "Worst"\nwidth = 120\ndepth = 120\ntreasure_margin = 0\n'


def _buildings(corners):
    """Each has all the doors and windows that it may."""
    text = ""
    for number, (x, y) in enumerate(corners):
        gaps = [[x + at, y + side] for at in (1.1, 3.3, 5.5) for side in (0, 7)]
        gaps += [[x + side, y + at] for at in (1.1, 3.3, 5.5) for side in (0, 7)]
        doors, windows = (gaps, []) if number % 2 else (gaps[:1], gaps[1:])
        text += f'[[buildings]]\nname = "House {number}"\ncorners = {[[x, y], [x + 7, y + 7]]}\n'
        text += f"doors = {doors}\nwindows = {windows}\n"
    return text


def _diagonals(first, gap):
    """Each has a box as large as the table, so that no test of a line can skip it."""
    shifts = [side * (first + gap * n) for n in range(100) for side in (1, -1)]
    ends = [[[max(0, d), max(0, -d)], [120 + min(0, d), 120 - max(0, d)]] for d in shifts]
    return [[[round(length, 2) for length in end] for end in line] for line in ends]


_RING = _buildings((x, y) for x, y in product(range(4, 112, 17), repeat=2) if {x, y} & {4, 106})
_BLOCK = _buildings(product(range(34, 86, 9), range(43, 78, 9)))
_STUBS = [
    [[x, y], [x + 7, y + 3 - 6 * (n % 2)]]
    for n, (x, y) in enumerate(product(range(14, 104, 6), range(17, 104, 7)))
]
_CROSS = [[[60, 0], [60, 120]], [[0, 60], [120, 60]]]
_HEAP = [[round(52 + n % 15 * 1.1, 1), round(52 + n // 15 * 1.2, 1)] for n in range(200)]

SCENARIOS = {
    "walled apart": f"{_LARGEST}walls = {_diagonals(3, 0.2)}\n{_RING}",
    "corridor": f"{_LARGEST}walls = {_diagonals(60, 0.01)}\n{_RING}",
    "pens": f"{_LARGEST}walls = {_diagonals(60, 0.01)[:198] + _CROSS}\n{_RING}",
    "maze": f"{_LARGEST}walls = {_STUBS[:200]}\n{_RING}",
    "fences": f"{_LARGEST}fences = {_diagonals(0.2, 0.22)}\n{_RING}",
    "cacti": f"{_LARGEST}cacti = {_HEAP}\n{_RING}",
    "crates": f"{_LARGEST}crates = {_HEAP}\n{_RING}",
    "town": f"{_LARGEST}rough = {[[[0, 0], [120, 120]]] * 200}\n{_BLOCK}",
}

_NAMES = ["Q" + "".join(letters) for letters in product(ascii_lowercase, repeat=3)][:3900]
_MOST = {"move": 6, "move_and_fire": 6, "falls_on": 7, "shooting": 6, "whole_roll": "true"}
_TABLES = {
    "joker": ["scenario"] * 11,
    "events": ["zombies", "lawmen"] * 5 + ["stampede"],
    "search": ["bundle"] * 11,
    "zombie_dice": 12,
    **{f"classes.{name}.{key}": most for name in STANDARD.classes for key, most in _MOST.items()},
    **{
        f"classes.{name}.{key}": 12
        for name in STANDARD.classes
        for key in ("nerve", "hand_to_hand")
    },
    **{f"weapons.{name}.dice": [12] * 6 for name in STANDARD.weapons},
    **{f"modifiers.{key}": 6 for key in ("flesh_wound", "blazing", "hated", "from_behind")},
    **{f"hits.{row}": ["flesh"] * 6 for row in LOCATIONS},
    **{f"distances.{key}": 48 for key in ("tracking", "cover", "home", "reposition")},
    **{f"distances.{key}": 1 for key in ("treasure_apart", "deploy_apart", "stampede")},
    "dynamite.bundle": "{ throw = 48, radius = 4, dice = 12 }",
    "characters.gunman.pistol": str(_NAMES).replace(" ", ""),
}
TABLES = "".join(f"{key} = {value}\n" for key, value in _TABLES.items())

# Every class, weapon and character has all the effects that it may, with the slowest conditions.
_SLOW = 'unless = ["in_cover", "enemy_in_cover", "indoors", "alone"]'
_TRAITS = ", ".join(
    [f'{{ do = "dice", roll = "shooting", {_SLOW} }}, {{ do = "tough", {_SLOW} }}'] * 3
)
_TRIGGERS = ", ".join([f'{{ do = "knock_down", needs = 6, {_SLOW} }}'] * 6)
_GIFTS = f"traits = [{_TRAITS}]\ntriggers = [{_TRIGGERS}]\nitems = {['bundle'] * 3}\n"
PACK = (
    'extends = "standard"\nreplace = "cards"\n'
    + f"[classes.legend]\n{_GIFTS}[weapons.rifle]\n{_GIFTS}[cards.Zephyr]\n{_GIFTS}[cards]\n"
    + "".join(f'{name}.like = "Zephyr"\n' for name in _NAMES[:199])
)
