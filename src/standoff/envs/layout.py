"""The place and scale of each feature in an observation's vector.

A game describes a view as calls on a `FeatureWriter`. Making those calls on a `Layout` first
gives every feature its name, place and scale, so the names can never drift from the values.
"""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from standoff.engine.encoding import FeatureWriter
from standoff.engine.model import Seat

Vector = NDArray[np.float32]


class Layout(FeatureWriter):
    """Allocates a place for each feature that `write` writes, and skips no section."""

    def __init__(self, players: int, write: Callable[[FeatureWriter], None]) -> None:
        super().__init__({"": {}}, 0, 0, players)
        self._prefix = ""
        self._names: list[str] = []
        self._scales: list[float] = []
        self._lows: list[int] = []
        write(self)
        self.names = tuple(self._names)
        self.scales: Vector = np.array(self._scales, np.float32)
        self.lows: Vector = np.array(self._lows, np.float32)

    def _offset(self, name: str, labels: Sequence[object] | None, most: float, least: int) -> int:
        full = self._prefix + name
        assert name not in self._section, f"{full} is written twice"
        names = [full] if labels is None else [f"{full}.{label}" for label in labels]
        self._section[name] = len(self.values)
        self.values += [0] * len(names)
        self._names += names
        self._scales += [max(most, 1)] * len(names)
        self._lows += [least] * len(names)
        return self._section[name]

    def section(self, name: str, present: bool = True) -> bool:
        self._section = self._offsets.setdefault(name, {})
        self._prefix = f"{name}." if name else ""
        return True

    def writer(self, me: Seat) -> FeatureWriter:
        return FeatureWriter(self._offsets, len(self.names), me, self._players)

    def scaled(self, writer: FeatureWriter) -> Vector:
        return np.array(writer.values, np.float32) / self.scales

    def clipped(self, vector: Vector) -> Vector:
        """A count that has no natural limit, such as the turns played, stops at its scale."""
        np.minimum(vector, 1, out=vector)
        np.maximum(vector, self.lows, out=vector)
        return vector

    def read(self, vector: Vector) -> dict[str, float]:
        values = vector * self.scales
        return {self.names[at]: round(float(values[at]), 2) for at in np.flatnonzero(values)}
