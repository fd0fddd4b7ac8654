"""The errors that storage raises, and their base class, which live tables use too."""

from standoff.engine.errors import StandoffError


class RefusedError(StandoffError):
    """A request is refused for a reason other than bad input. The message is for the user."""


class NotFoundError(RefusedError):
    pass


class StoreError(RefusedError):
    """The database failed. A write that raises this may still have been committed."""


class VersionConflictError(StoreError):
    """Another process changed the table first, so nothing was written."""


class CorruptTableError(StoreError):
    """One table's rows are corrupt."""

    def __init__(self) -> None:
        super().__init__("This table cannot be read. Ask whoever runs the server to look at it.")
