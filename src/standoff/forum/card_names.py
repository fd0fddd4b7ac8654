"""Keeps a pack's names whole while a post's markup is stripped and its sentences are split."""

import re
from functools import lru_cache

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


@lru_cache(maxsize=64)
def _pattern_for(spellings: tuple[str, ...]) -> re.Pattern[str] | None:
    awkward = [
        re.escape(name).replace("'", "['\u2019]")
        for name in sorted(spellings, key=len, reverse=True)
        if not name.replace(" ", "").isalnum() or clauses.clauses(f"x {name} x")[1:]
    ]
    return clauses.pattern(rf"(?<![^\W_])(?:{'|'.join(awkward)})(?![^\W_])") if awkward else None
