"""Each weapon's ability: where it works, and where it would do nothing and so is not announced."""

from tests.games.raygun.scene import HORNET, IRON, LAMP, PLAIN, Scene


def quiet(game):
    return game.announced == []


def test_old_unreliable_backfires_unless_it_hits():
    game = Scene("Old Unreliable", IRON, IRON).play("bob ann bob", folds="bob")
    assert (game.shields, game.report.winners) == ([1, 2, 2], (2,))
    assert quiet(Scene("Old Unreliable", IRON).play("bob ann"))


def test_supernova_bursts_at_everyone_who_stayed_and_deflectors_count():
    game = Scene("Supernova", IRON, "Tractor Beam", LAMP, HORNET, crystals={"ann": 1})
    game.play("eve ann dot bob ann", folds="eve")
    assert [(shot.target, shot.fate) for shot in game.report.shots if shot.by] == [
        (1, "deflected"),
        (2, "through"),
        (3, "deflected"),
    ]
    assert quiet(Scene("Supernova", HORNET).play("bob ann"))


def test_homing_hornet_finds_the_next_stayer_when_its_target_folds():
    game = Scene(HORNET, IRON, IRON, IRON, IRON).play("bob cy dot eve dot", folds="bob cy")
    assert game.shields == [2, 2, 2, 1, 2]
    assert quiet(Scene(HORNET, IRON, IRON).play("bob cy bob"))


def test_tuning_fork_also_fires_at_the_next_stayer_and_skips_its_owner():
    game = Scene("Tuning Fork", "Tractor Beam", IRON).play("cy cy bob")
    assert game.report.shots[-1].target == 1
    assert game.shields == [2, 1, 1]
    assert quiet(Scene("Tuning Fork", IRON, IRON).play("bob cy bob"))  # it would be deflected
    assert quiet(Scene("Tuning Fork", IRON).play("bob ann"))


def test_doomsday_kazoo_hits_twice():
    assert Scene("Doomsday Kazoo", IRON).play("bob ann").shields == [2, 0]
    assert quiet(Scene("Doomsday Kazoo", HORNET).play("bob ann"))


def test_static_cling_takes_three_from_every_other_deflector():
    game = Scene("Static Cling", IRON, IRON, "Sore Loser").play("bob ann ann cy")
    assert game.shields == [2, 1, 2, 2]  # only the mutual fire: 4,000 does not beat 7 - 3
    game = Scene("Static Cling", IRON, IRON).play("bob cy ann")
    assert game.fates == ["through", "deflected", "deflected"]


def test_knitting_needle_passes_any_deflector_but_loses_duels():
    assert Scene("Knitting Needle", "Parasol", IRON).play("bob cy ann").shields == [2, 1, 2]
    assert quiet(Scene("Knitting Needle", LAMP).play("bob ann"))


def test_pocket_comet_hits_in_mutual_fire_and_is_still_hit():
    assert Scene("Pocket Comet", HORNET).play("bob ann").shields == [1, 1]
    assert Scene("Pocket Comet", "Knitting Needle").play("bob ann").shields == [2, 1]
    assert quiet(Scene("Pocket Comet", IRON, IRON).play("bob cy ann"))


def test_trapdoor_folds_its_owner_with_no_hit_either_way_and_no_share():
    game = Scene("Trapdoor", IRON, HORNET).play("bob ann ann")
    assert (game.shields, game.crystals, game.report.folded) == ([2, 2, 2], [2, 3, 3], (0,))
    assert quiet(Scene("Trapdoor", IRON).play("bob ann"))


def test_switcheroo_passes_one_hit_to_its_target():
    game = Scene("Switcheroo", IRON, HORNET, HORNET).play("bob cy ann ann")
    assert game.shields[:2] == [1, 1]
    assert quiet(Scene("Switcheroo", HORNET).play("bob ann"))
    assert quiet(Scene("Switcheroo", IRON, HORNET).play("bob cy ann", folds="bob"))


def test_mirror_ball_bounces_all_that_it_deflects():
    game = Scene("Mirror Ball", LAMP, LAMP, IRON).play("dot ann ann bob")
    assert game.shields == [2, 1, 1, 2]
    assert quiet(Scene("Mirror Ball", LAMP).play("bob ann"))


def test_bubble_blower_stops_only_one_hit():
    assert Scene("Bubble Blower", HORNET, HORNET).play("bob ann ann").ann.shields == 1
    assert quiet(Scene("Bubble Blower", IRON).play("bob ann"))


