"""Helpers for the games' move parsers."""

import re
from collections.abc import Iterable, Sequence

from standoff.engine.errors import AmbiguousMoveError, UnreadableMoveError
from standoff.engine.wording import (
    closest_match,
    comparison_key,
    join_words,
    quoted,
    unknown_name_message,
)


def normalize_move(text: str, names: Sequence[str]) -> str:
    """Undoes what phones add: spaces, curly apostrophes, and a full stop that is not a name's."""
    text = " ".join(text.replace("\u2019", "'").split())
    ends_in_a_name = text.casefold().endswith(tuple(name.casefold() for name in names))
    return text if ends_in_a_name else text.rstrip(".!")


def full_match(pattern: str, text: str) -> re.Match[str] | None:
    """A full match, whatever the case."""
    return re.fullmatch(pattern, text, re.IGNORECASE)


def find_word(kind: str, text: str, known: Sequence[str]) -> str:
    """The known name that is typed in full, or the only one with a word that starts this way."""
    key = comparison_key(text)
    found = [name for name in known if comparison_key(name) == key] or [
        name
        for name in known
        if key and any(comparison_key(part).startswith(key) for part in (name, *name.split()))
    ]
    if len(found) > 1:
        raise AmbiguousMoveError(f"Does {quoted(text)} mean {join_words(found, 'or')}?")
    if not found:
        raise UnreadableMoveError(unknown_name_message(kind, text, known))
    return found[0]


def not_a_move(text: str, words: Iterable[str], examples: str) -> UnreadableMoveError:
    words = list(words)
    guess = closest_match(text, words) or closest_match(text.partition(" ")[0], words)
    is_useful = guess is not None and not comparison_key(text).startswith(comparison_key(guess))
    advice = f"Did you mean {guess}?" if is_useful else f"Moves look like {examples}."
    return UnreadableMoveError(f"{quoted(text)} is not a move. {advice}")
