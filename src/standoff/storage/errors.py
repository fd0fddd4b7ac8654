"""The errors that storage raises, and their base class, which live tables use too."""

from standoff.engine.errors import StandoffError

_UNREADABLE = "This table cannot be read. Ask whoever runs the server to look at it."


class RefusedError(StandoffError):
    """A request is refused for a reason other than bad input. The message is for the user."""


class NotFoundError(RefusedError):
    pass


class StoreError(RefusedError):
    """The database failed. A write that raises this may still have been committed."""


class VersionConflictError(StoreError):
    """Another process changed the table first, so nothing was written."""


class CorruptTableError(StoreError):
    """One table cannot be read: its rows are corrupt, or its game is not installed."""

    def __init__(self, message: str = _UNREADABLE) -> None:
        super().__init__(message)
