"""Looks up a pack's cards and characters, and the roles, by what people type."""

import re
from collections.abc import Iterable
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
_DASHES = "-\u2010\u2011\u2012\u2013\u2014\u2212"
_TO_HYPHENS = str.maketrans(dict.fromkeys(_DASHES, "-") | {"\u2019": "'"})


def typed_key(text: str) -> str:
    return "".join(text.casefold().split()).translate(_TO_HYPHENS)


def any_name(names: Iterable[str]) -> str:
    """A regular expression for any of them, with or without its spaces. Match it ignoring case."""
    classes = {"-": f"[{_DASHES}]", "'": "['\u2019]"}
    patterns = [
        r"\s*".join(
            classes.get(part, re.escape(part)) for part in re.findall(r"[A-Za-z]+|\S", name)
        )
        for name in sorted(names, key=len, reverse=True)
    ]
    return f"(?:{'|'.join(patterns) or '(?!)'})(?!\\w)"


class Spelling:
    def __init__(self, pack: BangPack) -> None:
        self.pack = pack
        self.cards, self.characters = Spellings(pack.cards), Spellings(pack.characters)
        written = self.cards.names
        self.written = (*written, *self.characters.names)
        """The spellings that the pack gives."""
        # A move loses its last full stop or exclamation mark, and not every keyboard has accents.
        loose = {unaccented(text): card for text, card in written.items()}
        loose |= {text.rstrip(".!"): card for text, card in written.items()}
        self.forms = {plural(text): card for text, card in loose.items()} | loose | written
        """Every way to type each card in full."""
        self._by_key = {typed_key(text): card for text, card in self.forms.items()}
        self.card = any_name(self.forms)
        """A regular expression for any card's name."""

    def card_named(self, text: str) -> Card | None:
        return self._by_key.get(typed_key(text))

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
