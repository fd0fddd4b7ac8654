"""The players of a game, as a post may name them."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import lru_cache

from standoff.engine.look_alikes import look_alike
from standoff.engine.names import find_seat
from standoff.engine.records import Seat
from standoff.engine.words import folded
from standoff.forum.text import BREAK, INVISIBLE, composed

_FIRST_MARK = 0xF0000
MARK = "[\U000f0000-\U000f00ff]"
"""Stands for a name while a post is taken apart. No script uses these code points."""

_MARK = re.compile(MARK)
_WORD = re.compile(rf"{MARK}|[^\W_]+")
_SPACED = bytes(ord(char.lower() if char.isalnum() else " ") for char in map(chr, range(128))) * 2
_STEM = re.compile(r"^[^\W\d_]{3,}(?=[0-9]+$)")
"""People call tom99 "tom"."""
# Words that split a sentence, so a player who goes by one needs a mark too.
_JOINTS = frozenset(["and", "then", "but", "so", "or", "if", "because", "before", "later", "not"])


class Company:
    """A name such as "Dr. G", "Salt and Pepper" or "[b]" is swapped for a mark before anything
    else is read, so that it is never split or taken for markup. So is every nickname."""

    def __init__(self, names: Sequence[str], author: Seat, nicknames: Mapping[str, Seat]) -> None:
        self.names = names
        self.author = author
        # At an old table two names may look alike, and then neither is one player's.
        alike = [
            {at for at, other in enumerate(names) if look_alike(name, other)} for name in names
        ]
        self._marked = [
            (name, seat)
            for seat, name in enumerate(names)
            if _is_awkward(name) and alike[seat] <= {seat}
        ]
        taken = {name.casefold() for name in names}
        plain = [_unaccented(name) for name in names]
        typed = [(plain[seat], seat) for _, seat in self._marked if plain.count(plain[seat]) == 1]
        others = [*typed, *nicknames.items()]
        self._marked += [(name, seat) for name, seat in others if name.casefold() not in taken]
        self._marked.sort(key=lambda pair: -len(pair[0]))
        self._by_word: dict[str, set[Seat]] = {}
        for seat, name in enumerate(names):
            words = [word for word in _WORD.findall(name.casefold()) if len(word) > 2]
            self._by_word[self.mark(seat)] = {seat}
            for word in (folded(name), *words, *_STEM.findall(name.casefold())):
                self._by_word.setdefault(word, set()).update({seat}, alike[seat])
        for word in ("", "the", "and", "player", "not", "who", "you"):
            self._by_word.pop(word, None)
        self.words = frozenset(self._by_word)
        self._by_name: dict[str, set[Seat]] = {}
        for seat, name in enumerate(names):
            self._by_name.setdefault(folded(name), set()).update({seat}, alike[seat])
        self._by_name.pop("", None)
        self._most_spaces = max(len(_WORD.findall(name)) for name in names)

    def mark(self, seat: Seat) -> str:
        return chr(_FIRST_MARK + seat)

    def masked(self, text: str) -> str:
        text = _MARK.sub("", composed(text))
        if not self._marked:
            return text
        choices = "|".join(f"{_pattern(name, text)}()" for name, _ in self._marked)
        firsts = re.escape("".join(INVISIBLE.sub("", name)[:1] for name, _ in self._marked))
        return re.sub(
            rf"(?=[{firsts}\\\u2019'])(?:{choices})",
            lambda found: self.mark(self._marked[(found.lastindex or 1) - 1][1]),
            text,
            flags=re.IGNORECASE,
        )

    def unmasked(self, text: str) -> str:
        if text.isascii():
            return text
        return _MARK.sub(lambda mark: self.names[ord(mark[0]) - _FIRST_MARK], text)

    def named_in(self, text: str) -> set[Seat]:
        """Who is named by a whole word."""
        return self.named_by(words_of(text))

    def named_by(self, words: Sequence[str]) -> set[Seat]:
        if self.words.isdisjoint(words):
            return set()
        return {seat for word in words for seat in self._by_word.get(word, ())}

    def is_a_name(self, text: str) -> bool:
        return self.words.issuperset(words_of(text))

    def exactly(self, text: str) -> Seat | None:
        """The one player with this whole name, or with this word in their name."""
        key = text.lstrip("@").casefold()
        if not (key.isalnum() or _MARK.fullmatch(key)):
            if key.count(" ") > self._most_spaces:
                return None
            key = folded(self.unmasked(key))
        seats = self._by_name.get(key) or self._by_word.get(key, set())
        return next(iter(seats)) if len(seats) == 1 else None

    def seat(self, text: str) -> Seat:
        """Also by a seat number or the start of a name. It never guesses."""
        text = text.lstrip("@")
        if _MARK.fullmatch(text):
            return ord(text) - _FIRST_MARK
        return find_seat(self.unmasked(text), self.names)


@lru_cache(maxsize=4)
def words_of(text: str) -> Sequence[str]:
    """Kept for the last few texts, since each clause is asked about several times."""
    if text.isascii():
        return text.encode().translate(_SPACED).decode().split()
    return _WORD.findall(text.casefold())


def _unaccented(name: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", name)).lower() or name


def _is_awkward(name: str) -> bool:
    return not name.isalnum() or name.casefold() in _JOINTS


def _pattern(name: str, text: str) -> str:
    """The name as typed, or as any of our formats escapes it."""
    name = INVISIBLE.sub("", name)
    escape = rf"{BREAK}?\\?"
    letters = [
        {" ": r"[^\S\n]{1,3}", "'": "['\u2019]", "\u2019": "['\u2019]"}.get(char, re.escape(char))
        for char in name
    ]
    tag = re.fullmatch(r"[\[<](\w+)[\]>]", name)
    if name.startswith(("[/", "</")) or (tag and re.search(rf"(?i)[\[<]/{tag[1]}[\]>]", text)):
        # The text uses this very tag, so only the escaped form can be the name.
        letters[0] += f"(?={BREAK})"
    if name.casefold() in _JOINTS:
        return f"(?<!\\w)(?-i:{re.escape(name)})(?!\\w)"
    start = r"(?<![^\W_])" if name[0].isalnum() else r"\\?"
    end = r"(?![^\W_])" if name[-1].isalnum() else ""
    return start + escape.join(letters) + end
