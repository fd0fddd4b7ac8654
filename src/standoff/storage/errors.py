"""Refusals that belong to serving, each with its HTTP status."""

from collections.abc import Mapping
from types import MappingProxyType

from standoff.engine.errors import StandoffError


class RefusedError(StandoffError):
    status = 400
    headers: Mapping[str, str] = MappingProxyType({})


class NotFoundError(RefusedError):
    status = 404


class StoreError(RefusedError):
    status = 503


class VersionConflictError(StoreError):
    """Another process changed the table first, so nothing was written."""


class DamagedError(StoreError):
    def __init__(self) -> None:
        super().__init__("This table cannot be read. Ask whoever runs the server to look at it.")
