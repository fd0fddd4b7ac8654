from msgspec import Struct

from standoff.engine.records import Move


class Advice(Struct, frozen=True):
    move: Move
    chance: float
    """That the seat wins after this move, if everyone plays on as the heuristic bot would."""
    tries: int