def test_parasol_deflects_in_mutual_fire():
    assert Scene("Parasol", "Supernova").play("bob ann").shields == [2, 2]
    assert quiet(Scene("Parasol", "Old Unreliable").play("bob ann"))


def test_tax_collector_is_paid_by_each_folder_who_can():
    game = Scene("Tax Collector", IRON, IRON, IRON, crystals={"cy": 1})
    game.play("dot ann ann bob", folds="bob cy")
    assert game.crystals == [6, 1, 0, 5]
    assert quiet(Scene("Tax Collector", IRON).play("bob ann"))


def test_tractor_beam_takes_a_crystal_from_the_player_it_hit():
    assert Scene("Tractor Beam", IRON).play("bob ann").crystals == [5, 1]
    assert quiet(Scene("Tractor Beam", IRON, crystals={"bob": 1}).play("bob ann"))
    assert quiet(Scene("Tractor Beam", HORNET).play("bob ann"))


def test_vampire_lamp_regains_a_shield_by_hitting():
    assert Scene(LAMP, IRON, shields={"ann": 0}).play("bob ann").ann.shields == 1
    assert quiet(Scene(LAMP, IRON).play("bob ann"))
    assert quiet(Scene(LAMP, HORNET, shields={"ann": 1}).play("bob ann"))


def test_regaining_a_shield_does_not_make_a_winner():
    game = Scene(LAMP, IRON, HORNET).play("bob ann ann")
    assert (game.ann.shields, game.report.winners) == (2, (2,))


def test_soldering_iron_regains_a_shield_if_not_hit():
    assert Scene(IRON, IRON, shields={"ann": 1}).play("bob ann").ann.shields == 2
    assert quiet(Scene(IRON, LAMP, shields={"ann": 1}).play("bob ann"))


def test_sore_loser_shares_the_pot_if_alive():
    game = Scene("Sore Loser", LAMP).play("bob ann")
    assert (game.shields, game.crystals) == ([1, 2], [3, 3])
    assert quiet(Scene("Sore Loser", LAMP, shields={"ann": 0}).play("bob ann"))


def test_black_hole_takes_the_whole_pot():
    assert Scene("Black Hole", IRON, IRON).play("bob ann bob").crystals == [5, 2, 2]
    assert quiet(Scene("Black Hole", IRON, IRON).play("bob cy bob"))
    assert quiet(Scene("Black Hole", IRON, LAMP).play("bob ann ann"))


def test_crumb_catcher_takes_the_remainder():
    game = Scene("Crumb Catcher", IRON, IRON, crystals={"bob": 1}).play("bob cy ann")
    assert (game.crystals, game.view.pot) == ([5, 1, 3], 0)
    assert quiet(Scene("Crumb Catcher", IRON).play("bob ann"))


def test_stages_come_in_order_and_within_one_from_the_dealers_left():
    game = Scene("Sore Loser", "Bubble Blower", "Doomsday Kazoo", "Knitting Needle")
    game.play("cy ann bob ann")
    assert game.announced == ["Doomsday Kazoo", "Knitting Needle", "Bubble Blower", "Sore Loser"]


def test_nothing_defends_against_recoil():
    game = Scene("Supernova", "Mirror Ball", HORNET, IRON).play("dot ann dot cy")
    assert game.announced == ["Supernova"]
    assert (game.report.shots[-3].target, game.report.shots[-3].fate) == (1, "deflected")


def test_abilities_can_be_switched_off():
    game = Scene("Doomsday Kazoo", IRON, rules=PLAIN).play("bob ann")
    assert (game.shields, game.announced) == ([2, 1], [])


def test_a_parasol_stops_both_hits_of_a_doomsday_kazoo():
    game = Scene("Doomsday Kazoo", "Parasol").play("bob ann")
    assert (game.shields, game.fates) == ([2, 2], ["deflected", "outgunned"])


def test_a_mirror_ball_bounces_an_added_shot():
    assert Scene("Tuning Fork", IRON, "Mirror Ball").play("bob cy bob").shields[0] == 1


def test_a_static_cling_that_comes_later_lets_an_added_shot_through():
    game = Scene("Tuning Fork", IRON, "Tax Collector", "Static Cling").play("bob cy dot bob")
    assert (game.report.shots[-1].target, game.report.shots[-1].fate) == (2, "through")
