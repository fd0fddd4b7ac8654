# Hot: mypyc may compile this module, so it must define no Struct.
"""Shooting and hand to hand. Each returns the names of the figures that must now test nerve."""

from typing import Final

from standoff.games.gunfight.model.data import Gun
from standoff.games.gunfight.model.events import Did, Fired, Fought
from standoff.games.gunfight.model.geometry import bearing
from standoff.games.gunfight.model.pieces import BYSTANDERS, ZOMBIES, Figure
from standoff.games.gunfight.model.state import Gunfight
from standoff.games.gunfight.rules.shots import LONG_SHOT_DICE, cover_of, faces, shot_dice
from standoff.games.gunfight.rules.wounds import take_hits

ONES_TO_JAM: Final = 3


def pivot(game: Gunfight, figure: Figure, x: int, y: int) -> Figure:
    if (x, y) == (figure.x, figure.y):
        return figure
    return game.change(figure.name, facing=bearing(figure.x, figure.y, x, y))


def earns_hatred(figure: Figure, target: Figure) -> bool:
    return target.side == BYSTANDERS or (target.side != ZOMBIES and not faces(target, figure))


def fire(game: Gunfight, figure: Figure, target: Figure, blazing: bool, moved: bool) -> list[str]:
    if not moved:
        figure = pivot(game, figure, target.x, target.y)
    count = shot_dice(game, figure, target, blazing, moved)
    dice = game.dice(count or LONG_SHOT_DICE)
    ones, sixes = dice.count(1), dice.count(6)
    hits = sixes if count else int(sixes >= 2)
    gun: Gun = "ready"
    if blazing and (ones >= ONES_TO_JAM or ones > sixes):
        gun = "jammed" if ones >= ONES_TO_JAM else "empty"
        game.change(figure.name, gun=gun)
    game.tell(Fired, figure.name, target.name, blazing, count == 0, dice, hits, gun)
    if earns_hatred(figure, target) and not figure.hated:
        game.change(figure.name, hated=True)
        game.tell(Did, figure.name, "be hated")
    covered = hits > 0 and cover_of(game, target, figure.x, figure.y) is not None
    return take_hits(game, target.name, hits, covered)


def hand_to_hand_dice(game: Gunfight, figure: Figure) -> int:
    if figure.status == "out":
        return 0
    if figure.side == ZOMBIES:
        return game.tables.zombie_dice
    return game.tables.classes[figure.class_].hand_to_hand


def fight(game: Gunfight, figure: Figure, target: Figure) -> list[str]:
    pivot(game, figure, target.x, target.y)
    # Sorted from the best down, tuples compare just as the rule does.
    ours = tuple(sorted(game.dice(hand_to_hand_dice(game, figure)), reverse=True))
    theirs = tuple(sorted(game.dice(hand_to_hand_dice(game, target)), reverse=True))
    loser = None if ours == theirs else target.name if ours > theirs else figure.name
    game.tell(Fought, figure.name, target.name, ours, theirs, loser)
    return [] if loser is None else take_hits(game, loser, 1, False)
