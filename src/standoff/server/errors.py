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


class HttpError(RefusedError):
    """A refusal that has no meaning outside HTTP."""

    def __init__(self, status: int, message: str, headers: dict[str, str] | None = None) -> None:
        super().__init__(message)
        self.status, self.headers = status, headers


_STATUSES: dict[type[StandoffError], int] = {
    UnknownTokenError: 401,
    ForbiddenError: 403,
    NotFoundError: 404,
    ConflictError: 409,
    RateLimitError: 429,
    CapacityError: 503,
    StoreError: 503,
}


def status_of(error: StandoffError) -> int:
    """Any error that is not listed is bad input, such as an illegal move."""
    if isinstance(error, HttpError):
        return error.status
    return next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 422)


def error_response(error: StandoffError) -> JSONResponse:
    headers = error.headers if isinstance(error, HttpError) else None
    if isinstance(error, UnknownTokenError):
        headers = {"WWW-Authenticate": "Bearer"}
    if isinstance(error, RateLimitError):
        headers = {"Retry-After": str(error.retry_after)}
    return JSONResponse({"detail": str(error)}, status_of(error), headers)
