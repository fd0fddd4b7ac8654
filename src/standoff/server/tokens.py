"""A seat is a secret token. The database holds only its hash."""

import secrets
from hashlib import sha256

# No letters that look like digits, since people read links out.
_ID_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"


def new_token() -> str:
    return secrets.token_urlsafe(24)


def token_hash(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()


def new_table_id() -> str:
    return "".join(secrets.choice(_ID_LETTERS) for _ in range(10))
