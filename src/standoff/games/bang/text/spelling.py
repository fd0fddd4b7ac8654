"""Looks up cards, characters and roles by what people type."""

import re

from standoff.engine.errors import AmbiguousMoveError, UnreadableMoveError
from standoff.engine.parsing import find_word
from standoff.engine.wording import join_words, quoted, unknown_name_message
from standoff.games.bang.model.data import CARDS, CHARACTERS, DATA, Card, Character, Role

# Word processors turn the minus of "Horse -1" into a dash.
_DASHES = "-\u2010\u2011\u2012\u2013\u2014\u2212"


def _key(text: str) -> str:
    return re.sub(f"[{_DASHES}]", "-", "".join(text.casefold().split()))


def _spellings() -> dict[str, Card]:
    spellings = {name: card.name for card in DATA.cards for name in (card.name, *card.also)}
    plurals = {
        name + ("es" if name.endswith(("s", "ch")) else "s"): card
        for name, card in spellings.items()
    }
    return plurals | spellings


def _pattern(name: str) -> str:
    parts = re.findall(r"[A-Za-z]+|\S", name)
    return r"\s*".join(f"[{_DASHES}]" if part == "-" else re.escape(part) for part in parts)


_CARD_BY_KEY = {_key(name): card for name, card in _spellings().items()}

CARD = "(?:" + "|".join(map(_pattern, sorted(_spellings(), key=len, reverse=True))) + r")(?!\w)"
"""A regular expression for any card's name. Match it ignoring case."""


def card_named(text: str) -> Card | None:
    return _CARD_BY_KEY.get(_key(text))


def find_card(text: str) -> Card:
    if card := card_named(text):
        return card
    kind = [card.name for card in DATA.cards if card.kind == _key(text) != "action"]
    if kind:
        raise AmbiguousMoveError(f"Does {quoted(text)} mean {join_words(kind, 'or')}?")
    raise UnreadableMoveError(unknown_name_message("card", text, list(CARDS)))


def find_character(text: str) -> Character:
    return find_word("character", text, CHARACTERS)


def find_role(text: str) -> Role:
    return find_word("role", text, list(DATA.roles))
