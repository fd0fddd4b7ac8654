# Hot: mypyc may compile this module, so it must define no Struct.
"""Whether each of a pack's conditions holds for the owner of an ability."""

from collections.abc import Callable
from typing import Final

from standoff.engine.model import Seat
from standoff.games.raygun.model.hits import hits_on
from standoff.games.raygun.model.report import HITS
from standoff.games.raygun.model.state import Raygun
from standoff.games.raygun.rules.draft import fired_at, own_shot, place_of_aimed


def _target(game: Raygun, seat: Seat) -> Seat:
    return own_shot(game.shots, seat).target


def _is_mutual(game: Raygun, seat: Seat) -> bool:
    return fired_at(game.shots, _target(game, seat), seat)


def _is_one_way(game: Raygun, seat: Seat) -> bool:
    """A shot that was wasted on a folder is neither."""
    return place_of_aimed(game.shots, _target(game, seat)) >= 0 and not _is_mutual(game, seat)


def _is_aimed_at(game: Raygun, seat: Seat) -> bool:
    return any(fired_at(game.shots, other, seat) for other in game.order)


def _crystals(game: Raygun) -> list[int]:
    return [game.crystals[seat] for seat in game.order if game.alive[seat]]


CONDITIONS: Final[dict[str, Callable[[Raygun, Seat], bool]]] = {
    "shot_hits": lambda game, seat: own_shot(game.shots, seat).fate in HITS,
    "shot_misses": lambda game, seat: own_shot(game.shots, seat).fate not in HITS,
    "shot_deflected": lambda game, seat: own_shot(game.shots, seat).fate == "deflected",
    "you_are_hit": lambda game, seat: hits_on(seat, game.shots) > 0,
    "you_are_not_hit": lambda game, seat: hits_on(seat, game.shots) == 0,
    "mutual_fire": _is_mutual,
    "one_way_fire": _is_one_way,
    "aimed_at": _is_aimed_at,
    "not_aimed_at": lambda game, seat: not _is_aimed_at(game, seat),
    "target_stayed": lambda game, seat: not game.folded[_target(game, seat)],
    "target_folded": lambda game, seat: game.folded[_target(game, seat)],
    "someone_folded": lambda game, seat: any(game.folded),
    "nobody_folded": lambda game, seat: not any(game.folded),
    "you_have_no_shield": lambda game, seat: game.shields[seat] == 0,
    "target_has_no_shield": lambda game, seat: game.shields[_target(game, seat)] == 0,
    "you_have_a_crystal": lambda game, seat: game.crystals[seat] > 0,
    "you_are_poorest": lambda game, seat: game.crystals[seat] == min(_crystals(game)),
    "you_are_richest": lambda game, seat: game.crystals[seat] == max(_crystals(game)),
    "you_deal": lambda game, seat: seat == game.dealer,
    "you_win": lambda game, seat: seat in game.winners,
    "target_disintegrated": lambda game, seat: not game.alive[_target(game, seat)],
}
