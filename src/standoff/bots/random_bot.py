# Hot: mypyc may compile this module, so it must define no Struct.
"""The bot that moves at random."""

from standoff.engine.playout import BlindBot
from standoff.engine.seeded import RandomStream


class RandomBot(BlindBot):
    """Takes any option with equal chance, and never looks at its view."""

    def __init__(self, seed: int) -> None:
        self._stream = RandomStream(seed)

    def pick(self, count: int) -> int:
        return self._stream.below(count)
