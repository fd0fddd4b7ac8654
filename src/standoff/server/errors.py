"""Refusals that belong to serving, each with its HTTP status."""

from standoff.engine.errors import StandoffError


class RefusedError(StandoffError):
    status = 400


class UnknownTokenError(RefusedError):
    status = 401


class NotYoursError(RefusedError):
    status = 403


class NotFoundError(RefusedError):
    status = 404


class WrongMomentError(RefusedError):
    """The request was well formed, and the table has moved on or not got there."""

    status = 409


class StoreError(RefusedError):
    status = 503
