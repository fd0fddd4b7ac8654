"""Secrets and ids: seat tokens, of which only hashes are stored; shuffle keys; table ids."""

import secrets
from hashlib import sha256

# No letters that look like digits, since people read links out.
_ID_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"


def new_token() -> str:
    return secrets.token_urlsafe(24)


def token_hash(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()


def new_shuffle_key() -> bytes:
    return secrets.token_bytes(32)


def fingerprint(key: bytes) -> str:
    """Shown from the start of a game, as a commitment to the key that is shown at its end."""
    return sha256(key).hexdigest()


def new_table_id() -> str:
    return "".join(secrets.choice(_ID_LETTERS) for _ in range(10))
