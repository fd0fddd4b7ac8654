"""Refusals that belong to serving, each with its HTTP status."""

from collections.abc import Mapping
from types import MappingProxyType

from standoff.engine.errors import StandoffError


class RefusedError(StandoffError):
    status = 400
    headers: Mapping[str, str] = MappingProxyType({})


class UnknownTokenError(RefusedError):
    status = 401
    headers = MappingProxyType({"WWW-Authenticate": "Bearer"})


class PasswordError(RefusedError):
    status = 401
    headers = MappingProxyType({"WWW-Authenticate": "Password"})


class NotYoursError(RefusedError):
    status = 403


class NotFoundError(RefusedError):
    status = 404


class WrongMomentError(RefusedError):
    """The request was well formed, and the table has moved on or not got there."""

    status = 409


class TooSlowError(RefusedError):
    status = 408
    headers = MappingProxyType({"Connection": "close"})


class TooLargeError(RefusedError):
    status = 413


class BadBodyError(RefusedError):
    status = 422


class TooFastError(RefusedError):
    status = 429

    def __init__(self, message: str, seconds: int) -> None:
        super().__init__(message)
        self.seconds = seconds
        self.headers = {"Retry-After": str(seconds)}


class FullError(RefusedError):
    status = 503


class StoreError(RefusedError):
    status = 503


class OvertakenError(StoreError):
    """Another process changed the table first, so nothing was written."""


class DamagedError(StoreError):
    def __init__(self) -> None:
        super().__init__("This table cannot be read. Ask whoever runs the server to look at it.")
