from collections.abc import Iterator
from contextlib import contextmanager

from standoff.engine.errors import StandoffError


class ForumError(StandoffError):
    """A roster or a post that cannot be used."""


@contextmanager
def at(place: str) -> Iterator[None]:
    """Says where in the input a complaint belongs."""
    try:
        yield
    except StandoffError as error:
        raise ForumError(f"{place}: {error}") from None
