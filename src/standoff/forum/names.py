"""Finds players' names and nicknames in a post."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from standoff.engine.confusables import look_alike
from standoff.engine.model import Seat
from standoff.engine.names import find_seat
from standoff.engine.wording import comparison_key, unaccented
from standoff.forum.text import INVISIBLE, ZERO_WIDTH_SPACE, normalize_nfc

_FIRST_PLACEHOLDER = 0xF0000
PLACEHOLDER = "[\U000f0000-\U000f00ff]"
"""Replaces a name during parsing. These are private-use code points."""

_PLACEHOLDER = re.compile(PLACEHOLDER)
_WORD = re.compile(rf"{PLACEHOLDER}|[^\W_]+")
_SPACED = bytes(ord(char.lower() if char.isalnum() else " ") for char in map(chr, range(128))) * 2
_STEM = re.compile(r"^[^\W\d_]{3,}(?=[0-9]+$)")
"""People call tom99 "tom"."""
# These split a sentence, so a player with such a name needs a placeholder too.
_CONJUNCTIONS = frozenset(
    ["and", "then", "but", "so", "or", "if", "because", "before", "later", "not"]
)


class NameIndex:
    """The players of a game, as one author may name them.

    A name such as "Dr. G", "Salt and Pepper" or "[b]" is replaced by a placeholder before parsing,
    so that it is never split or taken for markup. So is every nickname.
    """

    def __init__(self, names: Sequence[str], author: Seat, nicknames: Mapping[str, Seat]) -> None:
        self.names = names
        self.author = author
        # At an old table two names may look alike, and then neither is one player's.
        alike = [
            {at for at, other in enumerate(names) if look_alike(name, other)} for name in names
        ]
        self._masked_names = [
            (name, seat)
            for seat, name in enumerate(names)
            if (not name.isalnum() or name.casefold() in _CONJUNCTIONS) and alike[seat] <= {seat}
        ]
        taken = {name.casefold() for name in names}
        plain = [unaccented(name).lower() or name for name in names]
        typed = [(plain[at], at) for _, at in self._masked_names if plain.count(plain[at]) == 1]
        others = [*typed, *nicknames.items()]
        self._masked_names += [(name, at) for name, at in others if name.casefold() not in taken]
        self._masked_names.sort(key=lambda pair: -len(pair[0]))
        self._by_name: dict[str, set[Seat]] = {}
        self._by_word: dict[str, set[Seat]] = {}
        for seat, name in enumerate(names):
            self._by_name.setdefault(comparison_key(name), set()).update({seat}, alike[seat])
            words = [word for word in _WORD.findall(name.casefold()) if len(word) > 2]
            self._by_word[self.placeholder(seat)] = {seat}
            for word in (comparison_key(name), *words, *_STEM.findall(name.casefold())):
                self._by_word.setdefault(word, set()).update({seat}, alike[seat])
        for word in ("", "the", "and", "player", "not", "who", "you"):
            self._by_word.pop(word, None)
        self.words = frozenset(self._by_word)
        self._by_name.pop("", None)
        self._most_spaces = max(len(_WORD.findall(name)) for name in names)

    def placeholder(self, seat: Seat) -> str:
        return chr(_FIRST_PLACEHOLDER + seat)

    def masked(self, text: str) -> str:
        text = _PLACEHOLDER.sub("", normalize_nfc(text))
        if not self._masked_names:
            return text
        choices = "|".join(f"{_pattern(name, text)}()" for name, _ in self._masked_names)
        firsts = re.escape("".join(INVISIBLE.sub("", name)[:1] for name, _ in self._masked_names))
        return re.sub(
            rf"(?=[{firsts}\\\u2019'])(?:{choices})",
            lambda found: self.placeholder(self._masked_names[(found.lastindex or 1) - 1][1]),
            text,
            flags=re.IGNORECASE,
        )

    def unmasked(self, text: str) -> str:
        if text.isascii():
            return text
        return _PLACEHOLDER.sub(lambda mark: self.names[ord(mark[0]) - _FIRST_PLACEHOLDER], text)

    def named_in(self, text: str) -> set[Seat]:
        """Who is named by a whole word."""
        return self.named_by(split_words(text))

    def named_by(self, words: Sequence[str]) -> set[Seat]:
        if self.words.isdisjoint(words):
            return set()
        return {seat for word in words for seat in self._by_word.get(word, ())}

    def exact_seat(self, text: str) -> Seat | None:
        """The one player with this whole name, or with this word in their name."""
        key = text.lstrip("@").casefold()
        if not (key.isalnum() or _PLACEHOLDER.fullmatch(key)):
            if key.count(" ") > self._most_spaces:
                return None
            key = comparison_key(self.unmasked(key))
        seats = self._by_name.get(key) or self._by_word.get(key, set())
        return next(iter(seats)) if len(seats) == 1 else None

    def seat(self, text: str) -> Seat:
        """Also accepts a seat number or a prefix of a name. Raises if it is ambiguous."""
        text = text.lstrip("@")
        if _PLACEHOLDER.fullmatch(text):
            return ord(text) - _FIRST_PLACEHOLDER
        return find_seat(self.unmasked(text), self.names)


@lru_cache(maxsize=4)
def split_words(text: str) -> Sequence[str]:
    """Cached, since each clause is split several times."""
    if text.isascii():
        return text.encode().translate(_SPACED).decode().split()
    return _WORD.findall(text.casefold())


def _pattern(name: str, text: str) -> str:
    """The name as typed, or as any of our formats escapes it."""
    name = INVISIBLE.sub("", name)
    escape = rf"{ZERO_WIDTH_SPACE}?\\?"
    letters = [
        {" ": r"[^\S\n]{1,3}", "'": "['\u2019]", "\u2019": "['\u2019]"}.get(char, re.escape(char))
        for char in name
    ]
    tag = re.fullmatch(r"[\[<](\w+)[\]>]", name)
    if name.startswith(("[/", "</")) or (tag and re.search(rf"(?i)[\[<]/{tag[1]}[\]>]", text)):
        # The text uses this very tag, so only the escaped form can be the name.
        letters[0] += f"(?={ZERO_WIDTH_SPACE})"
    if name.casefold() in _CONJUNCTIONS:
        return f"(?<!\\w)(?-i:{re.escape(name)})(?!\\w)"
    start = r"(?<![^\W_])" if name[0].isalnum() else r"\\?"
    end = r"(?![^\W_])" if name[-1].isalnum() else ""
    return start + escape.join(letters) + end
