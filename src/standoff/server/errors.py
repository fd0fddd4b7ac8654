"""The server's own refusals, and the one mapping from any error to its HTTP response."""

from starlette.responses import JSONResponse

from standoff.engine.errors import StandoffError
from standoff.storage.errors import NotFoundError, RefusedError, StoreError
from standoff.tables.errors import (
    CapacityError,
    ConflictError,
    ForbiddenError,
    RateLimitError,
    UnknownTokenError,
)


class PasswordError(RefusedError):
    pass


class TooSlowError(RefusedError):
    pass


class TooLargeError(RefusedError):
    pass


class BadBodyError(RefusedError):
    pass


_STATUSES: dict[type[StandoffError], int] = {
    UnknownTokenError: 401,
    PasswordError: 401,
    ForbiddenError: 403,
    NotFoundError: 404,
    TooSlowError: 408,
    ConflictError: 409,
    TooLargeError: 413,
    RateLimitError: 429,
    CapacityError: 503,
    StoreError: 503,
}
_HEADERS: dict[type[StandoffError], dict[str, str]] = {
    UnknownTokenError: {"WWW-Authenticate": "Bearer"},
    PasswordError: {"WWW-Authenticate": "Password"},
    TooSlowError: {"Connection": "close"},
}


def status_of(error: StandoffError) -> int:
    """Any error that is not listed is bad input, such as an illegal move."""
    return next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 422)


def error_response(error: StandoffError) -> JSONResponse:
    headers = _HEADERS.get(type(error))
    if isinstance(error, RateLimitError):
        headers = {"Retry-After": str(error.retry_after)}
    return JSONResponse({"detail": str(error)}, status_of(error), headers)
