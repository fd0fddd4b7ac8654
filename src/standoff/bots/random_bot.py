from collections.abc import Sequence
from random import Random

from standoff.engine.records import Move


class RandomBot:
    """Takes any option with equal chance, and never looks at its view."""

    def __init__(self, seed: int) -> None:
        # Of all that Random offers, only random() is promised to repeat across Python versions.
        self._random = Random(seed).random

    def choose(self, view: object, options: Sequence[Move]) -> Move:
        return options[int(self._random() * len(options))]
