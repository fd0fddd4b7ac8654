"""Why a table refuses a request."""

from standoff.storage.errors import RefusedError

NO_SUCH_TABLE = "There is no such table. Check the link."
RESTORED = "This table has just been restored. Look at it again."
PAUSED = "The game is paused."


class UnknownTokenError(RefusedError):
    """The request has no token, or one that this table does not know."""


class ForbiddenError(RefusedError):
    """The token is valid, and does not allow this."""


class ConflictError(RefusedError):
    """The request is well formed, but the table's present state does not allow it."""


class RateLimitError(RefusedError):
    def __init__(self, message: str, retry_after: int) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class CapacityError(RefusedError):
    """The server has no capacity left for this."""
