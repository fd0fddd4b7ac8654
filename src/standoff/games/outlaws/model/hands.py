# Hot: mypyc may compile this module, so it must define no Struct.
"""The ranking of three-card poker hands."""

from typing import Final

from standoff.games.outlaws.model.data import POKER_DECK, RANK_NAMES, RANKS, SUITS, Card

STRAIGHT_FLUSH: Final = "straight flush"
THREE_OF_A_KIND: Final = "three of a kind"
FLUSH: Final = "flush"
STRAIGHT: Final = "straight"
PAIR: Final = "pair"
HIGH_CARD: Final = "high card"

Strength = tuple[int, int, int, int]
"""The kind of hand, and then its ranks in tie-break order. The greater tuple wins."""


def ranking(straight_above_flush: bool) -> tuple[str, ...]:
    """The kinds of hand, worst first."""
    lower, higher = (FLUSH, STRAIGHT) if straight_above_flush else (STRAIGHT, FLUSH)
    return HIGH_CARD, PAIR, lower, higher, THREE_OF_A_KIND, STRAIGHT_FLUSH


def rank_of(card: Card) -> str:
    return card[:-1]


_RANK_ORDER: Final[dict[Card, int]] = {card: RANKS.index(rank_of(card)) for card in POKER_DECK}
_SUIT: Final = {card: card[-1] for card in POKER_DECK}
_LEVELS: Final = [{kind: at for at, kind in enumerate(ranking(rule))} for rule in (False, True)]


def strength(first: Card, second: Card, third: Card, straight_above_flush: bool) -> Strength:
    a, b, c = _RANK_ORDER[first], _RANK_ORDER[second], _RANK_ORDER[third]
    low, high = min(a, min(b, c)), max(a, max(b, c))
    middle = a + b + c - low - high
    suited = _SUIT[first] == _SUIT[second] == _SUIT[third]
    if low == high:
        kind = THREE_OF_A_KIND
    elif middle in (low, high):
        kind = PAIR
        high, low = middle, (high if low == middle else low)
    elif high - low == 2:
        kind = STRAIGHT_FLUSH if suited else STRAIGHT
    else:
        kind = FLUSH if suited else HIGH_CARD
    return _LEVELS[int(straight_above_flush)][kind], high, middle, low


def best_strength(hand: tuple[Card, ...], flop: Card, straight_above_flush: bool) -> Strength:
    """The flop with two cards of the hand, to which a Reward may have added."""
    best = strength(hand[0], hand[1], flop, straight_above_flush)
    for at in range(2, len(hand)):
        for kept in hand[:at]:
            best = max(best, strength(kept, hand[at], flop, straight_above_flush))
    return best


def hand_name(hand: tuple[Card, ...], flop: Card, straight_above_flush: bool) -> str:
    level, high, middle, low = best_strength(hand, flop, straight_above_flush)
    kind, top = ranking(straight_above_flush)[level], RANK_NAMES[RANKS[high]]
    ranks = "-".join([RANKS[rank] for rank in (high, middle, low)])
    if kind == THREE_OF_A_KIND:
        return f"three {top}s"
    if kind == PAIR:
        return f"pair of {top}s, {RANK_NAMES[RANKS[low]]} kicker"
    return f"{kind}, {ranks}"


def cards_text(cards: tuple[Card, ...]) -> str:
    """Cards for display, with suit symbols."""
    return " ".join([rank_of(card) + SUITS[card[-1]] for card in cards])
