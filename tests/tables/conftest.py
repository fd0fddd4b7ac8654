from tests.support.commands import run  # noqa: F401
from tests.support.hosting import clock, either_server, empty_database, pasted, server  # noqa: F401
