"""Each effect and each `who`, beyond what the standard weapons do with them."""

import pytest

from standoff.games.raygun.rules.draft import MOST_SHOTS
from tests.games.raygun.custom import BIG, PEA, TIN, ZAP, ability, do, zap

RING = "bob cy ann"


@pytest.mark.parametrize(
    ("who", "drained"),
    [
        ("you", "ann"),
        ("target", "cy"),
        ("next", "eve"),
        ("left", "bob"),
        ("right", "fay"),
        ("richest", "cy"),
        ("attackers", "bob fay"),
        ("unhit", "bob cy fay"),
        ("others", "bob cy eve fay"),
        ("folders", "dot"),
        ("everyone_else", "bob cy dot eve fay"),
    ],
)
def test_who(who, drained):
    drain = ability(do("drain", who=who), stage="attack")
    game = zap(drain, PEA, BIG, PEA, TIN, PEA, crystals={"bob": 2})
    effect = game.fire("cy ann eve ann bob ann", folds="dot").view.effect
    names = [name for name, change in zip(game.match.names, effect.shields, strict=True) if change]
    assert names == drained.split()


@pytest.mark.parametrize("who", ["target", "left", "others", "everyone_else"])
def test_nothing_acts_on_the_disintegrated(who):
    revive = ability(do("regain", who=who), do("share", who=who))
    game = zap(revive, TIN, shields={"bob": 0}).play("bob ann")
    assert (game.announced, game.winners) == ([], ["ann"])


def test_fire_meets_a_deflector_and_has_your_power_unless_it_is_given_one():
    assert zap(ability(do("fire")), TIN).play("bob ann").shields == [2, 0]
    assert zap(ability(do("fire", power=2000)), TIN).play("bob ann").announced == []


def test_hit_ignores_a_deflector_but_not_a_fold():
    twice = ability(do("hit", amount=2))
    assert zap(twice, PEA, PEA).play(RING).shields == [2, 0, 2]
    assert zap(twice, PEA, PEA).play(RING, folds="bob").announced == []


def test_repeat_needs_a_hit():
    assert zap(ability(do("repeat", amount=2)), TIN).play("bob ann").winners == ["ann"]
    assert zap(ability(do("repeat")), BIG).play("bob ann").announced == []


@pytest.mark.parametrize(
    ("power", "fates"),
    [(2999, ["outgunned", "won"]), (3000, ["tied", "tied"]), (3001, ["won", "outgunned"])],
)
def test_boost_in_mutual_fire(power, fates):
    assert zap(ability(do("boost", power=power)), BIG).play("bob ann").fates == fates


def test_boost_against_a_deflector():
    assert zap(ability(do("boost", power=1001)), BIG, PEA).play(RING).fates[0] == "through"
    assert zap(ability(do("boost", power=1000)), BIG, PEA).play(RING).announced == []


def test_a_shot_that_is_outgunned_or_deflected_after_all_loses_its_repeats():
    others = {BIG: [ability(do("repeat", amount=2))]}
    game = zap(ability(do("boost", power=4000), stage="defence"), BIG, others=others)
    assert game.play("bob ann").fates == ["won", "outgunned"]
    game = zap(ability(do("reinforce", amount=3)), PEA, BIG, others=others)
    assert game.play(RING).fates == ["deflected"] * 3


def test_weaken_helps_every_shot_at_that_player():
    game = zap(ability(do("weaken", amount=5)), PEA, BIG).play("bob ann bob")
    assert game.fates == ["won", "outgunned", "through"]


def test_reinforce_must_be_enough():
    assert zap(ability(do("reinforce", amount=3)), PEA, BIG).play(RING).shields == [2, 2, 2]
    assert zap(ability(do("reinforce", amount=2)), PEA, BIG).play(RING).announced == []


def test_stop_can_guard_another_player():
    game = zap(ability(do("stop", who="left", amount=2)), TIN, BIG, BIG).play("bob cy bob bob")
    assert game.shields == [2, 1, 2, 2]


def test_a_backfire_can_be_stopped():
    game = zap([ability(do("hit", who="you")), ability(do("stop"))], PEA, PEA).play(RING)
    assert game.report.shots[-1].sentence(game.match.names) == "ann's backfire is stopped (Zap)."


def test_redirect_never_sends_a_hit_back_to_its_shooter():
    assert zap(ability(do("redirect", who="left")), PEA, BIG).play(RING).shields == [2, 1, 2]
    assert zap(ability(do("redirect", who="right")), PEA, BIG).play(RING).announced == []


