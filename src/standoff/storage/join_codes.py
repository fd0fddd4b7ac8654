"""Join codes: short enough to call across a room, and forgiving to type."""

import secrets
import unicodedata

from standoff.engine.wording import comparison_key, quoted
from standoff.storage.errors import NotFoundError

LENGTH = 6
_LONGEST_TYPED = 300
# Consonants spell no words, and leave no O or I to be taken for a digit.
_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
_LOOK_ALIKES = str.maketrans("8615I2U", "BGLSLZV")


def new_code() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(LENGTH))


def read_code(typed: str) -> str:
    if len(typed) > _LONGEST_TYPED:
        raise NotFoundError(f"A join code has {LENGTH} letters, and that has {len(typed):,}.")
    code = comparison_key(unicodedata.normalize("NFKC", typed)).upper().translate(_LOOK_ALIKES)
    if len(code) != LENGTH:
        raise NotFoundError(
            f"A join code has {LENGTH} letters, and {quoted(typed)} has {len(code)}."
        )
    if odd := next((letter for letter in code if letter not in _LETTERS), None):
        raise NotFoundError(f"No join code has {quoted(odd)} in it. Check it with your host.")
    return code
