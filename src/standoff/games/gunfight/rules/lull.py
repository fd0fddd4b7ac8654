# Hot: mypyc may compile this module, so it must define no Struct.
"""Ends a stalled fight in favour of the gang nearest the middle, so that hiding cannot win."""

from standoff.games.gunfight.model.geometry import squared_distance
from standoff.games.gunfight.model.pieces import CONSCIOUS, Figure
from standoff.games.gunfight.model.state import Gunfight
from standoff.games.gunfight.model.turn_events import Lull, TurnBegan


def _turns_per_round(game: Gunfight) -> int:
    """Under Fate, a figure acts in only half of the turns."""
    return 2 if game.rules.activation == "fate" else 1


def quiet_rounds(game: Gunfight) -> int:
    """About how often each figure has acted since the lull began."""
    return (game.turn - game.lull_began) // _turns_per_round(game)


def turns_left(game: Gunfight) -> int | None:
    """Turns until the lull ends the game, counting this one. None until it is half over."""
    longest = game.rules.lull * _turns_per_round(game)
    left = max(1, game.lull_began + longest - game.turn + 1)
    return left if longest and 2 * left <= longest + 1 else None


def begin_turn(game: Gunfight) -> bool:
    """False if the lull has ended the game instead."""
    if turns_left(game) == 1:
        award_middle(game)
        return False
    game.turn += 1
    game.passing = ()
    game.tell(TurnBegan, game.turn)
    if (left := turns_left(game)) is not None:
        game.tell(Lull, left)
    return True


def squared_distance_to_middle(game: Gunfight, figure: Figure) -> int:
    return squared_distance(figure.x, figure.y, game.ground.middle[0], game.ground.middle[1])


def contenders(game: Gunfight) -> list[Figure]:
    return [one for one in game.figures if one.side >= 0 and one.status in CONSCIOUS]


def nearest_middle(game: Gunfight) -> list[Figure]:
    """There are several only in a tie."""
    able = contenders(game)
    least = min([squared_distance_to_middle(game, one) for one in able], default=0)
    return [one for one in able if squared_distance_to_middle(game, one) == least]


def award_middle(game: Gunfight) -> None:
    """Luck settles a tie, or a player could bring about a draw."""
    nearest = nearest_middle(game)
    game.win("middle", (nearest[game.roll("middle", len(nearest))].side,))
