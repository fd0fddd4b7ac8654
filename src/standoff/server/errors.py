"""Why the server refuses a request before a table sees it."""

from types import MappingProxyType

from standoff.storage.errors import RefusedError


class TooSlowError(RefusedError):
    status = 408
    headers = MappingProxyType({"Connection": "close"})


class TooLargeError(RefusedError):
    status = 413


class BadBodyError(RefusedError):
    status = 422
