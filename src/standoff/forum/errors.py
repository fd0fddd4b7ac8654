"""The forum's error, and the position that it is reported at."""

from collections.abc import Iterator
from contextlib import contextmanager

from standoff.engine.errors import StandoffError


class ForumError(StandoffError):
    """A roster or a post that cannot be used."""


@contextmanager
def at(place: str) -> Iterator[None]:
    """Prefixes any error inside the block with its place in the input."""
    try:
        yield
    except StandoffError as error:
        raise ForumError(f"{place}: {error}") from None
