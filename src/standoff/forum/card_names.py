"""Keeps a pack's names whole while a post's markup is stripped and its sentences are split."""

import re
from functools import lru_cache
from typing import Any

from standoff.engine.house_rules import HouseRules, cached_on_rules
from standoff.engine.match import Match
from standoff.engine.packs.library import STANDARD, Packs
from standoff.engine.packs.model import LONGEST_NAME
from standoff.engine.packs.names import Spellings, name_key
from standoff.forum import clauses

_FIRST_MASK = 0x100000
_MASKS = re.compile(clauses.MASK)


class CardNames:
    """Masks names such as "Cat and Mouse" or "Kaboom!", a private-use character for each of theirs.

    So every place in the text stays where it was.
    """

    def __init__(self, spellings: tuple[str, ...]) -> None:
        self._pattern = _pattern_for(spellings)
        self._masks: dict[str, str] = {}

    def masked(self, text: str) -> str:
        if self._pattern is None:
            return text
        return self._pattern.sub(self._mask, _MASKS.sub("", text))

    def unmasked(self, text: str) -> str:
        if not self._masks or text.isascii():
            return text
        return text.translate({ord(mask): char for char, mask in self._masks.items()})

    def _mask(self, name: re.Match[str]) -> str:
        masks = self._masks
        return "".join(masks.setdefault(char, chr(_FIRST_MASK + len(masks))) for char in name[0])


def card_starting(match: Match, text: str) -> str | None:
    """The name of a user's card that the text starts with."""
    if (packs := match.game.setup.packs) is None:
        return None
    own, words = _own_spellings(match.rules, packs), text.split()[:LONGEST_NAME]
    starts = (name_key(" ".join(words[:end])) for end in range(len(words), 0, -1))
    return next((own[start] for start in starts if start in own), None) if own else None


@cached_on_rules
def _own_spellings(rules: HouseRules, packs: Packs[Any]) -> dict[str, str]:
    """The standard pack's names are left out, since the game's grammar was written for them."""
    usual, own = Spellings(packs.load(STANDARD).cards), Spellings(packs.of(rules).cards)
    return {name_key(text): name for text, name in own.names.items() if not usual.exact(text)}


@lru_cache(maxsize=64)
def _pattern_for(spellings: tuple[str, ...]) -> re.Pattern[str] | None:
    awkward = [
        re.escape(name).replace("'", "['\u2019]")
        for name in sorted(spellings, key=len, reverse=True)
        if not name.replace(" ", "").isalnum() or clauses.clauses(f"x {name} x")[1:]
    ]
    return clauses.pattern(rf"(?<![^\W_])(?:{'|'.join(awkward)})(?![^\W_])") if awkward else None
