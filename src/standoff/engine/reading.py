"""Helpers for the games' move parsers."""

import re
from collections.abc import Iterable, Sequence

from standoff.engine.errors import AmbiguousMoveError, UnreadableMoveError
from standoff.engine.words import folded, listed, nearest, quoted, unknown


def tidied(text: str, names: Sequence[str]) -> str:
    """Undoes what phones add: spaces, curly apostrophes, and a full stop that is not a name's."""
    text = " ".join(text.replace("\u2019", "'").split())
    ends_in_a_name = text.casefold().endswith(tuple(name.casefold() for name in names))
    return text if ends_in_a_name else text.rstrip(".!")


def fits(pattern: str, text: str) -> re.Match[str] | None:
    """A full match, whatever the case."""
    return re.fullmatch(pattern, text, re.IGNORECASE)


def find_word(kind: str, text: str, known: Sequence[str]) -> str:
    """The known name that is typed in full, or the only one with a word that starts this way."""
    key = folded(text)
    found = [name for name in known if folded(name) == key] or [
        name
        for name in known
        if key and any(folded(part).startswith(key) for part in (name, *name.split()))
    ]
    if len(found) > 1:
        raise AmbiguousMoveError(f"Does {quoted(text)} mean {listed(found, 'or')}?")
    if not found:
        raise UnreadableMoveError(unknown(kind, text, known))
    return found[0]


def not_a_move(text: str, words: Iterable[str], examples: str) -> UnreadableMoveError:
    words = list(words)
    guess = nearest(text, words) or nearest(text.partition(" ")[0], words)
    is_useful = guess is not None and not folded(text).startswith(folded(guess))
    advice = f"Did you mean {guess}?" if is_useful else f"Moves look like {examples}."
    return UnreadableMoveError(f"{quoted(text)} is not a move. {advice}")
