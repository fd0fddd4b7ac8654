from tests.support.hosting import (  # noqa: F401
    Hosted,
    clock,
    either_server,
    empty_database,
    pasted,
    server,
    two_servers,
)
