"""Shots, hits, the payout and the end."""

import pytest

import standoff
from tests.games.raygun.scene import HORNET, IRON, LAMP, PLAIN, Scene
from tests.support.scenes import played


def test_in_mutual_fire_the_higher_power_hits_and_deflectors_do_not_count():
    game = Scene(LAMP, IRON).play("bob ann")
    assert (game.fates, game.shields, game.crystals) == (["won", "outgunned"], [2, 1], [4, 2])
    assert "ann's shot at bob wins the mutual fire, 6,000 to 2,000." in game.match.news(None)


def test_equal_powers_cancel():
    game = Scene(HORNET, HORNET).play("bob ann")
    assert (game.fates, game.shields, game.crystals) == (["tied", "tied"], [2, 2], [3, 3])


def test_a_deflector_stops_a_power_equal_to_it_and_no_more():
    game = Scene("Tractor Beam", IRON, LAMP, rules=PLAIN).play("bob cy ann")
    assert game.fates[0] == "deflected"  # 7,000 against 7
    game = Scene(HORNET, IRON, LAMP).play("bob cy ann")
    assert game.fates[0] == "through"  # 8,000 against 7


def test_shots_do_not_add_up_against_a_deflector():
    game = Scene(LAMP, LAMP, IRON, IRON).play("cy cy dot cy")
    assert (game.fates[:2], game.cy.shields) == (["deflected", "deflected"], 2)


def test_a_deflector_works_while_its_owner_duels_someone_else():
    game = Scene(IRON, LAMP, LAMP).play("bob ann ann")
    assert game.fates == ["outgunned", "won", "deflected"]


def test_each_hit_costs_a_shield_and_one_more_disintegrates():
    game = Scene(IRON, HORNET, HORNET).play("bob ann ann")
    assert (game.ann.shields, game.ann.status) == (0, "playing")
    game = Scene(IRON, HORNET, HORNET, HORNET).play("bob ann ann ann")
    assert game.ann.status == "disintegrated"
    assert game.crystals == [0, 4, 4, 4]  # her two joined the four antes


def test_three_winners_of_a_pot_of_seven_get_two_each_and_one_stays():
    game = Scene(IRON, IRON, IRON, crystals={"ann": 1, "bob": 1}).play("bob cy ann")
    assert (game.report.share, game.view.pot, game.crystals) == (2, 1, [2, 2, 4])
    assert game.report.gains == (1, 1, 1)


def test_a_pot_with_no_winner_carries_over():
    game = Scene(HORNET, HORNET, HORNET).play("bob cy ann")
    assert (game.shields, game.view.pot, game.report.winners) == ([1, 1, 1], 3, ())


def test_running_out_of_crystals_loses_whatever_the_shields():
    game = Scene(LAMP, IRON, crystals={"bob": 1}).play("bob ann")
    assert (game.bob.status, game.bob.shields) == ("broke", 1)
    assert game.match.result == standoff.Result((0,))


def test_the_last_one_in_wins_whatever_is_left_in_the_pot():
    game = Scene(HORNET, HORNET, HORNET, shields={"bob": 0, "cy": 0}).play("bob cy ann")
    assert (game.match.result, game.view.pot) == (standoff.Result((0,)), 7)


@pytest.mark.parametrize(("rules", "winners"), [({}, ()), ({"broke_can_win": True}, (0, 1))])
def test_those_who_go_broke_together_have_all_lost(rules, winners):
    poor = {"ann": 1, "bob": 1, "cy": 1}
    game = Scene(HORNET, HORNET, HORNET, shields={"cy": 0}, crystals=poor, rules=rules)
    assert game.play("bob cy ann").match.result == standoff.Result(winners)


def test_the_only_one_alive_needs_a_crystal_too():
    game = Scene(HORNET, HORNET, HORNET, shields={"bob": 0, "cy": 0}, crystals={"ann": 1})
    assert game.play("bob cy ann").match.result == standoff.Result(())


def test_if_all_fold_three_times_nobody_wins():
    def fold(match, seat):
        return "fold" if match.view(None).phase == "last_chance" else match.options(seat)[0]

    match = played("raygun", 2, fold)
    assert (match.result, match.view(None).round) == (standoff.Result(()), 3)
    assert match.news(None)[-1] == "Nobody has a crystal left: the game is a draw."


def test_hits_are_simultaneous_so_all_can_die_in_a_draw():
    game = Scene(HORNET, HORNET, HORNET, rules={"shields": 0}).play("bob cy ann")
    assert game.match.result == standoff.Result(())
    assert game.match.news(None)[-1] == "Nobody is left alive: the game is a draw."


def test_the_report_stays_in_the_view_through_the_next_round():
    game = Scene(LAMP, IRON).play("bob ann")
    report = game.report
    for seat in game.match.waiting:
        game.match.play(seat, game.match.options(seat)[0])
    assert (game.view.round, game.report, report.weapons) == (2, report, (LAMP, IRON))


def test_the_lab_counts_a_game_that_everyone_loses_as_a_draw():
    def draws(**rules):
        rules |= {"crystals": 1, "shields": 9}
        return standoff.simulate(
            "raygun", players=2, games=60, bots="random", seed=1, rules=rules, workers=1
        ).draws

    assert draws() > draws(broke_can_win=True) == 0
