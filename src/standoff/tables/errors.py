"""Why a table refuses a request."""

from types import MappingProxyType

from standoff.storage.errors import RefusedError


class UnknownTokenError(RefusedError):
    status = 401
    headers = MappingProxyType({"WWW-Authenticate": "Bearer"})


class PasswordError(RefusedError):
    status = 401
    headers = MappingProxyType({"WWW-Authenticate": "Password"})


class NotYoursError(RefusedError):
    status = 403


class WrongMomentError(RefusedError):
    """The request was well formed, and the table has moved on or not got there."""

    status = 409


class TooFastError(RefusedError):
    status = 429

    def __init__(self, message: str, seconds: int) -> None:
        super().__init__(message)
        self.seconds = seconds
        self.headers = {"Retry-After": str(seconds)}


class FullError(RefusedError):
    status = 503
