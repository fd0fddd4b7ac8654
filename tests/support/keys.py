"""Fixed shuffle keys, so that no test depends on the luck of the deal."""

from hashlib import sha256
from itertools import count


def fixed_keys():
    """A `new_key` for `make_app`. Each table gets another key, and each run the same ones."""
    numbers = count()
    return lambda: sha256(b"%d" % next(numbers)).digest()
