# Hot: mypyc may compile this module, so it must define no Struct.
"""Serializes pending steps, for views and saves."""

from collections.abc import Iterable, Mapping
from inspect import signature
from typing import Any

from standoff.engine.errors import SaveError, SetupError
from standoff.engine.model import Result, Seat, StepRecord, Viewer
from standoff.engine.state import State, Step


def _fields(kind: Any) -> tuple[str, ...]:
    # A subclass of a compiled Step has no signature unless it defines `__init__`.
    return () if kind.__init__ is object.__init__ else tuple(signature(kind).parameters)


class StepTags:
    """A game's steps by tag. Tags and field names are stored, so they never change."""

    def __init__(self, kinds: dict[str, type[Step[Any]]]) -> None:
        self._kinds = kinds
        self._forms = {kind: (tag, _fields(kind)) for tag, kind in kinds.items()}

    def record(self, step: Step[Any]) -> StepRecord:
        tag, fields = self._forms[type(step)]
        record: StepRecord = {"step": tag}
        for field in fields:
            record[field] = getattr(step, field)
        return record

    def records(self, steps: list[Any]) -> list[StepRecord]:
        return [self.record(step) for step in steps]

    def view_fields(
        self, game: State, viewer: Viewer
    ) -> tuple[Viewer, tuple[str, ...], tuple[Seat, ...], int, list[StepRecord], Result | None]:
        """The fields of `View` itself, in order: the first arguments of a game's view."""
        steps = self.records(game.steps)
        return viewer, game.names, game.waiting, game.decisions, steps, game.result

    def check(self, steps: list[Any], allowed: Mapping[str, Iterable[object]]) -> None:
        """Raises unless every field of every step holds one of the values allowed for its name."""
        for record in self.records(steps):
            for field, value in record.items():
                fits = [value] if field == "step" else allowed[field]
                if not any(value == fit and type(value) is type(fit) for fit in fits):
                    raise SetupError(f"The step {record} does not fit the table.")

    def step(self, record: StepRecord) -> Step[Any]:
        fields = dict(record)
        try:
            return self._kinds[str(fields.pop("step"))](**fields)
        except (KeyError, TypeError):
            raise SaveError(f"The saved match is damaged: {record} is not a step.") from None