def test_whoever_is_made_to_fold_loses_their_hits_their_abilities_and_their_share():
    game = zap(ability(do("fold", who="right")), PEA, BIG, others={BIG: [ability(do("raid"))]})
    game.play(RING)
    assert (game.shields, game.announced, game.report.winners) == ([2, 2, 2], [ZAP], (0, 1))


@pytest.mark.parametrize("effect", [do("pierce"), do("boost", power=9000), do("weaken", amount=9)])
def test_no_shot_is_helped_on_to_a_player_who_folded_after_all(effect):
    others = {PEA: [ability(do("fold"))]}
    game = zap(ability(effect, stage="recoil"), PEA, BIG, others=others).play("bob cy bob")
    assert game.announced == [PEA]


def test_regain_stops_at_the_starting_number():
    game = zap(ability(do("regain", amount=5)), TIN, shields={"ann": 0}).play("bob ann")
    assert game.ann.shields == 2


def test_drain_is_no_hit():
    game = zap(ability(do("drain", amount=5)), PEA, PEA).play(RING)
    assert (game.shields, game.report.winners) == ([2, 0, 2], (0, 1, 2))


def test_take_pay_and_raid_move_only_what_is_there():
    assert zap(ability(do("take", amount=9)), PEA, PEA).play(RING).crystals == [5, 1, 3]
    assert zap(ability(do("raid", amount=9)), PEA, PEA).play(RING).crystals == [5, 2, 2]
    game = zap(ability(do("pay", who="target", amount=9)), PEA, PEA).play(RING)
    assert (game.crystals, game.view.pot) == ([3, 1, 3], 2)
    assert "bob pays 2 crystals into the pot." in game.match.news(None)


def test_each_effect_sees_the_work_of_the_last():
    chain = ability(do("take", amount=2), do("pay", amount=4), do("raid", amount=9))
    assert zap(chain, PEA, PEA).play(RING).crystals == [7, 0, 2]


def test_effects_that_cancel_are_not_announced():
    game = zap(ability(do("drain", who="you"), do("regain")), PEA, PEA)
    assert game.play(RING).announced == []


def test_share_and_shut_out_change_the_winners():
    game = zap(ability(do("share", who="folders")), PEA, PEA).play(RING, folds="cy")
    assert game.report.winners == (0, 1, 2)
    game = zap(ability(do("shut_out", who="you"), do("shut_out", who="others")), PEA, PEA)
    assert (game.play(RING).report.winners, game.view.pot) == ((), 3)


def test_a_weapon_may_have_no_ability():
    assert zap([], TIN).play("bob ann").shields == [2, 1]


def test_each_ability_is_announced_in_its_stage_and_negated_by_itself():
    game = zap([ability(do("take")), ability(do("repeat"))], TIN).fire("bob ann")
    assert game.match.news(None)[-1] == 'ann\'s Zap hums: "A hit by your shot counts twice."'
    game.answer(bob="negate").answer()
    assert [(use.number, use.negated_by) for use in game.report.uses] == [(1, 1), (0, None)]
    assert (game.shields, game.winners) == ([2, 1], ["ann"])


@pytest.mark.parametrize("effect", ["drain", "pay", "fold"])
def test_after_allow_all_one_is_still_asked_about_these(effect):
    first = ability(do("raid"), stage="attack")
    game = zap([first, ability(do(effect, who="target"))], PEA, PEA).fire(RING)
    assert game.answer(**dict.fromkeys(game.waiting, "allow all")).waiting == ["bob"]


@pytest.mark.parametrize(("stage", "shields"), [("recoil", [1, 1, 2]), ("attack", [2, 1, 2])])
def test_a_shot_that_would_be_deflected_is_fired_only_if_a_bounce_is_still_to_come(stage, shields):
    others = {BIG: [ability(do("bounce"), stage=stage)]}
    game = zap(ability(do("fire", who="right"), stage="defence"), PEA, BIG, others=others)
    assert game.play("bob ann bob").shields == shields
    assert bool(game.announced) == (stage == "recoil")


def test_the_shots_of_a_round_are_bounded():
    storm = ability(*[do("hit", who="others", amount=9)] * 4)
    game = zap([storm] * 3, ZAP, ZAP).play(RING)
    assert len(game.report.shots) == MOST_SHOTS
