import pytest

import standoff
from tests.games.outlaws.scene import dead, gang, outlaw, scene

NUTS, RAGS = "QC JC", "KS JH"  # with the flop 10C


def choices(actor):
    return [actor.would(seed).split()[0] for seed in range(100)]


@pytest.mark.slow
def test_its_games_are_short():
    report = standoff.simulate("outlaws", players=4, games=30, bots="heuristic", seed=1)
    assert report.unfinished == 0
    assert report.metrics["rounds"].mean < 20


def test_it_bets_a_strong_hand_and_sometimes_bluffs_a_weak_one():
    assert set(choices(scene(ann=gang(hand=NUTS)).ann)) == {"bet"}
    weak = choices(scene(ann=gang(hand=RAGS), bob=gang(hand="AS AH")).ann)
    assert 5 < weak.count("bet") < 40


def test_it_calls_by_the_pot_odds():
    def facing(bet):
        return scene(ann=gang(c=outlaw(500)), bob=gang(c=outlaw(500), hand="JS JH")).plays(bet).bob

    assert (facing("bet 10").would(), facing("bet 400").would()) == ("call", "fold")


def test_it_folds_to_a_better_hand_that_it_has_seen():
    game = scene(bob=gang(c=outlaw(reward="Mirror"))).plays("bet 20")
    assert game.bob.would() == "play Mirror on 1"
    assert game.plays("play Mirror on Ann").bob.would() == "fold"


def test_it_robs_the_slow_and_rich_with_its_fastest():
    ann = gang(b=outlaw(speed=5))
    bob = gang(outlaw(200, speed=5, revealed=True), outlaw(200, speed=1, revealed=True))
    assert scene(at="holdup", ann=ann, bob=bob).ann.would() == "hold up 2's B with B"


def test_it_weighs_a_holdup_against_the_speeds_that_it_has_not_seen():
    def with_graves(*speeds):
        graves = map(dead, speeds)
        ann = gang(outlaw(100, speed=4), outlaw(100, speed=1), outlaw(100, speed=2))
        return scene(at="holdup", ann=ann, bob=gang(*graves, outlaw(100, speed=3))).ann.would()

    assert (with_graves(4, 5), with_graves(1, 2)) == ("hold up 2's C with A", "pass")


def test_a_dealer_who_is_short_always_robs_someone_rich_enough():
    ann, bob = gang(dead(), dead(), outlaw(60, speed=1)), gang(outlaw(0), outlaw(200), outlaw(0))
    assert scene(at="holdup", ann=ann, bob=bob).ann.would() == "hold up 2's B with C"


def test_it_cowers_when_slow_and_fights_when_fast():
    def held_up(speed):
        return scene(at="holdup", bob=gang(outlaw(speed=speed))).plays("rob 2a with c").bob.would()

    assert (held_up(1), held_up(5)) == ("cower", "fight")


def test_it_never_buys_itself_out_of_the_game():
    assert scene(at="rewards", bob=gang(dead(), dead(), outlaw(125))).bob.would() == "pass"
    assert scene(at="rewards").bob.would() == "buy for C"
