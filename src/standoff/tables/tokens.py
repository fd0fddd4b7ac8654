"""A seat is a secret token. The database holds only its hash."""

import secrets
from hashlib import sha256

from starlette.datastructures import Headers
from starlette.types import Scope

# No letters that look like digits, since people read links out.
_ID_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"


def new_token() -> str:
    return secrets.token_urlsafe(24)


def token_hash(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()


def socket_token(scope: Scope) -> str | None:
    """A browser cannot set headers on a socket, and a token in the URL would end up in logs."""
    scheme, _, token = Headers(scope=scope).get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return token.strip()
    protocols: list[str] = scope.get("subprotocols", [])
    return next((p.removeprefix("bearer.") for p in protocols if p.startswith("bearer.")), None)


def new_table_id() -> str:
    return "".join(secrets.choice(_ID_LETTERS) for _ in range(10))
