from tests.support.hosting import (  # noqa: F401
    clock,
    either_server,
    empty_database,
    pasted,
    server,
    two_servers,
)
