"""Pending steps as plain data, for views and saves."""

from inspect import signature
from typing import Any

from standoff.engine.errors import SaveError
from standoff.engine.records import StepRecord
from standoff.engine.state import Step


class StepTags:
    """A game's steps by tag. Tags and field names are stored, so they never change."""

    def __init__(self, kinds: dict[str, type[Step[Any]]]) -> None:
        self._kinds = kinds
        self._forms = {
            kind: (tag, tuple(signature(kind).parameters)) for tag, kind in kinds.items()
        }

    def record(self, step: Step[Any]) -> StepRecord:
        tag, fields = self._forms[type(step)]
        record: StepRecord = {"step": tag}
        for field in fields:
            record[field] = getattr(step, field)
        return record

    def step(self, record: StepRecord) -> Step[Any]:
        fields = dict(record)
        try:
            return self._kinds[str(fields.pop("step"))](**fields)
        except (KeyError, TypeError):
            raise SaveError(f"The saved match is damaged: {record} is not a step.") from None
