# Hot: mypyc may compile this module, so it must define no Struct.
"""A fight that dies down goes to the gang nearest the middle, so hiding and running win nothing."""

from standoff.games.gunfight.model.geometry import squared
from standoff.games.gunfight.model.pieces import CONSCIOUS, Figure
from standoff.games.gunfight.model.state import Gunfight
from standoff.games.gunfight.model.turn_events import Lull, TurnBegan


def _pace(game: Gunfight) -> int:
    """Under Fate, a figure acts in only half of the turns."""
    return 2 if game.rules.activation == "fate" else 1


def quiet_rounds(game: Gunfight) -> int:
    """About how often each figure has acted since the lull began."""
    return (game.turn - game.lull_began) // _pace(game)


def turns_left(game: Gunfight) -> int | None:
    """With this one, once the lull is half over. Until then it is nobody's worry."""
    longest = game.rules.lull * _pace(game)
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


def off_middle(game: Gunfight, figure: Figure) -> int:
    """The square of its distance from the middle of the table."""
    return squared(figure.x, figure.y, game.ground.width // 2, game.ground.depth // 2)


def contenders(game: Gunfight) -> list[Figure]:
    return [one for one in game.figures if one.side >= 0 and one.status in CONSCIOUS]


def nearest_middle(game: Gunfight) -> list[Figure]:
    """There are several only in a tie."""
    able = contenders(game)
    least = min([off_middle(game, one) for one in able], default=0)
    return [one for one in able if off_middle(game, one) == least]


def award_middle(game: Gunfight) -> None:
    """Luck settles a tie, or a player could bring about a draw."""
    nearest = nearest_middle(game)
    game.win("middle", (nearest[game.roll("middle", len(nearest))].side,))
