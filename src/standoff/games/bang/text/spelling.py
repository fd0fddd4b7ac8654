"""Looks up a pack's cards and characters, and the roles, by what people type."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import lru_cache

from standoff.engine.errors import AmbiguousMoveError, UnreadableMoveError
from standoff.engine.house_rules import cached_on_rules
from standoff.engine.packs.names import Spellings
from standoff.engine.parsing import find_word
from standoff.engine.wording import join_words, quoted, unaccented, unknown_name_message
from standoff.games.bang.model.events import plural
from standoff.games.bang.model.house_rules import Rules
from standoff.games.bang.model.pack import PACKS, BangPack
from standoff.games.bang.model.terms import GOALS, Card, Character, Role

# Word processors turn the minus of Horse -1 into a dash.
DASHES = "-\u2010\u2011\u2012\u2013\u2014\u2212"
_TO_HYPHENS = str.maketrans(dict.fromkeys(DASHES, "-") | {"\u2019": "'"})
_TOKEN = re.compile(r"\w+|\S")


def typed_key(text: str) -> str:
    return "".join(text.casefold().split()).translate(_TO_HYPHENS)


def forms_of(text: str) -> list[str]:
    """A move loses its last full stop or exclamation mark, and not every keyboard has accents."""
    loose = dict.fromkeys([unaccented(text), text.rstrip(".!"), text])
    return [*map(plural, loose), *loose]


class Finder:
    """Finds names in a text by their `typed_key`.

    A regular expression for the largest pack's names would take seconds to compile.
    """

    def __init__(self, keys: Iterable[str]) -> None:
        self._keys = sorted(keys)

    def ends(self, text: str, start: int) -> list[int]:
        """Of each name that starts there, the longest first."""
        found: list[int] = []
        key = ""
        for token in _TOKEN.finditer(text, start):
            key += typed_key(token[0])
            at = bisect_left(self._keys, key)
            if at == len(self._keys) or not self._keys[at].startswith(key):
                break
            if self._keys[at] == key:
                found.insert(0, token.end())
        return found

    def spans(self, text: str) -> Iterator[tuple[int, int]]:
        """From left to right, the longest name at each place."""
        end = 0
        for token in _TOKEN.finditer(text):
            if token.start() >= end and (ends := self.ends(text, token.start())):
                end = ends[0]
                yield token.start(), end


class Spelling:
    def __init__(self, pack: BangPack) -> None:
        self.pack = pack
        self.cards, self.characters = Spellings(pack.cards), Spellings(pack.characters)
        written = self.cards.names
        self.written = (*written, *self.characters.names)
        """The spellings that the pack gives."""
        forms = {form: card for text, card in written.items() for form in forms_of(text)}
        self.by_key = {typed_key(text): card for text, card in [*forms.items(), *written.items()]}
        """Every way to type each card in full."""
        self.finder = Finder(self.by_key)

    def card_named(self, text: str) -> Card | None:
        return self.by_key.get(typed_key(text))

    def in_slot(self, text: str) -> list[Card]:
        """The cards that a word such as "gun" may mean."""
        cards = self.pack.cards
        return [name for name in cards if text and cards[name].slot.casefold() == text.casefold()]

    def find_card(self, text: str) -> Card:
        if card := self.card_named(text) or self.cards.exact(text):
            return card
        if len(kind := self.in_slot(text.strip())) > 1:
            raise AmbiguousMoveError(f"Does {quoted(text)} mean {join_words(kind, 'or')}?")
        if not kind:
            raise UnreadableMoveError(unknown_name_message("card", text, list(self.pack.cards)))
        return kind[0]

    def find_character(self, text: str) -> Character:
        return self.characters.find("character", text)


@lru_cache(maxsize=32)
def spelling_in(pack: str) -> Spelling:
    """By the house rule `pack`."""
    return Spelling(PACKS.load(pack))


@cached_on_rules
def spelling_of(rules: Rules) -> Spelling:
    return Spelling(PACKS.of(rules))


def find_role(text: str) -> Role:
    return find_word("role", text, list(GOALS))
