"""Validates the names in a pack, and finds the one that a typed text means."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from functools import lru_cache

from standoff.engine.confusables import is_blank
from standoff.engine.errors import AmbiguousMoveError, SetupError, UnreadableMoveError
from standoff.engine.names import UNSAFE
from standoff.engine.packs.model import LONGEST_NAME, Entry
from standoff.engine.wording import join_words, quoted, unaccented, unknown_name_message

_SIGN = re.compile(r"(?<![^\W\d_])-(?=[0-9])")


@lru_cache(maxsize=4096)
def name_key(text: str) -> str:
    """Without case, accents, spaces or punctuation. "Horse +1" and "Horse -1" stay apart."""
    signed = _SIGN.sub("\u2212", unaccented(text.casefold()))
    return "".join(char for char in signed if unicodedata.category(char)[0] in "LMNS")


def rule_key(name: str, entry: Entry) -> str:
    """The entry's part of a house rule: `hand_saw` in `cards.hand_saw`."""
    words = (name_key(word).replace("\u2212", "-").replace("=", "") for word in name.split())
    return entry.key or "_".join(filter(None, words))


def clean_entry_name(text: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", text).replace("\u2019", "'").split())
    if UNSAFE.search(name):
        problem = "holds a control character"
    elif len(name) > LONGEST_NAME:
        problem = f"is longer than {LONGEST_NAME} characters"
    elif is_blank(name) or not name_key(name).strip("+\u22120123456789"):
        problem = "needs a letter"
    else:
        return name
    raise SetupError(f"In the pack, the name {quoted(text)} {problem}.")


def check_collisions(
    sections: Mapping[str, Mapping[str, Entry]], reserved: Collection[str], joiners: Collection[str]
) -> None:
    """Raises unless each spelling means one entry, wherever it stands in a move."""
    owners: dict[str, str] = {}
    spellings = [
        (f"{section}.{name}", clean_entry_name(text))
        for section, entries in sections.items()
        for name, entry in entries.items()
        for text in (name, *entry.also)
    ]
    words = {name_key(word) for word in (*reserved, *joiners)}
    for place, text in spellings:
        if name_key(text) in words:
            raise SetupError(f"In the pack, at {place}: moves use the word {quoted(text)}.")
        if (owner := owners.setdefault(name_key(text), place)) != place:
            raise SetupError(
                f"In the pack, at {place}: a move could not tell {quoted(text)} from {owner}. "
                "Case, accents, spaces and punctuation do not count."
            )
    for place, text in spellings:
        parts = text.split()
        for at, word in enumerate(parts):
            start = owners.get(name_key(" ".join(parts[:at])), place)
            if start != place and word.casefold() in joiners:
                raise SetupError(
                    f"In the pack, at {place}: a move would read {quoted(text)} as {start}, "
                    f"followed by {quoted(' '.join(parts[at:]))}."
                )


class Spellings:
    """Every way to type the entries of a section."""

    def __init__(self, entries: Mapping[str, Entry]) -> None:
        self.names = {text: name for name, one in entries.items() for text in (name, *one.also)}
        """The name that each spelling stands for."""
        self._by_key = {name_key(text): name for text, name in self.names.items()}

    def exact(self, text: str) -> str | None:
        """The name that is typed in full."""
        return self._by_key.get(name_key(text))

    def find(self, kind: str, text: str, among: Collection[str] | None = None) -> str:
        """That, or the only name with a word that starts this way. `among` limits only those."""
        if (exact := self.exact(text)) is not None:
            return exact
        known = [name for name in self.names.values() if among is None or name in among]
        known, key = list(dict.fromkeys(known)), name_key(text)
        found = [
            name
            for name in known
            if key and any(name_key(part).startswith(key) for part in (name, *name.split()))
        ]
        if len(found) > 1:
            raise AmbiguousMoveError(f"Does {quoted(text)} mean {join_words(found, 'or')}?")
        if not found:
            raise UnreadableMoveError(unknown_name_message(kind, text, known))
        return found[0]

    def pattern(self, among: Collection[str] | None = None) -> str:
        """A regular expression for any spelling, the longest first."""
        texts = [text for text, name in self.names.items() if among is None or name in among]
        return "|".join(map(re.escape, sorted(texts, key=len, reverse=True))) or "(?!)"
