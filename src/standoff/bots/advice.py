"""What a search says of one move. It is a Struct, so it cannot be in the compiled `search`."""

from msgspec import Struct

from standoff.engine.model import Move


class Advice(Struct, frozen=True):
    move: Move
    chance: float
    """The probability that the seat wins after this move, if all then play the heuristic."""
    tries: int
