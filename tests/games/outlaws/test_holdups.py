import pytest

from tests.games.outlaws.scene import dead, gang, outlaw, scene

ROB = "hold up Bob's A with C"  # speed 3 against speed 1


def holdup(victim=None, robber=None, **settings):
    return scene(at="holdup", ann=gang(c=robber), bob=gang(victim), **settings).plays(ROB)


def test_the_dealer_may_hold_up_any_living_rival_with_any_living_outlaw():
    game = scene(at="holdup", ann=gang(b=dead()), bob=gang(c=dead()))
    assert game.ann.options == [
        *(f"hold up 2's {victim} with {robber}" for robber in "AC" for victim in "AB"),
        "pass",
    ]
    game.ann.cannot("hold up Ann's A with C", "your own gang")
    game.ann.cannot("hold up Bob's A with B", "Your B is dead")
    game.ann.cannot("hold up Bob's C with A", "Bob's C is out of the game")
    game.bob.cannot("hold up Ann's A with A", "not your move")


def test_the_terminal_gives_the_price_of_cowering_and_of_a_reward():
    def last_line(game):
        return game.match.game.describe(game.match.view(1))[-1]

    assert last_line(holdup(outlaw(90))) == "Cowering costs $45."
    assert last_line(scene(at="rewards")).startswith("A Reward costs $30")


def test_a_pass_ends_the_round():
    game = scene(at="holdup").plays("pass")
    assert (game.step, game.ann.c.wanted) == ("move_money", ())


@pytest.mark.parametrize(
    ("money", "rounding", "paid"), [(100, 1, 50), (31, 1, 16), (90, 1, 45), (90, 10, 50)]
)
def test_cowering_pays_half_rounded_up(money, rounding, paid):
    game = holdup(outlaw(money), rules={"cower_rounding": rounding}).plays("cower")
    assert (game.bob.a.money, game.ann.c.money) == (money - paid, 100 + paid)


def test_cowering_reveals_nobody_and_the_robber_is_still_wanted():
    game = holdup().plays("cower")
    assert game.bob.sees(game.ann).outlaws[2].speed is None
    assert game.ann.sees(game.bob).outlaws[0].speed is None
    assert (game.ann.c.wanted, game.step) == (("10",), "move_money")


def test_with_30_dollars_the_victim_fights_unasked():
    game = holdup(outlaw(30), dice=[1, 1])
    assert "Bob's A is too poor to cower, and must fight." in game.news
    holdup(outlaw(30, reward="Bribe")).bob.cannot("cower", "$30 or less must fight")


def test_the_winner_takes_the_money_and_the_losers_cards_go_back():
    game = holdup(outlaw(70, reward="Mirror", wanted="A K"), dice=[1, 2])
    game.plays("fight", "pass", "pass")
    assert (game.bob.a.alive, game.bob.a.money, game.ann.c.money) == (False, 0, 170)
    assert len(game.state.reward_deck()) == 25
    assert (len(game.state.wanted_deck()), game.ann.c.wanted) == (19, ("10",))
    assert game.bob.sees(game.ann).outlaws[2].speed == 3


def test_a_robber_who_dies_draws_no_wanted_card():
    game = holdup(dice=[1, 4]).plays("fight")
    assert (game.ann.c.alive, game.bob.a.money, len(game.state.wanted_deck())) == (False, 200, 20)


def test_a_tie_is_rolled_again_with_the_bonuses_kept():
    game = holdup(outlaw(reward="Hair Trigger"), dice=[4, 4, 2, 3])
    game.plays("fight", "play Hair Trigger")
    assert "A tie, so they roll again." in game.news[1]
    assert game.news[2] == "Draw! Ann's C 5 (speed 3 + die 2) against Bob's A 6 (speed 3 + die 3)."


def test_wanted_cards_pile_up():
    assert holdup(robber=outlaw(wanted="10 A")).plays("cower").ann.c.wanted == ("10", "A", "10")


def test_an_empty_wanted_deck_gives_none():
    rules = {"wanted": {"ten": 0, "jack": 0, "queen": 0, "king": 0, "ace": 1}}
    game = holdup(outlaw(wanted="A"), rules=rules).plays("cower")
    assert game.ann.c.wanted == ()
    assert "There is no Wanted card left for Ann's C." in game.news


def test_the_sides_alternate_until_both_pass():
    game = holdup(outlaw(reward="Hair Trigger"), outlaw(reward="Iron Vest"), dice=[6, 1])
    game.plays("fight")
    for asked, move in ("ann", "pass"), ("bob", "play Hair Trigger"), ("ann", "pass"):
        assert (game.step, game.waiting) == ("arming", [asked])
        game.plays(move)
    assert (game.bob.a.alive, game.ann.c.reward) == (False, "Iron Vest")


def test_two_passes_roll_the_dice():
    game = holdup(outlaw(reward="Hair Trigger"), outlaw(reward="Iron Vest"), dice=[6, 1])
    assert game.plays("fight", "pass", "pass").news[0].startswith("Draw!")
