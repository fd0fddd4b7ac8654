"""Picking, the ante, aiming and the last chance."""

import pytest

import standoff
from tests.games.raygun.scene import IRON, LAMP, WEAPONS, Scene


def table(players=4, **changes):
    return Scene(*[LAMP] * players, **changes)


def test_each_is_dealt_three_and_keeps_one_in_secret():
    match = standoff.new_match("raygun", names=["Ann", "Bob"], seed=1)
    me = match.view(0).players[0]
    assert (len(me.offer), me.shields, me.crystals) == (3, 2, 3)
    other = next(weapon for weapon in WEAPONS if weapon not in me.offer)
    with pytest.raises(standoff.IllegalMoveError, match=f"not dealt {other}. Pick {me.offer[0]}"):
        match.play(0, f"pick {other}")
    match.play(0, me.offer[1])
    assert match.news(0) == [f"You choose in secret: pick {me.offer[1]}."]
    assert match.news(1) == match.news(None) == ["Ann has chosen."]
    seen = match.view(1).players[0]
    assert (seen.weapon, seen.offer, match.waiting) == (None, (), [1])


def test_every_round_is_dealt_from_the_whole_deck():
    match = standoff.new_match("raygun", 10, seed=1, rules={"cards_dealt": 4})
    deals = []
    while len(deals) < 2:
        if match.view(None).round > len(deals):
            deals.append([card for offer in match.state.offers for card in offer])
        seat = match.waiting[0]
        match.play(seat, match.options(seat)[-1])
    assert deals[0] != deals[1]
    assert sorted(deals[0]) == sorted(deals[1])


def test_everyone_antes_even_a_last_crystal():
    game = table(crystals={"ann": 1})
    assert (game.crystals, game.view.pot) == ([0, 2, 2, 2], 6)
    assert game.waiting == ["ann", "bob", "cy", "dot"]


def test_a_seat_is_awaited_until_it_is_ready():
    game = table()
    game.ann.cannot("ready", "Aim at someone before")
    game.ann.says("aim at bob", "aim at cy")
    assert (game.view.players[0].target, "ann" in game.waiting) == (2, True)
    game.ann.cannot("stay", "not locked yet")
    game.ann.says("ready")
    game.ann.cannot("aim at bob", "You are ready, so your aim is final")


def test_aiming_goes_round_the_table():
    game, movers = table(3), []
    for _ in range(6):
        movers.append(game.waiting[0])
        getattr(game, movers[-1]).says("taunt")
    assert movers == ["ann", "bob", "cy"] * 2
    game.bob.says("aim at ann")
    assert game.waiting == ["ann", "cy", "bob"]


def test_whom_one_cannot_aim_at():
    game = table()
    game.bob.says("fold")
    game.ann.cannot("aim at ann", "yourself")
    game.ann.cannot("aim at bob", "bob has folded")
    game.ann.cannot("aim at 5", "seats run 1 to 4")
    game.ann.says("aim at cy")
    game.ann.cannot("aim at cy", "already aiming at cy")


def test_nobody_aims_at_a_player_who_is_out():
    game = table(crystals={"bob": 1}).play("cy ann dot ann", folds="bob")
    for seat in game.match.waiting:
        game.match.play(seat, game.match.options(seat)[0])
    game.ann.cannot("aim at bob", "bob is out of the game")


def test_switches_are_limited_and_a_forced_one_is_free():
    game = table(rules={"re_aims": 1})
    game.ann.says("aim at bob", "aim at cy")
    game.ann.cannot("aim at dot", "no re-aims left: this table allows 1 a round")
    game.ann.says("ready")
    game.cy.says("fold")
    assert ("ann" in game.waiting, game.ann.target) == (True, None)
    game.ann.says("aim at dot", "ready")


def test_taunts_are_public_and_limited():
    game = table()
    game.ann.says("taunt boast", "taunt dare")
    assert game.match.news(None) == ['ann: "Go on. Pull the trigger."']
    game.ann.cannot("taunt warn", "your 2 taunts")


def test_the_last_two_are_aimed_at_each_other():
    game = table(3)
    game.cy.says("fold")
    assert (game.ann.target, game.bob.target, game.ann.options[0]) == (1, 0, "ready")


def test_the_last_chance_is_sealed_and_targets_are_locked():
    game = table(3).lock("bob cy ann")
    game.ann.cannot("aim at cy", "Targets are locked")
    game.ann.says("fold")
    assert game.match.news(1) == ["ann has chosen."]
    assert not game.view.players[0].folded
    game.bob.says("stay")
    game.cy.says("stay")
    assert "ann folds; bob and cy stay." in game.match.news(None)


def test_a_folder_loses_the_ante_and_wastes_the_shot_and_shows_nothing():
    game = Scene(LAMP, IRON, IRON).play("bob cy bob", folds="ann")
    assert (game.crystals, game.report.weapons) == ([2, 3, 3], (None, IRON, IRON))
    game = Scene(IRON, LAMP, IRON).play("bob ann ann", folds="ann")
    assert (game.fates, game.shields) == (["wasted", "wasted"], [2, 2, 2])


def test_a_lone_stayer_takes_the_pot_unseen():
    early = Scene("Tax Collector", LAMP, LAMP)
    early.bob.says("fold")
    early.cy.says("fold")
    late = Scene("Tax Collector", LAMP, LAMP).play("bob cy ann", folds="bob cy")
    for game in early, late:
        assert (game.crystals, game.report.weapons) == ([5, 2, 2], (None, None, None))


def test_when_all_fold_the_pot_carries_over():
    game = table(3).play("bob cy ann", folds="ann bob cy")
    assert (game.crystals, game.view.pot) == ([2, 2, 2], 3)


@pytest.mark.parametrize(("folds", "crystals"), [("ann", [3, 3, 2]), ("ann bob", [3, 3, 3])])
def test_folders_may_share_the_pot(folds, crystals):
    game = table(3, rules={"folders_share": True}).play("bob cy ann", folds)
    assert game.crystals == crystals


def test_the_deal_passes_to_the_left_and_skips_those_who_are_out():
    game = table(3).play("bob cy ann", folds="ann bob cy")
    assert (game.view.dealer, game.waiting) == (0, ["bob", "cy", "ann"])
    game = table(3, crystals={"ann": 1}).play("bob cy ann", folds="ann bob cy")
    assert (game.view.dealer, game.waiting) == (1, ["cy", "bob"])


def test_a_doubled_or_late_move_is_told_why():
    game = table()
    game.cy.says("fold")
    game.cy.cannot("aim at ann", "You have folded")
    game = Scene("Parasol", "Parasol", "Parasol").lock("bob cy ann")
    game.ann.says("stay")
    game.ann.cannot("fold", 'You have already said "stay"')
    match = standoff.new_match("raygun", 3, seed=1)
    pick = match.options(0)[0]
    match.play(0, pick)
    with pytest.raises(standoff.MoveError, match="You have already picked"):
        match.play(0, pick)
