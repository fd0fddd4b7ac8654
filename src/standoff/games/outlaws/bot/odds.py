"""Exact chances: of a duel, and of a poker hand against cards dealt at random."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations_with_replacement, product
from math import comb

from standoff.games.outlaws.model.data import DIE, Card
from standoff.games.outlaws.model.hands import Strength, rank_of, strength


@cache
def duel_odds(lead: int, dice: int = 1, rival_dice: int = 1, tie: int = 0) -> Fraction:
    """The chance to win with this lead in speed. `tie` is 1 if it wins them, and -1 if it loses.

    Otherwise they are rerolled, and so drop out.
    """
    won = lost = 0
    for mine, theirs in product(range(1, DIE + 1), repeat=2):
        ways = (mine**dice - (mine - 1) ** dice) * (theirs**rival_dice - (theirs - 1) ** rival_dice)
        margin = lead + mine - theirs or tie
        won, lost = won + ways * (margin > 0), lost + ways * (margin < 0)
    return Fraction(won, won + lost)


def equity(
    mine: Strength,
    flop: Card,
    unseen: Iterable[Card],
    rivals: int,
    straight_above_flush: bool,
    ties: int = 0,
) -> float:
    """The share of the pot that a hand can expect against `rivals` who each hold two `unseen`
    cards, and `ties` more who are known to equal it."""
    # A suit matters only if it is the flop's, so spades stand for it and hearts for the rest.
    kinds = Counter(rank_of(card) + ("S" if card[-1] == flop[-1] else "H") for card in unseen)
    deck = tuple(sorted(kinds.items()))
    return _equity(mine, rank_of(flop) + "S", deck, rivals, straight_above_flush, ties)


@lru_cache(maxsize=8192)
def _equity(
    mine: Strength,
    flop: Card,
    deck: tuple[tuple[Card, int], ...],
    rivals: int,
    straight_above_flush: bool,
    ties: int,
) -> float:
    no_better = [
        (a, b, theirs == mine)
        for a, b in combinations_with_replacement(range(len(deck)), 2)
        if (theirs := strength(deck[a][0], deck[b][0], flop, straight_above_flush)) <= mine
    ]
    # Deals one rival at a time, and counts the ways to reach each (cards left, ties) unbeaten.
    ways = {(tuple(count for _, count in deck), ties): 1}
    deals, size = 1, sum(count for _, count in deck)
    for rival in range(rivals):
        deals *= comb(size - 2 * rival, 2)
        next_ways: defaultdict[tuple[tuple[int, ...], int], int] = defaultdict(int)
        for (counts, tied), so_far in ways.items():
            for a, b, tie in no_better:
                hands = comb(counts[a], 2) if a == b else counts[a] * counts[b]
                if hands:
                    left = _without_pair(counts, a, b) if rival + 1 < rivals else ()
                    next_ways[left, tied + tie] += so_far * hands
        ways = next_ways
    return float(sum(Fraction(count, tied + 1) for (_, tied), count in ways.items()) / deals)


def _without_pair(counts: tuple[int, ...], a: int, b: int) -> tuple[int, ...]:
    left = list(counts)
    left[a] -= 1
    left[b] -= 1
    return tuple(left)
