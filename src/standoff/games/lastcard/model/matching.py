# Hot: mypyc may compile this module, so it must define no Struct.
"""Which card may be played on which, as lookup tables built from one rule."""

from typing import Final

from standoff.games.lastcard.model.data import NUMBER, RANK, SUIT, SUITS, WILD, Card, Suit


def _follows(card: Card, top: Card, neighbours: bool) -> bool:
    if RANK[card] in WILD or SUIT[card] == SUIT[top] or RANK[card] == RANK[top]:
        return True
    return neighbours and card in NUMBER and top in NUMBER and abs(NUMBER[card] - NUMBER[top]) == 1


def _table(neighbours: bool) -> dict[Card, frozenset[Card]]:
    return {
        top: frozenset([card for card in RANK if _follows(card, top, neighbours)]) for top in RANK
    }


_WITH_NEIGHBOURS: Final = _table(True)
_WITHOUT_NEIGHBOURS: Final = _table(False)
_OF_NAMED_SUIT: Final = {
    suit: frozenset([card for card in RANK if RANK[card] in WILD or SUIT[card] == suit])
    for suit in SUITS
}

SAME_NUMBER: Final = {
    card: frozenset([other for other in NUMBER if other != card and RANK[other] == RANK[card]])
    for card in NUMBER
}
"""For each number card, the others of its number, which may be played with it as a set."""


def followers(top: Card, named: Suit | None, neighbours: bool) -> frozenset[Card]:
    """The cards that may be played on `top`. `named` is the suit that a wild card asked for."""
    if named is not None:
        return _OF_NAMED_SUIT[named]
    return _WITH_NEIGHBOURS[top] if neighbours else _WITHOUT_NEIGHBOURS[top]


def all_follower_sets() -> list[frozenset[Card]]:
    """Every set that `followers` can return."""
    return [*_WITH_NEIGHBOURS.values(), *_WITHOUT_NEIGHBOURS.values(), *_OF_NAMED_SUIT.values()]


def wanted(top: Card, named: Suit | None, neighbours: bool) -> list[str]:
    """For display: the suit, and then the ranks, that follow `top`. Wild cards always do."""
    suit = SUIT[top] if named is None else named
    fitting = followers(top, named, neighbours)
    ranks = [RANK[card] for card in RANK if card in fitting and SUIT[card] != suit]
    return [suit, *[rank for rank in dict.fromkeys(ranks) if rank not in WILD]]
