# Hot: mypyc may compile this module, so it must define no Struct.
"""Line of sight, cover, and the number of dice in a shot. Shots and their previews share it."""

from typing import Final

from standoff.games.gunfight.model.data import capitalized
from standoff.games.gunfight.model.geometry import INCH, in_front, squared_distance
from standoff.games.gunfight.model.pieces import CONSCIOUS, IN_FIGHT, Figure
from standoff.games.gunfight.model.state import Gunfight, good_arms, serious_wounds
from standoff.games.gunfight.rules.gifts import Attack, applies, gifts_of, total

LONG_SHOT_DICE: Final = 3


def faces(figure: Figure, other: Figure) -> bool:
    return in_front(figure.x, figure.y, figure.facing, other.x, other.y)


def could_see(game: Gunfight, figure: Figure, other: Figure) -> bool:
    """Whether the figure would see the other if it turned to face it."""
    return (
        figure.status in CONSCIOUS
        and other.status in IN_FIGHT
        and not figure.ducked
        and game.ground.in_sight(figure.x, figure.y, other.x, other.y)
        and not is_hidden(game, other, figure.x, figure.y)
    )


def is_hidden(game: Gunfight, figure: Figure, x: int, y: int) -> bool:
    """Whether it has ducked behind cover, as seen from x,y."""
    if not figure.ducked:
        return False
    return game.rules.safe_ducking or cover_of(game, figure, x, y) is not None


def sees(game: Gunfight, figure: Figure, other: Figure) -> bool:
    return faces(figure, other) and could_see(game, figure, other)


def cover_of(game: Gunfight, figure: Figure, threat_x: int, threat_y: int) -> str | None:
    limit = game.tables.distances.cover * INCH
    shape = game.ground.cover(figure.x, figure.y, threat_x, threat_y, limit)
    return None if shape is None else shape.name


def cover_against(game: Gunfight, shot: Attack) -> str | None:
    if total(game, shot.attacker, "ignore_cover", shot):
        return None
    return cover_of(game, shot.target, shot.attacker.x, shot.attacker.y)


def can_hold_gun(game: Gunfight, figure: Figure) -> bool:
    if figure.weapon is None:
        return False
    if not figure.wounds:
        return True
    return len(good_arms(figure)) >= (2 if game.tables.weapons[figure.weapon].both_arms else 1)


def can_fire(game: Gunfight, figure: Figure) -> bool:
    return figure.gun == "ready" and can_hold_gun(game, figure)


def weapon_dice(game: Gunfight, figure: Figure, x: int, y: int) -> int | None:
    """None if the point is out of range."""
    weapon, tables = figure.weapon, game.tables
    if weapon is None:
        return None
    square, band = squared_distance(figure.x, figure.y, x, y), 0
    for limit in tables.ranges:
        if square <= limit * limit * INCH * INCH:
            break
        band += 1
    dice = tables.weapons[weapon].dice
    return dice[band] if band < len(dice) else None


def _modifiers(
    game: Gunfight, figure: Figure, target: Figure, blazing: bool, moved: bool
) -> list[int]:
    """In the order of the labels in `modifiers`. Bots call this, and skip building those."""
    table, off_hand, flesh, serious = game.tables.modifiers, False, 0, 0
    if figure.wounds:
        gun_arm, serious = good_arms(figure)[0], serious_wounds(figure)
        off_hand = gun_arm == "left_arm"
        for wound in figure.wounds:
            if not wound.serious and wound.location in ("head", gun_arm):
                flesh += 1
    return [
        game.tables.classes[figure.class_].shooting,
        table.aimed if figure.aim == target.name else 0,
        table.blazing if blazing else 0,
        table.moved if moved else 0,
        0 if faces(target, figure) else table.from_behind,
        table.hated if target.hated else 0,
        table.flesh_wound * flesh if flesh else 0,
        table.serious_wound * serious if serious else 0,
        table.off_hand if off_hand else 0,
    ]


def modifiers(
    game: Gunfight, figure: Figure, target: Figure, blazing: bool, moved: bool
) -> list[tuple[str, int]]:
    """Those that apply, each with the words for it."""
    words = [capitalized(figure.class_), "aimed", "blazing away", "moved", "from behind"]
    words += ["target Hated", "flesh wounds", "serious wounds", "off hand"]
    found = list(zip(words, _modifiers(game, figure, target, blazing, moved), strict=True))
    shot = Attack(figure, target, True, blazing, moved)
    for owner, kind, whose in (figure, "shooting", ""), (target, "enemy_shooting", "at "):
        for gift in gifts_of(game, owner, kind):
            if applies(game, gift, owner, shot):
                found.append((whose + capitalized(gift.source), gift.amount))
    return [(name, dice) for name, dice in found if dice]


def trait_dice(game: Gunfight, shot: Attack) -> int:
    ours = total(game, shot.attacker, "shooting", shot)
    return ours + total(game, shot.target, "enemy_shooting", shot)


def shot_dice(game: Gunfight, figure: Figure, target: Figure, blazing: bool, moved: bool) -> int:
    """For a target in range. With none left, it is a long shot."""
    changes = sum(dice for dice in _modifiers(game, figure, target, blazing, moved))
    if game.tables.gifts:
        changes += trait_dice(game, Attack(figure, target, True, blazing, moved))
    return max(0, (weapon_dice(game, figure, target.x, target.y) or 0) + changes)
