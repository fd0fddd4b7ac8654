"""Validates players' names, and finds the seat that a typed name means."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from standoff.engine.confusables import is_blank, look_alike
from standoff.engine.errors import AmbiguousMoveError, MoveError, SetupError, UnreadableMoveError
from standoff.engine.model import Seat
from standoff.engine.parsing import find_word
from standoff.engine.wording import join_words, quoted

LONGEST_NAME = 32

# Our own; as many as the largest table has seats.
_BOT_NAMES = ("Dusty", "Pearl", "Colt", "Maple", "Flint", "Josie", "Tex", "Hazel", "Buck", "Opal")
_SEAT_NUMBER = re.compile(r"(?:(?:seat|player) ?|#)?([0-9]{1,2})", re.IGNORECASE)
# Control codes and direction overrides would garble the text around a name.
UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def default_names(players: int) -> tuple[str, ...]:
    return tuple(f"Player {seat + 1}" for seat in range(players))


def bot_names(count: int, taken: Iterable[str]) -> list[str]:
    used = list(taken)
    return [name for name in _BOT_NAMES if find_confusable(name, used) is None][:count]


def clean_name(text: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", text).split())
    if UNSAFE.search(name):
        raise SetupError("A name cannot hold control characters.")
    if not any(unicodedata.category(char)[0] in "LNPS" for char in name):
        raise SetupError("A name cannot be empty.")
    if len(name) > LONGEST_NAME:
        raise SetupError(f"A name can have {LONGEST_NAME} characters at most, not {len(name)}.")
    if re.fullmatch("[0-9]{1,2}", name):
        raise SetupError(f"The name {name} would be taken for a seat number. Add a letter.")
    return name


def find_confusable(name: str, names: Iterable[str]) -> str | None:
    """The one that looks like `name`. An old table may have several, and then spelling decides."""
    alike = [other for other in names if look_alike(name, other)]
    return min(alike, key=lambda other: other.casefold() != name.casefold(), default=None)


def new_name(text: str, taken: Iterable[str] = ()) -> str:
    """Validates a new player's name, which must not look like any in `taken`."""
    name = clean_name(text)
    if is_blank(name):
        raise SetupError("A name cannot be empty.")
    if (other := find_confusable(name, taken)) is None:
        return name
    if other.casefold() == name.casefold():
        raise SetupError(f"Two players cannot both be called {name}.")
    raise SetupError(f"The names {other} and {name} look too much alike. Change one.")


def new_names(texts: Iterable[str]) -> tuple[str, ...]:
    names: list[str] = []
    for text in texts:
        names.append(new_name(text, names))
    return tuple(names)


def clean_names(texts: Iterable[str]) -> tuple[str, ...]:
    """Like `new_names`, but allows names that look alike, which a stored game may have."""
    names: dict[str, str] = {}
    for name in map(clean_name, texts):
        if name.casefold() in names:
            raise SetupError(f"Two players cannot both be called {name}")
        names[name.casefold()] = name
    return tuple(names.values())


def find_seat(text: str, names: Sequence[str]) -> Seat:
    """The seat meant by a number from 1, a name, or the start of a name. It never guesses."""
    text = " ".join(unicodedata.normalize("NFC", text).split())
    for seat, name in enumerate(names):
        if name.casefold() == text.casefold():
            return seat
    if number := _SEAT_NUMBER.fullmatch(text):
        if 1 <= int(number[1]) <= len(names):
            return int(number[1]) - 1
        raise UnreadableMoveError(f"There is no seat {number[1]}: seats run 1 to {len(names)}.")
    # Nobody can see that a name has a letter from another script.
    found = [name for name in names if len(text) <= LONGEST_NAME and look_alike(text, name)]
    try:
        found.append(find_word("player", text, names))
    except MoveError:
        if not found:
            raise
    if len(set(found)) > 1:
        raise AmbiguousMoveError(
            f"Does {quoted(text)} mean {join_words(dict.fromkeys(found), 'or')}?"
        )
    return names.index(found[0])
