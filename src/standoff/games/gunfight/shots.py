# Hot: mypyc may compile this module, so it must define no Struct.
"""Who sees whom, and how many dice a shot has. The preview and the shot both come from here."""

from typing import Final

from standoff.games.gunfight.geometry import INCH, in_front, squared
from standoff.games.gunfight.pieces import CONSCIOUS, IN_FIGHT, Figure
from standoff.games.gunfight.state import Gunfight

LONG_SHOT_DICE: Final = 3


def faces(figure: Figure, other: Figure) -> bool:
    return in_front(figure.x, figure.y, figure.facing, other.x, other.y)


def could_see(game: Gunfight, figure: Figure, other: Figure) -> bool:
    """If it turned."""
    return (
        figure.status in CONSCIOUS
        and other.status in IN_FIGHT
        and not (figure.ducked or other.ducked)
        and game.ground.in_sight(figure.x, figure.y, other.x, other.y)
    )


def sees(game: Gunfight, figure: Figure, other: Figure) -> bool:
    return faces(figure, other) and could_see(game, figure, other)


def cover_of(game: Gunfight, figure: Figure, threat_x: int, threat_y: int) -> str | None:
    limit = game.tables.distances.cover * INCH
    shape = game.ground.cover(figure.x, figure.y, threat_x, threat_y, limit)
    return None if shape is None else shape.name


def can_hold_gun(game: Gunfight, figure: Figure) -> bool:
    if figure.weapon is None:
        return False
    if not figure.wounds:
        return True
    return len(figure.good_arms()) >= (2 if game.tables.weapons[figure.weapon].both_arms else 1)


def can_fire(game: Gunfight, figure: Figure) -> bool:
    return figure.gun == "ready" and can_hold_gun(game, figure)


def weapon_dice(game: Gunfight, figure: Figure, x: int, y: int) -> int | None:
    """None if the point is out of range."""
    if figure.weapon is None:
        return None
    square, band = squared(figure.x, figure.y, x, y), 0
    for limit in game.tables.ranges:
        if square <= limit * limit * INCH * INCH:
            break
        band += 1
    dice = game.tables.weapons[figure.weapon].dice
    return dice[band] if band < len(dice) else None


def modifiers(
    game: Gunfight, figure: Figure, target: Figure, blazing: bool, moved: bool
) -> list[tuple[str, int]]:
    """Each with the words for it."""
    table, gun_arm = game.tables.modifiers, figure.good_arms()[0]
    flesh = [
        wound
        for wound in figure.wounds
        if not wound.serious and wound.location in ("head", gun_arm)
    ]
    found = [
        (figure.class_.capitalize(), game.tables.classes[figure.class_].shooting),
        ("aimed", table.aimed * (figure.aim == target.name)),
        ("blazing away", table.blazing * blazing),
        ("moved", table.moved * moved),
        ("from behind", table.from_behind * (not faces(target, figure))),
        ("target Hated", table.hated * target.hated),
        ("flesh wounds", table.flesh_wound * len(flesh)),
        ("serious wounds", table.serious_wound * figure.serious_wounds()),
        ("off hand", table.off_hand * (gun_arm == "left_arm")),
    ]
    return [(words, dice) for words, dice in found if dice]


def shot_dice(game: Gunfight, figure: Figure, target: Figure, blazing: bool, moved: bool) -> int:
    """For a target in range. With none left, it is a long shot."""
    changes = sum([dice for _, dice in modifiers(game, figure, target, blazing, moved)])
    return max(0, (weapon_dice(game, figure, target.x, target.y) or 0) + changes)


def chance_to_hit(dice: int) -> float:
    """For people and bots. No rule uses it."""
    return 1 - (5 / 6) ** dice if dice else 16 / 216
