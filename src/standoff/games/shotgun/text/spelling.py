"""Every way to type the items of a pack."""

from collections import Counter

from standoff.engine.errors import AmbiguousMoveError
from standoff.engine.house_rules import cached_on_rules
from standoff.engine.packs.names import Spellings, name_key
from standoff.engine.wording import join_words
from standoff.games.shotgun.model.house_rules import Rules
from standoff.games.shotgun.model.pack import PACKS, word_for
from standoff.games.shotgun.model.pieces import Item

_SMALL_WORDS = {"a", "an", "and", "at", "for", "in", "it", "me", "my", "of", "on", "the", "to"}


class ItemNames:
    """A whole spelling finds any item. Part of one finds only those that have copies."""

    def __init__(self, rules: Rules) -> None:
        self.cards = cards = PACKS.of(rules).cards
        self.spellings = Spellings(cards)
        self.in_play = [name for name, card in cards.items() if card.copies] or list(cards)
        self._as_written = {_bare(name): name for name in cards}
        words = [
            (word, name)
            for name in self.in_play
            for word in dict.fromkeys(map(name_key, name.split()))
            if word.strip("0123456789") and word not in _SMALL_WORDS
        ]
        uses = Counter(word for word, _ in words)
        self._by_word = {word: name for word, name in words if uses[word] == 1}

    def as_written(self, text: str) -> Item | None:
        """Spaces count here, so that "Bat on 2" is no Baton."""
        return self._as_written.get(_bare(text))

    def named(self, text: str) -> Item | None:
        """A whole spelling, or a word that only one name has."""
        return self.spellings.exact(text) or self._by_word.get(name_key(text))

    def find(self, text: str) -> Item:
        return self.named(text) or self.spellings.find("item", text, self.in_play)

    def doing(self, do: str) -> Item | None:
        """The item that a verb stands for: the one with that effect alone, or else among others."""
        cards = {name: self.cards[name] for name in self.in_play}
        does = {name: list(map(word_for, card.every_effect())) for name, card in cards.items()}
        found = [name for name in cards if do in does[name] and cards[name].when != "aimed_at"]
        found = [name for name in found if does[name] == [do]] or found
        if len(found) > 1:
            raise AmbiguousMoveError(f"Do you mean {join_words(found, 'or')}?")
        return found[0] if found else None


def _bare(text: str) -> str:
    return text.casefold().rstrip(".! ")


@cached_on_rules
def item_names(rules: Rules) -> ItemNames:
    return ItemNames(rules)
