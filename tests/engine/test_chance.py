from collections import Counter

import pytest

from standoff.engine.chance import KeyedChance, Outcome, RecordedChance
from standoff.engine.seeded import SeededChance

sources = pytest.mark.parametrize("chance", [SeededChance(7), KeyedChance(b"key")])


def chi_square(counts, cells):
    expected = sum(counts.values()) / cells
    assert len(counts) == cells
    return sum((count - expected) ** 2 / expected for count in counts.values())


@sources
def test_rolls_and_shuffles_are_even(chance):
    # The bounds are the 99.9th percentiles for 5 and 23 degrees of freedom.
    assert chi_square(Counter(chance.below("dice", n, 6) for n in range(12000)), 6) < 20.5
    assert chi_square(Counter(tuple(chance.order("deck", n, 4)) for n in range(12000)), 24) < 49.7


@sources
def test_an_outcome_depends_on_its_purpose_and_count_alone(chance):
    first = chance.order("deck", 0, 30)
    assert first != chance.order("deck", 1, 30) != chance.order("roles", 1, 30)
    assert chance.order("deck", 0, 30) == first


def test_seeds_and_keys_give_the_luck_they_always_gave():
    assert SeededChance(7).order("deck", 0, 8) == [4, 3, 2, 6, 7, 5, 1, 0]
    assert SeededChance(7).below("dice", 3, 1000) == 833
    assert KeyedChance(b"key").order("deck", 0, 8) == [2, 0, 1, 3, 5, 4, 7, 6]
    assert KeyedChance(b"key").below("dice", 3, 1000) == 742


def test_outcomes_can_be_recorded():
    chance = RecordedChance(SeededChance(7))
    roll, order = chance.below("dice", 3, 6), chance.order("deck", 0, 3)
    assert chance.outcomes == [Outcome("dice", 3, 6, roll), Outcome("deck", 0, 3, order)]


@pytest.mark.parametrize("bound", [1, 6, 2**32 - 1, 2**32, 2**63, 10**30])
def test_machine_words_scale_a_roll_as_big_integers_would(bound):
    chance = SeededChance(-(2**70) - 1)
    for count in range(200):
        word = chance.below("dice", count, 2**64)
        assert chance.below("dice", count, bound) == word * bound >> 64
