"""Each condition, in a round where it holds and in one where it does not."""

from typing import get_args

import pytest

from standoff.games.raygun.model.pack import Condition
from tests.games.raygun.custom import BIG, PEA, TIN, ZAP, ability, do, pack_with, zap
from tests.games.raygun.scene import Scene

# Bob's weapon, the aims, who folds, and changes to the table. Cy has a Pea.
ROUNDS = {
    "hits": (TIN, "bob cy bob", "", {}),
    "is deflected": (PEA, "bob cy ann", "", {}),
    "is outgunned": (BIG, "bob ann bob", "", {}),
    "is wasted": (TIN, "bob ann ann", "bob", {}),
    "kills": (TIN, "bob cy bob", "", {"shields": {"bob": 0}}),
    "is bare": (PEA, "bob cy ann", "", {"shields": {"ann": 0}, "crystals": {"ann": 1}}),
}
CASES = {
    "shot_hits": ("hits", "is deflected"),
    "shot_misses": ("is wasted", "hits"),
    "shot_deflected": ("is deflected", "is outgunned"),
    "you_are_hit": ("is outgunned", "is deflected"),
    "you_are_not_hit": ("is deflected", "is outgunned"),
    "mutual_fire": ("is outgunned", "is wasted"),
    "one_way_fire": ("hits", "is wasted"),
    "aimed_at": ("is deflected", "hits"),
    "not_aimed_at": ("hits", "is deflected"),
    "target_stayed": ("hits", "is wasted"),
    "target_folded": ("is wasted", "hits"),
    "someone_folded": ("is wasted", "hits"),
    "nobody_folded": ("hits", "is wasted"),
    "you_have_no_shield": ("is bare", "kills"),
    "target_has_no_shield": ("kills", "is bare"),
    "you_have_a_crystal": ("hits", "is bare"),
    "you_are_richest": ("hits", "is bare"),
    "you_win": ("hits", "is outgunned"),
    "target_disintegrated": ("kills", "hits"),
}


def holds(condition, rival, aims, folds, changes):
    game = zap(ability(do("raid"), when=condition), rival, PEA, **changes)
    return game.play(aims, folds).announced == [ZAP]


@pytest.mark.parametrize("condition", CASES)
def test_a_condition(condition):
    assert [holds(condition, *ROUNDS[one]) for one in CASES[condition]] == [True, False]


def test_the_poorest_may_tie_and_the_disintegrated_do_not_count():
    assert holds("you_are_poorest", *ROUNDS["kills"])
    assert not holds("you_are_poorest", TIN, "bob cy bob", "", {"crystals": {"cy": 2}})


def test_only_one_player_deals():
    game = Scene(ZAP, ZAP, rules={"pack": pack_with(ability(do("raid"), when="you_deal"))})
    assert [use.seat for use in game.play("bob ann").report.uses] == [1]


def test_every_condition_is_tested():
    assert {*CASES, "you_are_poorest", "you_deal"} == set(get_args(Condition))


def test_conditions_must_all_hold():
    assert holds("shot_hits nobody_folded", *ROUNDS["hits"])
    assert not holds("shot_hits aimed_at", *ROUNDS["hits"])


def test_conditions_are_checked_once_before_the_effects():
    game = zap(ability(do("stop"), do("drain"), when="you_are_hit"), BIG)
    assert game.play("bob ann").shields == [2, 1]
