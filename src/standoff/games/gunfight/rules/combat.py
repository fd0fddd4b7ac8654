# Hot: mypyc may compile this module, so it must define no Struct.
"""Shooting and hand to hand. Each returns the names of the figures that must now test nerve."""

from typing import Final

from standoff.games.gunfight.model.data import Gun
from standoff.games.gunfight.model.events import Did, Fired, Fought
from standoff.games.gunfight.model.geometry import bearing
from standoff.games.gunfight.model.pieces import BYSTANDERS, ZOMBIES, Figure
from standoff.games.gunfight.model.state import Gunfight
from standoff.games.gunfight.rules.gifts import Attack, never, total
from standoff.games.gunfight.rules.shots import LONG_SHOT_DICE, cover_against, faces, shot_dice
from standoff.games.gunfight.rules.triggers import set_off
from standoff.games.gunfight.rules.wounds import take_hits

ONES_TO_JAM: Final = 3
_MAX_FIGHT_DICE: Final = 12


def pivot(game: Gunfight, figure: Figure, x: int, y: int) -> Figure:
    if (x, y) == (figure.x, figure.y):
        return figure
    return game.change(figure.name, facing=bearing(figure.x, figure.y, x, y))


def earns_hatred(game: Gunfight, figure: Figure, target: Figure) -> bool:
    if figure.hated or never(game, figure, "be_hated"):
        return False
    return target.side == BYSTANDERS or (target.side != ZOMBIES and not faces(target, figure))


def shots_left(game: Gunfight, figure: Figure) -> int | None:
    """None for a weapon that only blazing away empties."""
    holds = 0 if figure.weapon is None else game.tables.weapons[figure.weapon].shots
    return holds - figure.shots_fired if holds else None


def fire(game: Gunfight, figure: Figure, target: Figure, blazing: bool, moved: bool) -> list[str]:
    if not moved:
        figure = pivot(game, figure, target.x, target.y)
    count = shot_dice(game, figure, target, blazing, moved)
    dice = game.dice(count or LONG_SHOT_DICE)
    ones, sixes, left = dice.count(1), dice.count(6), shots_left(game, figure)
    hits = sixes if count else int(sixes >= 2)
    gun: Gun = "ready"
    if blazing and ones >= ONES_TO_JAM and not never(game, figure, "jam"):
        gun = "jammed"
    elif left == 1 or (blazing and ones > sixes and not never(game, figure, "run_empty")):
        gun = "empty"
    if gun != "ready" or left is not None:
        game.change(figure.name, gun=gun, shots_fired=figure.shots_fired + (left is not None))
    game.tell(Fired, figure.name, target.name, blazing, count == 0, dice, hits, gun)
    if earns_hatred(game, figure, target):
        game.change(figure.name, hated=True)
        game.tell(Did, figure.name, "be hated")
    attack = Attack(figure, target, True, blazing, moved)
    covered = hits > 0 and cover_against(game, attack) is not None
    nerve_tests = take_hits(game, target.name, hits, covered, attack)
    return nerve_tests + set_off(game, attack, target, hits > 0)


def hand_to_hand_dice(game: Gunfight, figure: Figure, attack: Attack) -> int:
    if figure.status == "out":
        return 0
    if figure.side == ZOMBIES:
        return game.tables.pack.zombie_dice
    extra = total(game, figure, "hand_to_hand", attack)
    return max(0, min(_MAX_FIGHT_DICE, game.tables.classes[figure.class_].hand_to_hand + extra))


def fight(game: Gunfight, figure: Figure, target: Figure) -> list[str]:
    attack = Attack(pivot(game, figure, target.x, target.y), target, False)
    # Sorted from the best down, tuples compare just as the rule does.
    ours = tuple(sorted(game.dice(hand_to_hand_dice(game, figure, attack)), reverse=True))
    theirs = tuple(sorted(game.dice(hand_to_hand_dice(game, target, attack)), reverse=True))
    loser = None if ours == theirs else target if ours > theirs else figure
    game.tell(Fought, figure.name, target.name, ours, theirs, None if loser is None else loser.name)
    if loser is None:
        return []
    return take_hits(game, loser.name, 1, False, attack) + set_off(game, attack, loser, True)
