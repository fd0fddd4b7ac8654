# Hot: mypyc may compile this module, so it must define no Struct.
"""Hits and their consequences: wounds, lost aim, nerve tests and the end of the fight."""

from typing import Any, Final

from standoff.games.gunfight.model.data import LOCATIONS
from standoff.games.gunfight.model.events import (
    Did,
    Hit,
    HitsShifted,
    NerveTested,
    RolledToComeRound,
)
from standoff.games.gunfight.model.pieces import CONSCIOUS, IN_FIGHT, ZOMBIES, Figure, Wound
from standoff.games.gunfight.model.state import Gunfight, good_arms, has_effect, serious_wounds
from standoff.games.gunfight.rules.gifts import Attack, hit_shift, never, total
from standoff.games.gunfight.rules.lull import award_middle
from standoff.games.gunfight.rules.shots import can_hold_gun, sees, weapon_dice

_BEHIND_COVER: Final = ("belly", "legs")
MAX_WOUNDS: Final = 30
"""The next one kills. With a hit table that never does, wounds would pile up without end."""


def take_hits(
    game: Gunfight, name: str, hits: int, covered: bool, attack: Attack | None = None
) -> list[str]:
    """Returns the figure's name once for each nerve test that it must now take."""
    nerve_tests: list[str] = []
    figure = game.figure(name)
    shift = hit_shift(game, figure, attack) if hits and figure.side != ZOMBIES else 0
    if shift:
        game.tell(HitsShifted, name, shift)
    for _ in range(hits):
        figure = game.figure(name)
        if figure.status in IN_FIGHT and _take_hit(game, figure, covered, shift):
            nerve_tests.append(name)
    figure = game.figure(name)
    ducks = figure.status in CONSCIOUS and figure.side != ZOMBIES and not figure.ducked
    if hits and covered and ducks:
        game.change(name, ducked=True)
        game.tell(Did, name, "duck back")
    return nerve_tests


def _take_hit(game: Gunfight, figure: Figure, covered: bool, shift: int) -> bool:
    """Returns whether it made a serious wound."""
    dice = game.dice(2)
    location = LOCATIONS[dice[0] - 1]
    entry = game.tables.hits[dice[0] - 1][max(1, min(6, dice[1] + shift)) - 1]
    if covered and location in _BEHIND_COVER:
        entry = "cover"
    elif figure.side == ZOMBIES:
        entry = "dead" if location == "head" else "shrug"
    elif entry != "graze" and len(figure.wounds) >= MAX_WOUNDS:
        entry = "dead"
    effects = tuple(entry.split())
    game.tell(Hit, figure.name, dice, location, effects)
    if figure.side >= 0 and effects[0] in ("flesh", "serious", "dead"):
        game.break_lull()
    if entry == "dead":
        game.leave_fight(figure.name, "dead")
    if effects[0] not in ("flesh", "serious"):
        return False

    lasting: Any = effects[-1] if effects[-1] in ("slowed", "immobile", "useless") else None
    wound = Wound(location, effects[0] == "serious", lasting)
    status = figure.status
    if "out" in effects:
        status = "out"
        game.drop_items(figure)
    elif "down" in effects and status == "standing":
        status = "down"
    lose_aim(game, figure)
    game.change(figure.name, wounds=(*figure.wounds, wound), status=status, shaken=True)
    return wound.serious


def knock_down(game: Gunfight, name: str) -> None:
    figure = game.figure(name)
    if figure.status == "standing":
        game.tell(Did, name, "fall")
    if figure.status in CONSCIOUS:
        if game.rules.fragile_aim:
            lose_aim(game, figure)
        game.change(name, status="down", shaken=True)


def try_to_come_round(game: Gunfight, name: str) -> None:
    dice = game.dice(1)
    if dice == (6,):
        game.change(name, status="down")
    game.tell(RolledToComeRound, name, dice, dice == (6,))


def lose_aim(game: Gunfight, figure: Figure) -> None:
    if figure.aim is not None:
        game.change(figure.name, aim=None)
        game.tell(Did, figure.name, "lose aim")


def aftermath(game: Gunfight, nerve_tests: list[str]) -> None:
    """Ends any action or event: tests nerve, unless the game is decided, and drops lost aims."""
    while not _is_decided(game):
        if game.rules.nerve:
            nerve_tests += _nerve_tests_for_losses(game)
        if not (game.rules.nerve and nerve_tests):
            break
        _test_nerve(game, game.figure(nerve_tests.pop(0)))
    for figure in game.figures:
        if figure.aim is not None and not sees(game, figure, game.figure(figure.aim)):
            if game.result is None:
                lose_aim(game, figure)
            else:
                game.change(figure.name, aim=None)


def _nerve_tests_for_losses(game: Gunfight) -> list[str]:
    left = [0] * len(game.names)
    for figure in game.figures:
        if (side := figure.side) >= 0 and figure.status in IN_FIGHT:
            left[side] += 1
    nerve_tests: list[str] = []
    gang_size = game.rules.figures
    for seat, count in enumerate(left):
        if 2 * count <= gang_size and seat not in game.broken:
            game.broken += (seat,)
            nerve_tests += [figure.name for figure in game.gang(seat)]
    return nerve_tests


def _test_nerve(game: Gunfight, figure: Figure) -> None:
    if figure.status not in CONSCIOUS or never(game, figure, "give_up"):
        return
    count = game.tables.classes[figure.class_].nerve + total(game, figure, "nerve")
    dice = game.dice(max(0, count - serious_wounds(figure)))
    held = 5 in dice or 6 in dice
    game.tell(NerveTested, figure.name, dice, held)
    if not held:
        game.leave_fight(figure.name, "gave_up")


def _is_decided(game: Gunfight) -> bool:
    if game.result is None:
        standing = _two_standing(game)
        if len(standing) < 2:
            game.win("last_gang", tuple(standing))
        elif _is_stalemate(game):
            if game.rules.lull:
                award_middle(game)
            else:
                game.win("stalemate", ())
    return game.result is not None


def _two_standing(game: Gunfight) -> list[int]:
    """The first two gangs that have someone conscious, or as many as there are."""
    sides: list[int] = []
    for figure in game.figures:
        side = figure.side
        if side >= 0 and side not in sides and figure.status in CONSCIOUS:
            sides.append(side)
            if len(sides) == 2:
                break
    return sides


def _is_stalemate(game: Gunfight) -> bool:
    """Whether no figure can ever move again or harm another."""
    for figure in game.figures:
        if figure.side >= 0 and figure.status in IN_FIGHT and not has_effect(figure, "immobile"):
            return False
    fighters = [figure for figure in game.fighting() if figure.side >= 0]
    for figure in fighters:
        lying = [(spot.x, spot.y) for spot in game.treasure]
        lying += [(drop.x, drop.y) for drop in game.drops if drop.item != "loot"]
        if set(figure.items) - {"loot"} or any(game.can_reach(figure, x, y) for x, y in lying):
            return False
        if any(_can_ever_harm(game, figure, one) for one in fighters if one.side != figure.side):
            return False
    return not game.charges


def _can_ever_harm(game: Gunfight, figure: Figure, other: Figure) -> bool:
    can_mend = figure.gun != "ruined" and len(good_arms(figure)) == 2
    return game.can_reach(figure, other.x, other.y) or (
        can_hold_gun(game, figure)
        and (figure.gun == "ready" or can_mend)
        and weapon_dice(game, figure, other.x, other.y) is not None
        and game.ground.in_sight(figure.x, figure.y, other.x, other.y)
    )
