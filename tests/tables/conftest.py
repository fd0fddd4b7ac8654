from tests.support.hosting import clock, either_server, empty_database, pasted, server  # noqa: F401
