"""Formats lists, counts, durations and suggestions for messages."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from rapidfuzz import fuzz, process

from standoff.engine.model import Seat, View

MOST_LISTED = 60


def join_words(items: Iterable[str], joint: str = "and") -> str:
    """Writes "a, b and c"."""
    *first, last = [*items] or ["nothing"]
    return f"{', '.join(first)} {joint} {last}" if first else last


def pluralize(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def format_duration(seconds: int) -> str:
    """Writes "90 seconds", "10 minutes" or "about 3 days"."""
    for unit, size in ("day", 86400), ("hour", 3600), ("minute", 60):
        if seconds >= 2 * size:
            return ("about " if seconds % size else "") + pluralize(round(seconds / size), unit)
    return pluralize(seconds, "second")


def seat_line(view: View, seat: Seat, facts: Iterable[str | None]) -> str:
    """Writes "> 2) Bob (you): dealer, 3 cards". The arrow marks a seat that is awaited."""
    mark = ">" if seat in view.waiting else " "
    you = " (you)" if seat == view.seat else ""
    return f"{mark} {seat + 1}) {view.names[seat]}{you}: {', '.join(filter(None, facts))}"


def quoted(text: str) -> str:
    """Someone's input, fit for an error message: short, on one line, with no control codes."""
    shown = text if len(text) <= 60 else text[:57] + "..."
    return '"' + "".join(char if char.isprintable() else " " for char in shown) + '"'


def comparison_key(text: str) -> str:
    """Letters and digits only, so that "V.Sam" and "v. sam" compare equal."""
    return re.sub(r"[\W_]+", "", text.casefold())


def unaccented(text: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))


def closest_match(text: str, known: Iterable[str], cutoff: int = 70) -> str | None:
    """The known word that `text` is most likely a typo of."""
    found = process.extractOne(
        text[:60], list(known), scorer=fuzz.ratio, processor=str.casefold, score_cutoff=cutoff
    )
    return None if found is None else found[0]


def unknown_name_message(kind: str, text: str, known: Sequence[str]) -> str:
    """The message for a word that is not on a list."""
    guess = closest_match(text, known)
    shown = [*known[:MOST_LISTED], f"{len(known) - MOST_LISTED:,} more"]
    choices = join_words(shown if len(known) > MOST_LISTED else known, "or")
    advice = f"Did you mean {guess}?" if guess else f"Choose from {choices}."
    return f"There is no {kind} called {quoted(text)}. {advice}"
