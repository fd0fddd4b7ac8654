"""The estimate of a card's effect, on made-up games in which the truth is known."""

import random
from functools import reduce

import pytest

from standoff.lab.experiments.cards import _findings
from standoff.lab.stats.card_counts import CardCounts
from standoff.lab.stats.card_effects import DrawSums, card_effects

SEATS = 4


def knockout(luck, early, late):
    """Each round, all who are left draw two cards, and one goes out. No card does anything."""
    left, draws, exits = list(range(SEATS)), [], ()
    while len(left) > 1:
        deck = early if len(left) == SEATS else late
        draws += [(seat, luck.choice(deck)) for seat in left for _ in range(2)]
        left.remove(luck.choice(left))
        exits += (len(draws),)
    return draws, exits, tuple(left)


def showdown(luck, worth):
    """Each of two seats draws three cards, which add their worth to its chance."""
    draws = [(seat, luck.choice(list(worth))) for seat in (0, 1) for _ in range(3)]
    lead = sum(worth[card] * (1 - 2 * seat) for seat, card in draws)
    return draws, (), (int(luck.random() >= 0.5 + lead),)


def teams(luck, deck):
    """Three seats win together or not at all."""
    draws = [(seat, luck.choice(deck)) for seat in range(SEATS) for _ in range(3)]
    return draws, (), (0,) if luck.random() < 0.5 else (1, 2, 3)


def counted(names, games, players=SEATS):
    counts = CardCounts(dict.fromkeys(names, "cards"))
    for draws, exits, winners in games:
        counts.add_game([], draws, exits, players, winners)
    return {name: DrawSums.of(card) for name, card in counts.cards.items()}


def findings(cards):
    return _findings(card_effects(cards), cards, len(cards), 0.03)


def test_neither_living_long_nor_turning_up_late_flatters_a_card():
    luck = random.Random(1)
    cards = counted("ABL", [knockout(luck, "AAAABBBBL", "ABLLLL") for _ in range(3000)])
    late, usual = (cards[name].wins / cards[name].draws for name in "LA")
    assert late - usual > 0.05
    assert all(abs(effect.size()) < 0.01 for effect in card_effects(cards).values())
    assert findings(cards) == {}


def test_a_bomb_and_a_dud_are_found_and_the_rest_are_not_blamed():
    luck, worth = random.Random(2), {"bomb": 0.12, "dud": -0.045} | dict.fromkeys("abc", 0)
    cards = counted(worth, [showdown(luck, worth) for _ in range(10_000)], 2)
    assert findings(cards) == {"bomb": "bomb", "dud": "dud"}
    assert card_effects(cards)["a"].interval()[1] < 0


WORTH = {"A": 0.08, "B": 0, "C": 0, "D": -0.04}


@pytest.mark.parametrize(
    ("play", "players", "truth"),
    [
        (lambda luck: knockout(luck, "ABBCCDDD", "AAABCD"), SEATS, 0),
        (lambda luck: teams(luck, "A" + "BCD" * 10), SEATS, 0),
        (lambda luck: showdown(luck, WORTH), 2, 0.07),
    ],
    ids=["late", "rare, in teams", "strong"],
)
def test_intervals_cover_the_truth_about_95_times_in_100(play, players, truth):
    luck, covered = random.Random(3), 0
    for _ in range(400):
        cards = counted("ABCD", [play(luck) for _ in range(60)], players)
        low, high = card_effects(cards)["A"].interval()
        covered += low <= truth <= high
    assert 372 <= covered <= 392


@pytest.mark.slow
def test_many_equal_cards_raise_false_alarms_at_most_5_times_in_100():
    luck, deck = random.Random(4), [f"card {number}" for number in range(40)]
    runs = [counted(deck, [knockout(luck, deck, deck) for _ in range(150)]) for _ in range(200)]
    alone = [_findings(card_effects(cards), cards, 1, 0.03) for cards in runs]
    assert sum(bool(findings(cards)) for cards in runs) <= 10 < sum(map(bool, alone))


def test_a_card_that_was_seldom_drawn_has_no_finding_and_a_lone_card_no_effect():
    draws = [(0, "rare"), *[(seat, "usual") for seat in range(SEATS)] * 9]
    cards = counted(["rare", "usual"], [(draws, (), (0,))] * 12)
    assert (cards["rare"].wins, findings(cards)) == (12, {})
    assert card_effects({"usual": cards["usual"]}) == {}


def test_games_that_nobody_won_show_no_effect():
    assert card_effects(counted("AB", [([(0, "A"), (1, "B")], (), ())] * 9)) == {}


def test_plays_are_paired_game_by_game_among_the_cards_that_both_sides_have():
    base, changed = CardCounts(dict.fromkeys("AB", "")), CardCounts(dict.fromkeys("AC", ""))
    for counts, games in (base, ["AAB", "A", "B"]), (changed, ["AAAC", "", "A"]):
        for used in games:
            counts.add_game(list(used), [], (), 2, (0,))
    assert base.play_products(changed) == {"A": 6, "B": 0}


def test_sums_do_not_depend_on_how_the_games_are_split():
    luck = random.Random(5)
    games = [knockout(luck, "AB", "AB") for _ in range(9)]
    parts = [counted("AB", games[at : at + 3])["A"] for at in (0, 3, 6)]
    assert reduce(DrawSums.plus, parts) == counted("AB", games)["A"]
