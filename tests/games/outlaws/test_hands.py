from collections import Counter
from fractions import Fraction
from itertools import combinations, pairwise

import pytest

from standoff.games.outlaws.bot.odds import duel_odds, equity
from standoff.games.outlaws.model.data import POKER_DECK
from standoff.games.outlaws.model.hands import best_strength, hand_name, ranking, strength

STRENGTHS = [strength(*cards, False) for cards in combinations(POKER_DECK, 3)]


def of(cards, straight_above_flush=False):
    return strength(*cards.split(), straight_above_flush)


def test_all_1140_hands_rank_to_the_published_counts():
    counts = Counter(level for level, *_ in STRENGTHS)
    assert [(ranking(False)[level], counts[level]) for level in sorted(counts, reverse=True)] == [
        ("straight flush", 12),
        ("three of a kind", 20),
        ("flush", 28),
        ("straight", 180),
        ("pair", 480),
        ("high card", 420),
    ]


def test_kickers_count_and_suits_do_not():
    assert len(set(STRENGTHS)) == 45
    assert of("KS KH QS") == of("KD KC QH")


def test_hands_from_best_to_worst():
    hands = (
        "AS KS QS, QH JH 10H, AS AH AD, 10S 10H 10D, AS KS JS, KS JS 10S, AS KH QS, QS JH 10S, "
        "AS AH KS, AS AH 10S, KS KH AS, 10S 10H JS, AS KH JS, AS KH 10S, AS QH JS, KS JH 10S"
    )
    assert all(of(better) > of(worse) for better, worse in pairwise(hands.split(", ")))


def test_an_ace_is_never_low():
    assert hand_name(("AS", "10H"), "JD", False) == "high card, A-J-10"


def test_a_house_rule_puts_straights_above_flushes():
    assert (
        of("AS AH AD", True) > of("QS JH 10S", True) > of("AS KS JS", True) > of("AS AH KS", True)
    )


def test_three_cards_count_their_best_two_and_always_the_flop():
    assert best_strength(("AS", "AH", "AD"), "10C", False) == of("AS AH 10C")
    assert best_strength(("AS", "QC", "JC"), "10C", False) == of("QC JC 10C")


@pytest.mark.parametrize(
    ("lead", "odds"), list(enumerate(["1/2", "21/31", "13/16", "10/11", "33/34"]))
)
def test_the_duel_odds(lead, odds):
    assert duel_odds(lead) == 1 - duel_odds(-lead) == Fraction(odds)


@pytest.mark.parametrize("rivals", [1, 2])
@pytest.mark.parametrize("hand", ["AS KH", "KS KH", "QC AC", "JS QC"])
def test_equity_agrees_with_dealing_every_hand(hand, rivals):
    mine, unseen = of(f"{hand} 10C"), set(POKER_DECK) - {*hand.split(), "10C"}
    pairs = {frozenset(two): strength(*two, "10C", False) for two in combinations(unseen, 2)}
    shares = [
        0 if max(theirs) > mine else 1 / (1 + theirs.count(mine))
        for deal in combinations(pairs, rivals)
        if len(frozenset().union(*deal)) == 2 * rivals and (theirs := [pairs[two] for two in deal])
    ]
    assert equity(mine, "10C", unseen, rivals, False) == pytest.approx(sum(shares) / len(shares))
